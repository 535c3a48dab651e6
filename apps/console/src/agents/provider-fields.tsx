import type { ModelConfig } from "@patchbay/definitions";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Cursor } from "../forms/cursor.ts";
import { NumberField, TextField } from "../forms/fields.tsx";
import { Row } from "../forms/layout.tsx";
import { SecretSelect } from "./secret-select.tsx";

/** What a language model and a speech model have in common. */
export function ProviderFields({
  of,
}: {
  of: Cursor<Omit<ModelConfig, "provider"> & { provider: string }>;
}): ReactNode {
  return (
    <>
      <Row>
        <TextField of={of.at("name")} label="Model name" hint="As the provider spells it." />
        <SecretSelect
          of={of.at("api_key")}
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
        />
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
