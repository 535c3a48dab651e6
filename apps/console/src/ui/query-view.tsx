import { useQuery } from "@tanstack/react-query";
import { CircleAlert, Inbox, SearchX, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { codeOf, messageOf } from "../api/errors.ts";
import { openInOwnWorkspace } from "../api/open-in-own-workspace.ts";
import { Button } from "./button.tsx";
import { Notice } from "./notice.tsx";

export interface QueryLike<Data> {
  data: Data | undefined;
  error: { message: string } | null;
  refetch: () => unknown;
}

export interface QueryViewProps<Data> {
  query: QueryLike<Data>;
  /** Shown in place of a page of a list that has no items. */
  empty?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** The loading, error and empty states of a query. A failed refresh leaves what was loaded on the screen. */
export function QueryView<Data>({
  query: { data, error, refetch },
  empty,
  children,
}: QueryViewProps<Data>): ReactNode {
  if (data === undefined) return error ? <ErrorState error={error} onRetry={refetch} /> : <Loading />;
  const isEmpty = empty !== undefined && (data as { items?: unknown[] }).items?.length === 0;
  return (
    <>
      {error && (
        <Notice tone="warning" className="mb-3">
          This may be out of date. {messageOf(error)}
        </Notice>
      )}
      {isEmpty ? empty : children(data)}
    </>
  );
}

export function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="flex animate-appear-late flex-col gap-4 p-4">
      {["w-1/3", "w-3/4", "w-2/3", "w-1/2"].map((width) => (
        <div key={width} className={`h-3.5 animate-pulse rounded bg-hover ${width}`} />
      ))}
    </div>
  );
}

export function EmptyState({
  icon: Icon = Inbox,
  title,
  action,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-col items-center px-6 py-14 text-center">
      <span className="mb-3 rounded-lg border bg-sunken p-2.5 text-muted">
        <Icon className="size-5" />
      </span>
      <p className="font-medium">{title}</p>
      {children && <p className="mt-1 max-w-sm wrap-anywhere text-muted">{children}</p>}
      {action && <div className="mt-4 flex gap-2">{action}</div>}
    </div>
  );
}

export function ErrorState({
  error,
  onRetry,
}: {
  error: { message: string };
  onRetry: () => unknown;
}): ReactNode {
  const isMissing = codeOf(error) === "NOT_FOUND";
  const href = isMissing ? location.href : "";
  const elsewhere = useQuery({
    queryKey: ["elsewhere", href],
    queryFn: () => openInOwnWorkspace(href),
    enabled: isMissing,
    refetchInterval: false,
    gcTime: 0,
  });
  if (elsewhere.isLoading || elsewhere.data) return <Loading />;
  return (
    <div role="alert">
      <EmptyState
        icon={isMissing ? SearchX : CircleAlert}
        title={isMissing ? "Not found in this workspace" : "This could not be loaded"}
        action={!isMissing && <Button onClick={() => onRetry()}>Try again</Button>}
      >
        {messageOf(error)}
      </EmptyState>
    </div>
  );
}
