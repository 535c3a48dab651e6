import type { HttpConfig } from "@patchbay/definitions";
import type { ReactNode } from "react";
import type { Cursor } from "../../forms/cursor.ts";
import { optionsOf, SelectField, TemplateField } from "../../forms/fields.tsx";
import { useOwnMessages } from "../../forms/findings.ts";
import { Row } from "../../forms/layout.tsx";
import { useTypeChange } from "../../forms/use-type-change.ts";
import { Field } from "../../ui/field.tsx";
import { Select } from "../../ui/input.tsx";

type Auth = NonNullable<HttpConfig["auth"]>;

const LABELS = { none: "None, or in a header", basic: "Basic", oauth2: "OAuth2 client credentials" };
const INITIAL: Record<Auth["type"] | "none", Auth | undefined> = {
  none: undefined,
  basic: { type: "basic", username: "", password: "" },
  oauth2: { type: "oauth2", token_url: "", client_id: "", client_secret: "", send_in: "header" },
};

export function AuthFields({ of }: { of: Cursor<Auth | undefined> }): ReactNode {
  const auth = of.value;
  const changeType = useTypeChange(of, auth?.type ?? "none");
  return (
    <>
      <Field label="Authentication" {...useOwnMessages(of.path)}>
        <Select
          value={auth?.type ?? "none"}
          options={optionsOf(LABELS)}
          onValueChange={(type) => changeType(type, INITIAL[type])}
        />
      </Field>
      {auth?.type === "basic" && (
        <Row>
          <TemplateField of={of.as(auth).at("username")} label="Username" />
          <TemplateField
            of={of.as(auth).at("password")}
            label="Password"
            placeholder="{{secrets.PASSWORD}}"
          />
        </Row>
      )}
      {auth?.type === "oauth2" && <OAuthFields of={of.as(auth)} />}
    </>
  );
}

function OAuthFields({ of }: { of: Cursor<Extract<Auth, { type: "oauth2" }>> }): ReactNode {
  return (
    <>
      <TemplateField of={of.at("token_url")} label="Token URL" />
      <Row>
        <TemplateField of={of.at("client_id")} label="Client ID" />
        <TemplateField
          of={of.at("client_secret")}
          label="Client secret"
          placeholder="{{secrets.CLIENT_SECRET}}"
        />
      </Row>
      <Row>
        <TemplateField of={of.at("scope")} label="Scope" optional />
        <SelectField
          of={of.at("send_in")}
          label="Send the credentials"
          labels={{ header: "In a header", body: "In the body" }}
        />
      </Row>
    </>
  );
}
