"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { setNonce } from "get-nonce";
import { Tooltip } from "radix-ui";
import { Suspense, useEffect, useState, type ReactNode } from "react";
import { onMutation, queryClient } from "../api/query-client.ts";
import { removeStoredInputs } from "../forms/use-page-memory.ts";
import { styleNonce } from "../lib/style-nonce.ts";
import { ConfirmProvider } from "../ui/confirm.tsx";
import { ignoreDoubleClicks } from "../ui/ignore-double-clicks.ts";
import { Toaster } from "../ui/toast.tsx";

/** Renders its children only in the browser: every page depends on who is signed in, which the build cannot know. */
export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [inBrowser, setInBrowser] = useState(false);
  useEffect(() => {
    // Radix locks scrolling with a style element, whose nonce it reads from here.
    setNonce(styleNonce());
    removeStoredInputs();
    setInBrowser(true);
    return ignoreDoubleClicks(onMutation);
  }, []);
  return (
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delayDuration={400}>
        <ConfirmProvider>
          <Suspense>{inBrowser && children}</Suspense>
        </ConfirmProvider>
        <Toaster />
      </Tooltip.Provider>
    </QueryClientProvider>
  );
}
