import type { Provenance } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import { routes } from "../lib/routes.ts";
import { RelativeTime } from "../ui/relative-time.tsx";

const ORIGINS = {
  request: "The call's start",
  api: "API or console",
  tool: "A tool",
  page: "The caller's page",
};

/** Who wrote a value, and when. */
export function Origin({
  of: { origin, tool_name, call_id },
  at,
}: {
  of: Provenance;
  at: string;
}): ReactNode {
  const writer = tool_name ?? ORIGINS[origin];
  return (
    <span className="flex flex-wrap gap-x-2 text-xs leading-6 text-muted md:justify-end">
      {call_id ? (
        <Link href={routes.call(call_id)} title="Open the call" className="link wrap-anywhere">
          {writer}
        </Link>
      ) : (
        writer
      )}
      <RelativeTime at={at} />
    </span>
  );
}
