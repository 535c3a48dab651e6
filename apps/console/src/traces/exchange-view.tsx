import type { Exchange } from "@patchbay/definitions";
import type { JsonValue } from "@patchbay/json";
import type { ReactNode } from "react";
import { formatDuration } from "../lib/format.ts";
import { Badge } from "../ui/badge.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { JsonTree, type JsonPath } from "../ui/json-tree.tsx";
import { toCurl } from "./to-curl.ts";
import { TracePart } from "./trace-part.tsx";

interface ExchangeViewProps {
  exchange: Exchange;
  onPick?: (path: JsonPath, value: JsonValue) => void;
  mark?: (path: JsonPath) => ReactNode;
}

export function ExchangeView({
  exchange: { request, response, timings },
  onPick,
  mark,
}: ExchangeViewProps): ReactNode {
  const canPick = onPick && response && !response.body_cut;
  return (
    <>
      <TracePart
        label="Request"
        aside={
          request.body_cut ? (
            <Badge tone="warning">Body cut</Badge>
          ) : (
            <span className="ml-auto">
              <CopyButton showLabel label="Copy as cURL" text={() => toCurl(request)} />
            </span>
          )
        }
      >
        <span className="font-semibold">{request.method}</span> {request.url}
        <HeaderList headers={request.headers} />
        {request.body !== null && <p className="mt-1 border-t pt-1.5">{request.body}</p>}
      </TracePart>
      {response && (
        <TracePart
          label="Answer"
          aside={
            <>
              <StatusCode status={response.status} />
              {response.body_cut && <Badge tone="warning">Body cut</Badge>}
              {canPick && <span className="ml-auto font-normal">Click a value to publish it</span>}
            </>
          }
        >
          <JsonTree
            value={response.body}
            onPick={canPick ? onPick : undefined}
            pickLabel="Publish"
            mark={mark}
          />
          <HeaderList headers={response.headers} />
        </TracePart>
      )}
      {timings && <Phases timings={timings} />}
    </>
  );
}

export function StatusCode({ status }: { status: number }): ReactNode {
  return <Badge tone={status < 300 ? "success" : status < 400 ? "neutral" : "danger"}>{status}</Badge>;
}

function HeaderList({ headers }: { headers: Record<string, string> }): ReactNode {
  const entries = Object.entries(headers);
  if (entries.length === 0) return null;
  return (
    <details>
      <summary className="w-fit py-0.5 font-sans text-muted hover:text-ink">
        Headers ({entries.length})
      </summary>
      {entries.map(([name, value]) => (
        <p key={name}>
          <span className="text-muted">{name}:</span> {value}
        </p>
      ))}
    </details>
  );
}

const PHASES = [
  { field: "connect_ms", label: "Connect", color: "bg-warning" },
  { field: "wait_ms", label: "Wait", color: "bg-accent" },
  { field: "download_ms", label: "Download", color: "bg-success" },
] as const;

function Phases({ timings }: { timings: NonNullable<Exchange["timings"]> }): ReactNode {
  return (
    <div className="pt-1.5">
      <div className="flex h-1 gap-px overflow-hidden rounded-full bg-hover">
        {PHASES.map(({ field, color }) => (
          <span key={field} className={color} style={{ flexGrow: timings[field] * 1000 }} />
        ))}
      </div>
      <div className="mt-1.5 flex flex-wrap gap-x-4 text-xs text-muted">
        {PHASES.map(({ field, label, color }) => (
          <span key={field} className="flex items-center gap-1.5">
            <span className={`size-1.5 rounded-full ${color}`} />
            {label} {formatDuration(timings[field])}
          </span>
        ))}
      </div>
    </div>
  );
}
