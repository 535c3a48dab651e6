import type { Dependent, Impact } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import { Group } from "../forms/layout.tsx";
import { routes } from "../lib/routes.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Notice } from "../ui/notice.tsx";
import { Loading } from "../ui/query-view.tsx";
import type { AskedImpact } from "./use-impact.ts";

const EFFECTS: Record<Dependent["effect"], { label: string; tone: Tone }> = {
  fails: { label: "Would fail", tone: "danger" },
  may_fail: { label: "May fail", tone: "warning" },
  changes: { label: "Affected", tone: "accent" },
  stays: { label: "Goes on", tone: "neutral" },
};

export const PARTS: Record<Dependent["type"], { noun: string; href: (id: string) => string }> = {
  tool: { noun: "Tool", href: routes.tool },
  agent: { noun: "Agent", href: routes.agent },
  handoff: { noun: "Handoff from", href: (id) => `${routes.agent(id)}&tab=tools` },
  number: { noun: "Number", href: () => "/phone" },
  batch: { noun: "Batch", href: routes.batch },
  phone_account: { noun: "Account", href: () => "/phone" },
};

/** The one way in which a dialog says what its change would affect. */
export function ImpactView({ impact: { query } }: { impact: AskedImpact }): ReactNode {
  if (!query) return null;
  if (query.data) return <Dependents {...query.data} />;
  if (!query.error) return <Loading />;
  return <Notice tone="warning">What this affects could not be found out. {query.error.message}</Notice>;
}

function Dependents({ dependents, refusal }: Impact): ReactNode {
  return (
    <Group label="What this affects">
      {refusal !== null && (
        <Notice tone="danger">This cannot be done, because of what would fail. Put that right first.</Notice>
      )}
      {dependents.length === 0 ? (
        <p className="text-muted">Nothing else is affected.</p>
      ) : (
        <ul className="max-h-72 divide-y overflow-y-auto rounded-lg border">
          {dependents.map(({ type, id, name, effect, message }) => (
            <li key={`${type} ${id}`} className="px-3 py-2 wrap-anywhere">
              <div className="flex items-start justify-between gap-2">
                <span>
                  <span className="text-muted">{PARTS[type].noun}</span>{" "}
                  {/* In a tab of its own, so that the dialog is still here once the matter is put right. */}
                  <Link
                    href={PARTS[type].href(id)}
                    target="_blank"
                    prefetch={false}
                    className="link font-medium"
                  >
                    {name}
                  </Link>
                </span>
                <Badge tone={EFFECTS[effect].tone}>{EFFECTS[effect].label}</Badge>
              </div>
              <p className="text-xs text-muted">{message}</p>
            </li>
          ))}
        </ul>
      )}
    </Group>
  );
}
