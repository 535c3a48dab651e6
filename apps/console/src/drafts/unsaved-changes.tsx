import type { ReactNode } from "react";
import { Group } from "../forms/layout.tsx";
import { DiffView } from "../publishing/diff-view.tsx";
import type { Unsaved } from "./draft-shelf.ts";
import { isSame } from "./merge-drafts.ts";

export function UnsavedChanges<Value>({
  unsaved: { base, value, json, unfinished = [] },
}: {
  unsaved: Unsaved<Value>;
}): ReactNode {
  const texts = json === undefined ? unfinished.map(({ text }) => text) : [json];
  return (
    <>
      {!isSame(base.value, value) && <DiffView label="Unsaved changes" before={base.value} after={value} />}
      {texts.length > 0 && (
        <Group label="Unfinished text">
          {texts.map((text, index) => (
            <code
              key={index}
              className="rounded-md border bg-sunken px-3 py-2 text-xs wrap-anywhere whitespace-pre-wrap"
            >
              {text || "(empty)"}
            </code>
          ))}
        </Group>
      )}
    </>
  );
}
