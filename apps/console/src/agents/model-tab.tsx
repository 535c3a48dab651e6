import type { ModelConfig } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import { Editable } from "../drafts/editable.tsx";
import { useAllSecrets } from "../drafts/use-workspace-lists.ts";
import type { Cursor } from "../forms/cursor.ts";
import { CheckedField, NumberField, optionsOf, TextField } from "../forms/fields.tsx";
import { Row } from "../forms/layout.tsx";
import { Field } from "../ui/field.tsx";
import { Select } from "../ui/input.tsx";
import { optionsWith } from "./agent-select.tsx";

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
      {model && <ModelFields of={of.as(model)} />}
    </Editable>
  );
}

function ModelFields({ of }: { of: Cursor<ModelConfig> }): ReactNode {
  const key = of.at("api_key");
  const secrets = useAllSecrets().data?.map(({ name }) => ({ id: `{{secrets.${name}}}`, name })) ?? [];
  return (
    <>
      <Row>
        <TextField of={of.at("name")} label="Model name" hint="As the provider spells it." />
        <CheckedField
          of={key}
          label="API key"
          hint={
            <>
              One of the workspace's{" "}
              <Link href="/secrets" prefetch={false} className="link underline">
                secrets
              </Link>
              .
            </>
          }
        >
          <Select
            value={key.value ?? ""}
            options={optionsWith(key.value ?? "", secrets, "None")}
            onValueChange={(token) => key.set(token || undefined)}
          />
        </CheckedField>
      </Row>
      <Row>
        <TextField
          of={of.at("base_url")}
          optional
          label="Base URL"
          hint={of.value.provider !== "openai-compatible" && "Empty for the provider's own."}
        />
        <NumberField
          of={of.at("timeout")}
          label="Timeout in seconds"
          hint="Silence this long counts as a stall."
        />
      </Row>
    </>
  );
}
