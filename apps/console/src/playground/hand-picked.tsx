import type { Call, OfferedTool, Output } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import { useMutation } from "@tanstack/react-query";
import { Fragment, useState, type ReactNode } from "react";
import { api } from "../api/api.ts";
import { useAllRuns } from "../calls/earlier-runs.ts";
import { cursorOn } from "../forms/cursor.ts";
import { ArgumentsForm, declaredOnly } from "../tools/arguments/arguments-form.tsx";
import { OPERATION_VIEWS } from "../tools/operations/operation-views.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Select } from "../ui/input.tsx";
import { Notice } from "../ui/notice.tsx";
import { Line, Log, RunLine } from "./log.tsx";
import { toolsAfter } from "./playground-call.ts";

interface HandPickedProps {
  call: Call;
  greeting: string;
  /** Those that the call started with. */
  tools: OfferedTool[];
}

/** A call with no model, in which the customer plays its part. */
export function HandPicked({ call: newest, greeting, tools }: HandPickedProps): ReactNode {
  const { call } = useAllRuns(newest);
  const firstAfterGreeting = call.runs.findIndex(({ trigger }) => trigger !== "on_enter");
  const entries = call.runs.map((run) => (
    <Fragment key={run.id}>
      <RunLine run={run} />
      {run.outputs.map((output, index) => (
        <OutputLine key={index} output={output} />
      ))}
    </Fragment>
  ));
  if (greeting)
    entries.splice(
      firstAfterGreeting === -1 ? entries.length : firstAfterGreeting,
      0,
      <Line key="greeting" speaker="assistant">
        {greeting}
      </Line>,
    );
  return (
    <>
      <Log>{entries}</Log>
      {call.status !== "ended" && (
        <ToolPicker
          callId={call.id}
          tools={toolsAfter(call.runs.flatMap(({ outputs }) => outputs)) ?? tools}
        />
      )}
    </>
  );
}

function OutputLine({ output }: { output: Output }): ReactNode {
  if (output.kind === "say") return <Line speaker="assistant">{output.text}</Line>;
  if (output.kind === "handoff" && output.greeting)
    return (
      <>
        <Line speaker="system">Handoff</Line>
        <Line speaker="assistant">{output.greeting}</Line>
      </>
    );
  const detail =
    output.kind === "generate_reply" ? output.instructions : output.kind === "add_message" && output.text;
  return (
    <Line speaker="system">
      {OPERATION_VIEWS[output.kind].title}
      {detail && `: ${detail}`}
    </Line>
  );
}

function ToolPicker({ callId, tools }: { callId: string; tools: OfferedTool[] }): ReactNode {
  const [chosen, choose] = useState<string>();
  const [values, setValues] = useState<JsonObject>({});
  const run = useMutation(api.calls.runTool.mutationOptions({ meta: { showsError: true } }));
  const tool = tools.find(({ name }) => name === chosen) ?? tools[0];
  if (!tool)
    return (
      <p className="border-t px-4 py-3 text-muted">
        This agent has no tools to call. Attach one, then start a new call.
      </p>
    );
  return (
    <form
      className="relative flex shrink-0 flex-col gap-3 border-t p-4 lg:max-h-[55%] lg:overflow-y-auto"
      onSubmit={(event) => {
        event.preventDefault();
        run.mutate({ id: callId, name: tool.name, arguments: declaredOnly(tool.parameters, values) });
      }}
    >
      <Field label="Tool to call" hint={tool.description}>
        <Select value={tool.name} options={tools.map(({ name }) => name)} onValueChange={choose} />
      </Field>
      <ArgumentsForm schema={tool.parameters} of={cursorOn(values, setValues)} />
      {run.error && <Notice tone="danger">{run.error.message}</Notice>}
      <Button type="submit" variant="primary" busy={run.isPending} className="self-end">
        Call tool
      </Button>
    </form>
  );
}
