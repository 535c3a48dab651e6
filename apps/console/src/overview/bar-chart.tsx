import type { Span } from "@patchbay/definitions";
import Link from "next/link";
import type { KeyboardEvent, ReactNode } from "react";
import { formatSpan } from "../lib/format.ts";
import { cn } from "../ui/cn.ts";
import { Tooltip } from "../ui/tooltip.tsx";

type Period<Figure extends string> = Span & Record<Figure, number | null>;

interface Series<Figure> {
  label: string;
  field: Figure;
  color: string;
}

interface BarChartProps<Figure extends string, Row extends Period<Figure>> {
  title: string;
  headline: ReactNode;
  periods: Row[];
  /** Drawn over one another, so the largest comes first. */
  series: [Series<Figure>, ...Series<Figure>[]];
  format: (value: number) => string;
  href: (period: Row) => string;
  className?: string;
}

const hour = new Intl.DateTimeFormat(undefined, { hour: "numeric" });
const utcDay = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

/** The least round, even number that is not below `value`, so that the line at half of it is round too. */
function axisTop(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  return magnitude * 2 * Math.max(1, Math.ceil(value / magnitude / 2));
}

function tickOf({ since, until }: Span): string {
  return (Date.parse(until) - Date.parse(since) > 3_600_000 ? utcDay : hour).format(new Date(since));
}

/** One bar for each period, each a link to the rows behind it. The chart is one tab stop; arrows move within it. */
export function BarChart<Figure extends string, Row extends Period<Figure>>({
  title,
  headline,
  periods,
  series,
  format,
  href,
  className,
}: BarChartProps<Figure, Row>): ReactNode {
  const hasBar = (period: Row): boolean => Boolean(period[series[0].field]);
  const top = axisTop(Math.max(...periods.map((period) => period[series[0].field] ?? 0)));
  const tickEvery = Math.ceil(periods.length / 4);
  const newest = periods.findLast(hasBar);
  return (
    <section aria-label={title} className={cn("min-w-0 rounded-lg border p-4", className)}>
      <div className="flex items-center gap-3 text-xs text-muted">
        <h2 className="mr-auto font-medium">{title}</h2>
        {series.length > 1 &&
          series.map(({ label, color }) => (
            <span key={label} className="flex items-center gap-1.5">
              <span className={`size-2 rounded-xs ${color}`} />
              {label}
            </span>
          ))}
      </div>
      <p className="mt-1 text-xl font-semibold tracking-tight tabular-nums">{headline}</p>
      <div className="relative mt-5 mb-5 ml-12 h-28">
        {[0, 0.5, 1].map((share) => (
          <div
            key={share}
            aria-hidden
            className="absolute inset-x-0 border-t"
            style={{ bottom: `${share * 100}%` }}
          >
            <span className="absolute -top-2 right-full pr-2 text-[11px] leading-4 whitespace-nowrap text-muted tabular-nums">
              {format(top * share)}
            </span>
          </div>
        ))}
        <div className="relative flex h-full" onKeyDown={moveBetweenBars}>
          {periods.map((period, index) => {
            const text = `${formatSpan(period.since, period.until)}\n${series.map(({ label, field }) => `${label} ${format(period[field] ?? 0)}`).join(", ")}`;
            return (
              <div key={period.since} className="relative flex-1">
                {hasBar(period) && (
                  <Tooltip content={<span className="whitespace-pre-line">{text}</span>}>
                    <Link
                      href={href(period)}
                      prefetch={false}
                      aria-label={text}
                      tabIndex={period === newest ? 0 : -1}
                      className="absolute inset-0 rounded-t-sm hover:bg-ink/5"
                    >
                      {series.map(
                        ({ field, color }) =>
                          Boolean(period[field]) && (
                            <span
                              key={field}
                              className={`absolute inset-x-[15%] bottom-0 mx-auto min-h-0.5 max-w-10 rounded-t-xs ${color}`}
                              style={{ height: `${(100 * (period[field] ?? 0)) / top}%` }}
                            />
                          ),
                      )}
                    </Link>
                  </Tooltip>
                )}
                {index % tickEvery === 0 && (
                  <span
                    aria-hidden
                    className="absolute top-full left-1/2 -translate-x-1/2 pt-1 text-[11px] whitespace-nowrap text-muted"
                  >
                    {tickOf(period)}
                  </span>
                )}
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}

function moveBetweenBars(event: KeyboardEvent): void {
  const bars = [...event.currentTarget.querySelectorAll("a")];
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (move) bars[bars.indexOf(event.target as HTMLAnchorElement) + move]?.focus();
}
