import { traitsOf, type Step } from "@patchbay/definitions";
import { getMember, type JsonValue } from "@patchbay/json";
import { ChevronRight, CircleCheck, CircleDashed, CircleX, LoaderCircle } from "lucide-react";
import { useState, type ReactNode } from "react";
import { formatDuration } from "../lib/format.ts";
import { OPERATION_VIEWS } from "../tools/operations/operation-views.ts";
import { cn } from "../ui/cn.ts";
import { JsonTree, type JsonPath } from "../ui/json-tree.tsx";
import { Notice } from "../ui/notice.tsx";
import { ExchangeView, StatusCode } from "./exchange-view.tsx";
import { TracePart } from "./trace-part.tsx";

export interface Picking {
  /** A value was clicked in the answer of an `http` step, or in the result of a `code` step. */
  onPick?: (step: Step, path: JsonPath, value: JsonValue) => void;
  /** Something to show after such a value, such as the key that it is published under. */
  mark?: (step: Step, path: JsonPath) => ReactNode;
}

const STATUSES = {
  ok: { icon: CircleCheck, color: "text-success" },
  failed: { icon: CircleX, color: "text-danger" },
  running: { icon: LoaderCircle, color: "text-warning" },
  simulated: { icon: CircleDashed, color: "text-muted" },
};

export function StepView({ step, runMs, ...picking }: Picking & { step: Step; runMs: number }): ReactNode {
  const { detail, status } = step;
  const [toggled, setToggled] = useState<boolean>();
  const open =
    toggled ?? (status === "failed" || (picking.onPick !== undefined && traitsOf(step).actsOn === "network"));
  const { icon: Icon, color } = STATUSES[status];
  const depth = Math.min((step.path.split(".").length - 1) / 2, 4);
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setToggled(!open)}
        className="flex h-9 w-full items-center gap-2 px-2.5 text-left -outline-offset-2 hover:bg-sunken"
      >
        <ChevronRight
          className={cn("size-3.5 text-muted transition-transform", open && "rotate-90")}
          style={{ marginLeft: depth * 16 }}
        />
        <Icon role="img" aria-hidden={false} aria-label={status} className={color} />
        <span className="text-xs font-medium whitespace-nowrap">{OPERATION_VIEWS[step.kind].title}</span>
        <span className="min-w-0 flex-1 truncate text-xs text-muted">{summarize(step)}</span>
        {detail.response && <StatusCode status={detail.response.status} />}
        <span className="h-1 w-10 shrink-0 overflow-hidden rounded-full bg-hover @max-sm:hidden @lg:w-24">
          <span
            className={cn("block h-full min-w-0.5", status === "failed" ? "bg-danger" : "bg-accent")}
            style={{ width: `${(100 * step.duration_ms) / (runMs || 1)}%` }}
          />
        </span>
        <span className="w-12 shrink-0 text-right text-xs text-muted tabular-nums">
          {formatDuration(step.duration_ms)}
        </span>
      </button>
      {open && <StepDetails step={step} {...picking} />}
    </li>
  );
}

function summarize({ detail, status }: Step): string {
  if (detail.request) return `${detail.request.method} ${detail.request.url}`;
  if (detail.branch) return `took ${detail.branch}`;
  const text = getMember(detail.value, "text") ?? getMember(detail.value, "key");
  if (typeof text === "string") return text;
  return status === "ok" ? "" : status;
}

function StepDetails({ step, onPick, mark }: Picking & { step: Step }): ReactNode {
  const { request, response, timings, exchanges, console: lines, value } = step.detail;
  const picking = {
    onPick: onPick && ((path: JsonPath, picked: JsonValue) => onPick(step, path, picked)),
    mark: mark && ((path: JsonPath) => mark(step, path)),
  };
  return (
    <div className="flex flex-col gap-1.5 px-3 pb-3">
      {step.error && <Notice tone="danger">{step.error}</Notice>}
      {exchanges?.map((exchange, index) => (
        <details key={index} className="rounded-md border px-2.5 py-1.5 open:pb-2.5">
          <summary className="truncate text-xs text-muted">
            {step.kind === "http" ? "Earlier: " : ""}
            {exchange.response?.status ?? "No answer"} · {exchange.request.method} {exchange.request.url}
          </summary>
          <ExchangeView exchange={exchange} />
        </details>
      ))}
      {request && <ExchangeView exchange={{ request, response, timings }} {...picking} />}
      {lines && lines.length > 0 && (
        <TracePart label="Console">
          {lines.map(({ level, text }, index) => (
            <p
              key={index}
              className={cn(level === "error" && "text-danger", level === "warn" && "text-warning")}
            >
              {text}
            </p>
          ))}
        </TracePart>
      )}
      {value !== undefined && (
        <TracePart label={step.kind === "code" ? "Result" : "Values"}>
          <JsonTree value={value} pickLabel="Publish" {...(step.kind === "code" && picking)} />
        </TracePart>
      )}
      {Object.entries(step.published).map(
        ([store, values]) =>
          values &&
          Object.keys(values).length > 0 && (
            <TracePart key={store} label={`Published to ${store}`}>
              <JsonTree value={values} />
            </TracePart>
          ),
      )}
      <p className="text-xs text-muted">Step {step.path}</p>
    </div>
  );
}
