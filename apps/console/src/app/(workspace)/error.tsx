"use client";

import type { ReactNode } from "react";
import { ErrorState } from "../../ui/query-view.tsx";

export default function PageError({ error, reset }: { error: Error; reset: () => void }): ReactNode {
  return <ErrorState error={error} onRetry={reset} />;
}
