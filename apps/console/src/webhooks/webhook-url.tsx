import type { ReactNode } from "react";

/** Its password stays off the screen. */
export function WebhookUrl({ url }: { url: string }): ReactNode {
  const shown = new URL(url);
  if (shown.password !== "") shown.password = "****";
  return <code className="text-xs">{shown.href}</code>;
}
