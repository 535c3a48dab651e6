import type { CallStats, Span } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import { countOf } from "../lib/format.ts";
import { routes } from "../lib/routes.ts";
import { BarChart } from "./bar-chart.tsx";

const callsOf = ({ since, until }: Span): string => routes.calls({ model_failed: "true", since, until });

/** A model that fails starts no run, so the charts of runs cannot show it. */
export function ModelFailures({ stats: { total, periods } }: { stats: CallStats }): ReactNode {
  if (total.model_failures === 0) return null;
  return (
    <BarChart
      title="Calls in which a model failed"
      headline={
        <Link href={callsOf(total)} prefetch={false} className="rounded-xs hover:text-accent">
          {countOf(total.model_failures, "call")}
        </Link>
      }
      periods={periods}
      series={[{ label: "Calls", field: "model_failures", color: "bg-danger-solid" }]}
      format={(count) => count.toLocaleString()}
      href={callsOf}
    />
  );
}
