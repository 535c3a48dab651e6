import type { Agent, PhoneNumber } from "@patchbay/definitions";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { optionsWith } from "../agents/agent-select.tsx";
import { api } from "../api/api.ts";
import { useAll } from "../api/use-all.ts";
import type { Cursor } from "../forms/cursor.ts";
import { Row } from "../forms/layout.tsx";
import { Field } from "../ui/field.tsx";
import { Input, Select } from "../ui/input.tsx";

/** Who places a call, or all of a batch's. */
export interface Caller {
  agent_id: string;
  from: string;
  vars: Record<string, string>;
}

export function callerOf(number: PhoneNumber | undefined): Caller {
  return { agent_id: number?.agent_id ?? "", from: number?.number ?? "", vars: {} };
}

export function usePublishedAgents(): Agent[] {
  return useAll("agents").data?.filter(({ published_version }) => published_version !== null) ?? [];
}

export function CallerFields({ of, numbers }: { of: Cursor<Caller>; numbers: PhoneNumber[] }): ReactNode {
  const { agent_id, from, vars } = of.value;
  const agents = usePublishedAgents();
  const version = agents.find(({ id }) => id === agent_id)?.published_version ?? 0;
  // Calls take the live version, whose variables may not be the draft's.
  const live = useQuery(
    api.agents.getVersion.queryOptions({ id: agent_id, version }, { enabled: version > 0 }),
  );
  return (
    <>
      <Row>
        <Field label="Agent">
          <Select
            required
            value={agent_id}
            options={optionsWith(agent_id, agents, "Choose a published agent")}
            onValueChange={(id) => of.set({ agent_id: id, from, vars: {} })}
          />
        </Field>
        <Field label="From">
          <Select
            value={from}
            options={numbers.map(({ number }) => number)}
            onValueChange={(number) => of.at("from").set(number)}
          />
        </Field>
      </Row>
      {live.data?.definition.config.vars.map((variable) => (
        <Field key={variable.name} label={<code>vars.{variable.name}</code>} hint={variable.description}>
          <Input
            required={variable.required && variable.default === null}
            placeholder={variable.default ?? undefined}
            value={Object.hasOwn(vars, variable.name) ? vars[variable.name] : ""}
            onValueChange={(text) =>
              of
                .at("vars")
                .at(variable.name)
                .set(text || undefined)
            }
          />
        </Field>
      ))}
    </>
  );
}
