import { publishedKey, type PublishField, type Store } from "@patchbay/definitions";
import { SlidersHorizontal } from "lucide-react";
import { useState, type ReactNode } from "react";
import { elementsOf, type Cursor } from "../../forms/cursor.ts";
import { SelectField, SwitchField, TextField } from "../../forms/fields.tsx";
import { FindingText } from "../../forms/finding-text.tsx";
import { AddButton, Group, RemoveButton, Rows } from "../../forms/layout.tsx";
import { ValueField } from "../../forms/value-field.tsx";
import { Button } from "../../ui/button.tsx";
import { Switch } from "../../ui/switch.tsx";

export const STORE_LABELS: Record<Store, string> = { tooldata: "tooldata", userdata: "userdata" };
export const STORE_HINTS: Record<Store, string> = {
  tooldata: "For the later steps of this run.",
  userdata: "For the whole call, and then the contact's record.",
};

export function PublishFields({ of }: { of: Cursor<PublishField[]> }): ReactNode {
  return (
    <Group
      label="Published values"
      hint={of.value.length === 0 && "Run a test, then click a value in the answer to publish it."}
      actions={
        <AddButton label="Add value" onAdd={() => of.set([...of.value, { path: "", store: "tooldata" }])} />
      }
    >
      <Rows>
        {elementsOf(of).map((field, index) => (
          <PublishRow key={index} of={field} number={index + 1} earlier={of.value.slice(0, index)} />
        ))}
      </Rows>
      <FindingText path={of.path} />
    </Group>
  );
}

function PublishRow({
  of,
  number,
  earlier,
}: {
  of: Cursor<PublishField>;
  number: number;
  earlier: PublishField[];
}): ReactNode {
  const field = of.value;
  const key = publishedKey(field);
  const overwritten =
    key && earlier.find((other) => other.store === field.store && publishedKey(other) === key);
  const [toggled, setToggled] = useState<boolean>();
  const showsMore = toggled ?? (field.default !== undefined || field.sensitive === true);
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-start gap-1.5">
        <TextField
          of={of.at("path")}
          label={`Path of value ${number}`}
          hideLabel
          placeholder="customer.id or $status"
          className="flex-1 max-sm:basis-full"
        />
        <span aria-hidden className="leading-8 text-muted">
          →
        </span>
        <SelectField
          of={of.at("store")}
          label={`Store of value ${number}`}
          hideLabel
          labels={STORE_LABELS}
          className="w-28 sm:w-26"
        />
        <TextField
          of={of.at("key")}
          label={`Key of value ${number}`}
          hideLabel
          optional
          placeholder={key || "key"}
          className="flex-1"
        />
        <div className="flex">
          <Button
            variant="ghost"
            icon={SlidersHorizontal}
            aria-label={`Options of value ${number}`}
            aria-expanded={showsMore}
            className="w-7 px-0"
            onClick={() => setToggled(!showsMore)}
          />
          <RemoveButton label={`Remove value ${number}`} of={of} />
        </div>
      </div>
      {overwritten && (
        <p className="text-xs wrap-anywhere text-warning">
          This overwrites {overwritten.path}, which is also published as {key}. Give one of them another key.
        </p>
      )}
      {showsMore && (
        <div className="mb-1 ml-1 flex flex-col gap-2 border-l pl-2.5">
          <SwitchField of={of.at("sensitive")} optional label="Mask it like a secret" />
          <Switch
            label="Use a default if the path is missing"
            hint="Without one, the step fails."
            checked={field.default !== undefined}
            onCheckedChange={(on) => of.at("default").set(on ? "" : undefined)}
          />
          {field.default !== undefined && (
            <ValueField of={of.at("default").as(field.default)} label="Default" />
          )}
        </div>
      )}
    </div>
  );
}
