import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "../api/api.ts";
import { Notice } from "../ui/notice.tsx";

/** `who` is whoever has to reach this server. */
export function PublicUrlNotice({ who }: { who: string }): ReactNode {
  const url = useQuery(api.workspace.get.queryOptions({})).data?.public_url;
  if (url === undefined || url.startsWith("https:")) return null;
  return (
    <Notice tone="warning" title="The public URL is not https">
      It is <code className="text-xs">{url}</code>. Set <code className="text-xs">PATCHBAY_PUBLIC_URL</code>{" "}
      to an https address that {who} can reach, and restart the server.
    </Notice>
  );
}
