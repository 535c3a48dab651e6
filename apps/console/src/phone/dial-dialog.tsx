import type { PhoneNumber } from "@patchbay/definitions";
import type { JsonObject } from "@patchbay/json";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { issueAt } from "../api/errors.ts";
import { useIdempotentSend } from "../api/use-idempotent-send.ts";
import { cursorOn } from "../forms/cursor.ts";
import { SeedField } from "../forms/seed-field.tsx";
import { routes } from "../lib/routes.ts";
import { filledIn } from "../tools/test/test-inputs.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { CallerFields, callerOf } from "./caller-fields.tsx";
import { compactNumber, PhoneNumberField } from "./phone-number-field.tsx";

export function DialDialog({ numbers, onClose }: { numbers: PhoneNumber[]; onClose: () => void }): ReactNode {
  const router = useRouter();
  const [to, setTo] = useState("");
  const [caller, setCaller] = useState(callerOf(numbers[0]));
  const [userdata, setUserdata] = useState<JsonObject>({});
  const sendOnce = useIdempotentSend("Calls");
  const dial = useMutation({
    meta: { showsError: true },
    mutationFn: () => {
      const call = { ...caller, to: compactNumber(to), userdata: filledIn(userdata) };
      return sendOnce(call.to, (idempotencyKey) =>
        client.calls.createOutbound.mutate(call, { context: { idempotencyKey } }),
      );
    },
    onSuccess: ({ id }) => router.push(routes.call(id)),
  });
  const toError = issueAt(dial.error, "to");
  return (
    <FormDialog
      title="Place a call"
      description="This rings a real phone."
      submitLabel="Call"
      status={{ isPending: dial.isPending || dial.isSuccess, error: toError ? null : dial.error }}
      onSubmit={() => dial.mutate()}
      onClose={onClose}
    >
      <PhoneNumberField label="To" error={toError} value={to} onValueChange={setTo} />
      <CallerFields of={cursorOn(caller, setCaller)} numbers={numbers} />
      <SeedField of={cursorOn(userdata, setUserdata)} label="Userdata" keys={[]} />
    </FormDialog>
  );
}
