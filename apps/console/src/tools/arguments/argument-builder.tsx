import type { JsonObject } from "@patchbay/json";
import { SlidersHorizontal } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Cursor } from "../../forms/cursor.ts";
import { optionsOf, TextField } from "../../forms/fields.tsx";
import { FindingText } from "../../forms/finding-text.tsx";
import { KeyInput } from "../../forms/key-input.tsx";
import { AddButton, Group, RemoveButton, Rows } from "../../forms/layout.tsx";
import { useTypeChange } from "../../forms/use-type-change.ts";
import { Button } from "../../ui/button.tsx";
import { Field } from "../../ui/field.tsx";
import { Select } from "../../ui/input.tsx";
import { ArgumentLimits, keyword } from "./argument-limits.tsx";
import {
  addArgument,
  ARGUMENT_TYPES,
  asObject,
  changeType,
  listArguments,
  removeArgument,
  renameArgument,
  setRequired,
  typeOfArgument,
  type Argument,
} from "./argument-schema.ts";

export function ArgumentBuilder({ of, label }: { of: Cursor<JsonObject>; label: string }): ReactNode {
  const all = listArguments(of.value);
  return (
    <Group
      label={label}
      hint={all.length === 0 && "What the model fills in, such as an order number."}
      actions={<AddButton label="Add argument" onAdd={() => of.set(addArgument(of.value))} />}
    >
      <Rows className="gap-3">
        {all.map((argument, index) => (
          <ArgumentRow key={index} parent={of} argument={argument} number={index + 1} />
        ))}
      </Rows>
      <FindingText path={of.path} />
    </Group>
  );
}

function ArgumentRow({
  parent,
  argument: { name, schema, isRequired },
  number,
}: {
  parent: Cursor<JsonObject>;
  argument: Argument;
  number: number;
}): ReactNode {
  const properties = parent.at("properties").as(asObject(parent.value.properties));
  const of = properties.at(name).as(schema);
  const [showsLimits, setShowsLimits] = useState(false);
  const called = name || "argument";
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-start gap-1.5">
        <KeyInput
          label={`Name of argument ${number}`}
          name={name}
          within={properties}
          className="flex-1 max-sm:basis-full"
          onRename={(to) => parent.set(renameArgument(parent.value, name, to))}
        />
        <Field label={`Type of ${called}`} hideLabel className="w-26">
          <TypeSelect of={of} />
        </Field>
        <label className="mr-auto flex h-8 items-center gap-1.5 px-1 text-xs">
          <input
            type="checkbox"
            className="size-3.5 accent-accent-solid"
            checked={isRequired}
            onChange={({ target }) => parent.set(setRequired(parent.value, name, target.checked))}
          />
          Required
        </label>
        <div className="flex">
          <Button
            variant="ghost"
            icon={SlidersHorizontal}
            aria-label={`Limits of ${called}`}
            aria-expanded={showsLimits}
            className="w-7 px-0"
            onClick={() => setShowsLimits(!showsLimits)}
          />
          <RemoveButton
            label={`Remove ${called}`}
            of={{ set: () => parent.set(removeArgument(parent.value, name)) }}
          />
        </div>
      </div>
      <div className="ml-1 flex flex-col gap-3 border-l pl-2.5">
        <TextField
          of={keyword(of, "description", "string")}
          label={`Description of ${called}`}
          hideLabel
          prose
          optional
          placeholder="Tell the model what goes here"
        />
        {showsLimits && <ArgumentLimits of={of} />}
        <Members of={of} called={called} />
      </div>
    </div>
  );
}

function Members({ of, called }: { of: Cursor<JsonObject>; called: string }): ReactNode {
  if (of.value.type === "object") return <ArgumentBuilder of={of} label={`Fields of ${called}`} />;
  if (of.value.type !== "array") return null;
  const items = of.at("items").as(asObject(of.value.items));
  return (
    <>
      <Field label={`Each item of ${called}`} className="sm:w-44">
        <TypeSelect of={items} />
      </Field>
      <Members of={items} called="an item" />
    </>
  );
}

function TypeSelect({ of }: { of: Cursor<JsonObject> }): ReactNode {
  const type = typeOfArgument(of.value);
  const change = useTypeChange(of, type ?? "custom");
  const options = [
    ...(type ? [] : [{ value: "custom" as const, label: "Custom" }]),
    ...optionsOf(ARGUMENT_TYPES),
  ];
  return (
    <Select
      value={type ?? "custom"}
      options={options}
      onValueChange={(chosen) => chosen !== "custom" && change(chosen, changeType(of.value, chosen))}
    />
  );
}
