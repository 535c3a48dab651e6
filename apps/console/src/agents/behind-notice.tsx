import type { Pin } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { useAll } from "../api/use-all.ts";
import { Notice } from "../ui/notice.tsx";

export function BehindNotice({ pins }: { pins: Pin[] }): ReactNode {
  const tools = useAll("tools").data;
  const moves = pins
    .filter(({ behind }) => behind)
    .map(
      (pin) =>
        `${tools?.find(({ id }) => id === pin.tool_id)?.name ?? "a tool"} from v${pin.version} to v${pin.published_version}`,
    );
  return (
    moves.length > 0 && (
      <Notice tone="warning">Publishing this agent moves {new Intl.ListFormat("en").format(moves)}.</Notice>
    )
  );
}
