import type { AgentConfig } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { elementsOf, type Cursor } from "../forms/cursor.ts";
import { SwitchField, TextField } from "../forms/fields.tsx";
import { AddButton, Group, RemoveButton, Rows } from "../forms/layout.tsx";
import { Input } from "../ui/input.tsx";

export function VarsField({ of }: { of: Cursor<AgentConfig["vars"]> }): ReactNode {
  return (
    <Group
      label="Variables"
      hint="Read-only text that whoever starts a call can set, such as a branch's name."
      actions={
        <AddButton
          label="Add variable"
          onAdd={() => of.set([...of.value, { name: "", description: "", default: null, required: false }])}
        />
      }
    >
      <Rows className="gap-3">
        {elementsOf(of).map((entry, index) => (
          <div key={index} className="grid grid-cols-[1fr_1fr_auto] items-start gap-1.5">
            <TextField
              of={entry.at("name")}
              label={`Name of variable ${index + 1}`}
              hideLabel
              placeholder="name"
            />
            <Input
              aria-label={`Default of variable ${index + 1}`}
              placeholder="Default"
              value={entry.value.default ?? ""}
              onValueChange={(text) => entry.at("default").set(text || null)}
            />
            <RemoveButton label={`Remove variable ${index + 1}`} of={entry} />
            <TextField
              of={entry.at("description")}
              label={`Description of variable ${index + 1}`}
              hideLabel
              prose
              placeholder="What it is for"
            />
            <div className="pt-1.5">
              <SwitchField of={entry.at("required")} label="Required" />
            </div>
          </div>
        ))}
      </Rows>
    </Group>
  );
}
