import { getMember, type JsonObject } from "@patchbay/json";
import { useState, type ReactNode } from "react";
import { isSame } from "../drafts/merge-drafts.ts";
import { Badge } from "../ui/badge.tsx";
import { JsonTree, type JsonPath } from "../ui/json-tree.tsx";

/** The call's userdata, with its latest change marked. */
export function BagView({ userdata }: { userdata: JsonObject }): ReactNode {
  const [{ before, now }, setSeen] = useState({ before: userdata, now: userdata });
  if (!isSame(now, userdata)) setSeen({ before: now, now: userdata });

  function mark([key, ...inside]: JsonPath): ReactNode {
    const old = getMember(before, String(key));
    if (inside.length > 0 || isSame(old, getMember(now, String(key)))) return null;
    return old === undefined ? <Badge tone="success">New</Badge> : <Badge tone="accent">Changed</Badge>;
  }

  return (
    <div
      role="group"
      aria-label="Userdata"
      tabIndex={0}
      className="max-h-44 shrink-0 overflow-y-auto border-b px-4 py-2 -outline-offset-2"
    >
      <p className="text-xs font-medium text-muted">
        Userdata{Object.keys(userdata).length === 0 && <span className="font-normal">: nothing yet</span>}
      </p>
      {Object.keys(userdata).length > 0 && <JsonTree value={userdata} mark={mark} openDepth={1} />}
    </div>
  );
}
