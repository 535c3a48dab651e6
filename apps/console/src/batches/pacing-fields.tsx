import { WEEKDAYS, type CallingHours, type Pacing } from "@patchbay/definitions";
import { useMemo, type ReactNode } from "react";
import type { Cursor } from "../forms/cursor.ts";
import { CheckedField, NumberField } from "../forms/fields.tsx";
import { Row } from "../forms/layout.tsx";
import { humanize } from "../lib/format.ts";
import { CheckboxGroup } from "../ui/checkbox-group.tsx";
import { Input, Select } from "../ui/input.tsx";
import { Switch } from "../ui/switch.tsx";

const ownTimezone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

export function PacingFields({ of }: { of: Cursor<Pacing> }): ReactNode {
  const [hours, seconds] = [of.at("calling_hours"), of.at("retry_after")];
  const minutes = { ...seconds, value: seconds.value / 60, set: (value = 0) => seconds.set(value * 60) };
  return (
    <>
      <Row>
        <NumberField of={of.at("concurrency")} label="Calls at once" />
        <NumberField of={of.at("max_attempts")} label="Tries" hint="If there is no answer, or it is busy." />
        {of.value.max_attempts > 1 && <NumberField of={minutes} label="Minutes between tries" />}
      </Row>
      <Switch
        label="Only call at certain hours"
        hint={!hours.value && "Calls start at once, day or night."}
        checked={hours.value !== null}
        onCheckedChange={(on) =>
          hours.set(
            on ? { timezone: ownTimezone(), start: "09:00", end: "17:00", days: WEEKDAYS.slice(0, 5) } : null,
          )
        }
      />
      {hours.value && <HoursFields of={hours.as(hours.value)} />}
    </>
  );
}

function HoursFields({ of }: { of: Cursor<CallingHours> }): ReactNode {
  const timezones = useMemo(
    () => [...new Set([ownTimezone(), "UTC", ...Intl.supportedValuesOf("timeZone")])],
    [],
  );
  const time = (field: Cursor<string>, label: string): ReactNode => (
    <CheckedField of={field} label={label}>
      <Input required type="time" value={field.value} onValueChange={(text) => field.set(text)} />
    </CheckedField>
  );
  return (
    <>
      <Row>
        {time(of.at("start"), "Not before")}
        {time(of.at("end"), "Until")}
        <CheckedField of={of.at("timezone")} label="Time zone">
          <Select
            value={of.value.timezone}
            options={timezones}
            onValueChange={(zone) => of.at("timezone").set(zone)}
          />
        </CheckedField>
      </Row>
      <CheckboxGroup
        label="Days"
        options={WEEKDAYS}
        labelOf={humanize}
        value={of.value.days}
        onValueChange={(days) => of.at("days").set(days)}
      />
    </>
  );
}
