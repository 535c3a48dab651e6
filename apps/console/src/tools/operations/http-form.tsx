import { HTTP_METHODS, isWrite, type HttpConfig } from "@patchbay/definitions";
import type { ReactNode } from "react";
import type { Cursor } from "../../forms/cursor.ts";
import { CheckedField, NumberField, ParsedField, SwitchField, TemplateField } from "../../forms/fields.tsx";
import { useMessages } from "../../forms/findings.ts";
import { Row } from "../../forms/layout.tsx";
import { PairsField } from "../../forms/pairs-field.tsx";
import { listOf, NUMBER, optional } from "../../forms/syntaxes.ts";
import { ValueField } from "../../forms/value-field.tsx";
import { Field } from "../../ui/field.tsx";
import { Select } from "../../ui/input.tsx";
import { Switch } from "../../ui/switch.tsx";
import { AuthFields } from "./auth-fields.tsx";

const ATTEMPTS = [
  { value: "1", label: "Never" },
  { value: "2", label: "Once" },
  { value: "3", label: "Twice" },
];
const STATUSES = optional(listOf(NUMBER, /[\s,;]/));

export function HttpForm({ of }: { of: Cursor<HttpConfig> }): ReactNode {
  const { method, body } = of.value;
  const { error: bodyError } = useMessages(of.at("body").path);
  return (
    <>
      <div className="flex gap-x-1.5 gap-y-3 max-sm:flex-col">
        <Field label="Method" className="w-28 shrink-0 sm:w-24">
          <Select
            value={method}
            options={HTTP_METHODS}
            onValueChange={(chosen) => of.at("method").set(chosen)}
          />
        </Field>
        <TemplateField
          of={of.at("url")}
          label="URL"
          placeholder="https://api.example.com/orders/{{args.id}}"
          className="flex-1"
        />
      </div>
      <PairsField of={of.at("query")} label="Query" noun="parameter" />
      <PairsField of={of.at("headers")} label="Headers" noun="header" />
      {(method !== "GET" || body !== null || bodyError) && <ValueField of={of.at("body")} label="Body" />}
    </>
  );
}

export function HttpOptions({ of }: { of: Cursor<HttpConfig> }): ReactNode {
  const { retry } = of.value;
  return (
    <>
      <AuthFields of={of.at("auth")} />
      <Row>
        <NumberField of={of.at("timeout")} label="Timeout in seconds" />
        <CheckedField
          of={of.at("retry")}
          label="Retry"
          hint="After a connection error, 429, 502, 503 or 504."
        >
          <Select
            value={String(retry?.attempts ?? 1)}
            options={ATTEMPTS}
            onValueChange={(attempts) =>
              of.at("retry").set(attempts === "1" ? undefined : { attempts: Number(attempts) })
            }
          />
        </CheckedField>
        <ParsedField
          mono
          of={of.at("accept_status")}
          syntax={STATUSES}
          label="Accepted statuses"
          placeholder="404, 409"
          hint="These are answers, not failures."
        />
      </Row>
      <SwitchField
        of={of.at("follow_redirects")}
        optional
        label="Follow redirects"
        hint="Up to 5. Credentials stay with the first origin."
      />
      <Switch
        label="Changes nothing"
        hint="On for a query or a search, which may then be retried. Off for a request that acts, even a GET."
        checked={!isWrite(of.value)}
        onCheckedChange={(on) =>
          of.at("read_only").set(on === isWrite({ method: of.value.method }) ? on : undefined)
        }
      />
    </>
  );
}

export function summarizeHttpOptions({
  auth,
  retry,
  accept_status,
  follow_redirects,
  read_only,
}: HttpConfig): (string | false | undefined)[] {
  return [
    auth && `${auth.type} authentication`,
    retry && "retries",
    accept_status && `accepts ${accept_status.join(", ")}`,
    follow_redirects && "follows redirects",
    read_only !== undefined && (read_only ? "changes nothing" : "changes something"),
  ];
}
