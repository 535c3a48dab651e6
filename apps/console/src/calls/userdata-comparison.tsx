import type { Call } from "@patchbay/definitions";
import { getMember, jsonEquals, type JsonValue } from "@patchbay/json";
import type { ReactNode } from "react";
import { countOf } from "../lib/format.ts";
import { Badge } from "../ui/badge.tsx";
import { cn } from "../ui/cn.ts";
import { JsonTree } from "../ui/json-tree.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { useShowMore } from "../ui/show-more.tsx";

function differenceOf(inCall: JsonValue | undefined, inRecord: JsonValue | undefined): string | undefined {
  if (inCall === undefined) return "Record only";
  if (inRecord === undefined) return "Call only";
  return jsonEquals(inCall, inRecord) ? undefined : "Differs";
}

export function UserdataComparison({ call }: { call: Call }): ReactNode {
  const keys = new Set([...Object.keys(call.userdata), ...Object.keys(call.contact_userdata)]);
  const rows = [...keys].sort().map((key) => {
    const values = [getMember(call.userdata, key), getMember(call.contact_userdata, key)] as const;
    return { key, values, difference: differenceOf(...values) };
  });
  const differences = rows.filter(({ difference }) => difference).length;
  const { shown, showMore } = useShowMore(rows);
  const hasEnded = call.status === "ended";
  return (
    <Section
      title="Userdata"
      actions={
        rows.length > 0 && (
          <Badge tone={differences ? "warning" : "success"}>
            {differences ? countOf(differences, "difference") : "Same as the record"}
          </Badge>
        )
      }
    >
      <div className="overflow-hidden rounded-lg border">
        <table
          aria-label="The call's userdata beside the contact record"
          className="w-full table-fixed text-left"
        >
          <thead className="bg-sunken text-xs text-muted">
            <tr className="*:h-8 *:px-3 *:font-medium">
              <th scope="col">Key</th>
              <th scope="col">{hasEnded ? "At the call's end" : "In the call"}</th>
              <th scope="col">In the record now</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ key, values, difference }) => (
              <tr
                key={key}
                className={cn("border-t align-top *:px-3 *:py-1.5", difference && "bg-warning-soft")}
              >
                <th scope="row" className="text-xs font-normal">
                  <code className="block leading-6 wrap-anywhere">{key}</code>
                  {difference && <span className="font-medium text-warning">{difference}</span>}
                </th>
                {values.map((value, side) => (
                  <td key={side}>
                    {value === undefined ? (
                      <span className="text-xs leading-6 text-muted">Not set</span>
                    ) : (
                      <JsonTree value={value} openDepth={1} />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {showMore && <p className="border-t p-2 text-center">{showMore}</p>}
        {rows.length === 0 && <p className="border-t p-4 text-center text-muted">Neither holds anything.</p>}
      </div>
      {!hasEnded && (
        <p className="mt-2 text-xs text-muted">What the call learns is written to the record when it ends.</p>
      )}
      {call.unloaded_keys.length > 0 && (
        <Notice tone="warning" className="mt-2" title="Too large to load into this call">
          {call.unloaded_keys.join(", ")}
        </Notice>
      )}
      {call.evicted_keys.length > 0 && (
        <Notice tone="warning" className="mt-2" title="Moved to the record's history to make room">
          {call.evicted_keys.join(", ")}
        </Notice>
      )}
    </Section>
  );
}
