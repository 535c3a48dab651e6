import type { Pin } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Notice } from "../ui/notice.tsx";

export function BehindNotice({ pins }: { pins: Pin[] }): ReactNode {
  const moves = pins
    .filter(({ behind }) => behind)
    .map((pin) => `${pin.name} from v${pin.version} to v${pin.published_version}`);
  return (
    moves.length > 0 && (
      <Notice tone="warning">Publishing this agent moves {new Intl.ListFormat("en").format(moves)}.</Notice>
    )
  );
}
