"use client";

import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "../ui/button.tsx";
import { useDocumentTitle } from "../ui/page.tsx";
import { EmptyState } from "../ui/query-view.tsx";

export default function NotFound(): ReactNode {
  useDocumentTitle("Not found");
  return (
    <main className="pt-[20vh]">
      <EmptyState
        icon={SearchX}
        title="There is no page at this address"
        action={<ButtonLink href="/">Go to the overview</ButtonLink>}
      />
    </main>
  );
}
