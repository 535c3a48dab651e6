import type { ToolDefinition } from "@patchbay/definitions";
import { useState } from "react";
import { createCursor, setIn, type Cursor } from "../../forms/cursor.ts";
import { withText, withValue, type Edited, type Hold, type Unfinished } from "../../forms/unfinished.ts";
import { usePageMemory } from "../../forms/use-page-memory.ts";
import { followSteps } from "./follow-steps.ts";
import { isInUse, NO_INPUTS, type TestInputs } from "./test-inputs.ts";

interface EditedInputs {
  cursor: Cursor<TestInputs>;
  /** Only that of the inputs that a run would use. */
  unfinished: Unfinished[];
  hold: Hold;
}

export function useTestInputs(toolId: string, tool: ToolDefinition): EditedInputs {
  const [edited, setEdited] = usePageMemory<Edited<TestInputs>>(`test.${toolId}`, {
    value: NO_INPUTS,
    unfinished: [],
  });
  const [followed, setFollowed] = useState<ToolDefinition["operations"]>();
  if (followed !== tool.operations) {
    setFollowed(tool.operations);
    const mocks = followSteps(edited.value.mocks, tool.operations);
    setEdited({ ...edited, value: { ...edited.value, mocks } });
  }
  return {
    cursor: createCursor(edited.value, (path, next) =>
      setEdited((current) => withValue(current, setIn(current.value, path, next))),
    ),
    unfinished: edited.unfinished.filter(({ path }) => isInUse(path, edited.value, tool)),
    hold: (path, text) => setEdited((current) => withText(current, path, text)),
  };
}
