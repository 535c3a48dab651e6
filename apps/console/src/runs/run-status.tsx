import type { RunSummary } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Badge } from "../ui/badge.tsx";

const LOOKS = {
  ok: ["success", "OK"],
  failed: ["danger", "Failed"],
  running: ["warning", "Running"],
} as const;

export function RunStatus({ run }: { run: RunSummary }): ReactNode {
  const [tone, label] = LOOKS[run.status];
  return <Badge tone={tone}>{label}</Badge>;
}
