import type { ModelConfig } from "@patchbay/definitions";
import type { ReactNode } from "react";
import { Editable } from "../drafts/editable.tsx";
import type { Cursor } from "../forms/cursor.ts";
import { optionsOf } from "../forms/fields.tsx";
import { Field } from "../ui/field.tsx";
import { Select } from "../ui/input.tsx";
import { ProviderFields } from "./provider-fields.tsx";

const PROVIDERS: Record<ModelConfig["provider"] | "none", string> = {
  none: "None",
  openai: "OpenAI",
  anthropic: "Anthropic",
  google: "Google",
  "openai-compatible": "OpenAI-compatible",
};

export function ModelTab({ of }: { of: Cursor<ModelConfig | null> }): ReactNode {
  const model = of.value;
  return (
    <Editable>
      <Field
        label="Provider"
        hint={
          !model && "With no model, your own agent does the talking, and uses these tools and this memory."
        }
      >
        {/* The key and the address do not carry over: one provider's key must not be sent to another. */}
        <Select
          value={model?.provider ?? "none"}
          options={optionsOf(PROVIDERS)}
          onValueChange={(provider) =>
            of.set(provider === "none" ? null : { provider, name: "", timeout: model?.timeout ?? 20 })
          }
        />
      </Field>
      {model && <ProviderFields of={of.as(model)} />}
    </Editable>
  );
}
