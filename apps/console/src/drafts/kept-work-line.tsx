import { useState, type ReactNode } from "react";
import { useSession } from "../shell/session.tsx";
import { BrowserShelf, type Saved } from "./draft-shelf.ts";
import { addsNothing } from "./unsaved-work.ts";
import { useKeptWork } from "./use-kept-work.ts";

/** Marks a list's row whose draft lacks work that this browser has. Only an open editor saves it. */
export function KeptWorkLine<Value>({ id, saved }: { id: string; saved: Saved<Value> }): ReactNode {
  const { person } = useSession();
  const [shelf] = useState(() => new BrowserShelf<Value>(person.id, id));
  const [kept] = useKeptWork(shelf);
  return (
    kept.some(({ unsaved }) => !addsNothing(unsaved, saved)) && (
      <span className="block text-xs font-normal whitespace-normal text-warning">
        Unsaved changes in this browser. Open it to save them.
      </span>
    )
  );
}
