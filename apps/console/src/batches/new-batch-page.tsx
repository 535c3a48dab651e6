"use client";

import { Hash, LockKeyhole } from "lucide-react";
import type { ReactNode } from "react";
import { useAll } from "../api/use-all.ts";
import { useSession } from "../shell/session.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Page } from "../ui/page.tsx";
import { EmptyState, QueryView } from "../ui/query-view.tsx";
import { BatchForm } from "./batch-form.tsx";

export function NewBatchPage(): ReactNode {
  const query = useAll("numbers");
  return (
    <Page title="New batch" parent={{ label: "Batches", href: "/batches" }}>
      {useSession().can("editor") ? (
        <QueryView query={query}>
          {(numbers) =>
            numbers.length > 0 ? (
              <BatchForm numbers={numbers} />
            ) : (
              <EmptyState
                icon={Hash}
                title="No number to call from"
                action={<ButtonLink href="/phone">Add a number</ButtonLink>}
              />
            )
          }
        </QueryView>
      ) : (
        <EmptyState icon={LockKeyhole} title="Only editors and admins start batches" />
      )}
    </Page>
  );
}
