"use client";

import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";
import { EmptyState } from "../../ui/query-view.tsx";

export default function Overview(): ReactNode {
  return (
    <Page title="Overview">
      <EmptyState title="Choose a section" />
    </Page>
  );
}
