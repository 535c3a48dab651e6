import { ANONYMOUS_KEY, loadsContactRecord } from "@patchbay/definitions";
import { skipToken, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { describeMemory, type Memory } from "../agents/describe-memory.ts";
import { api } from "../api/api.ts";
import { codeOf } from "../api/errors.ts";
import { Editable } from "../drafts/editable.tsx";
import type { Cursor } from "../forms/cursor.ts";
import { useSettled } from "../forms/use-settled.ts";
import { Button } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

/** What the draft's next call with this person will know of them. */
export function NextCall({
  memory,
  contactKey,
}: {
  memory: Cursor<Memory>;
  contactKey: string | undefined;
}): ReactNode {
  const key = useSettled(contactKey);
  const isKnown = key !== undefined && !ANONYMOUS_KEY.test(key);
  const contact = useQuery(
    api.contacts.get.queryOptions(isKnown ? { contact_key: key } : skipToken, { gcTime: 0 }),
  );

  if (!describeMemory(memory.value)) {
    const remember = (): void =>
      memory.set({ ...memory.value, context: "summary", initialize_userdata: true });
    return (
      <Notice tone="warning">
        This agent forgets its callers: the next call will know nothing of earlier ones.
        <Editable>
          <Button size="sm" className="mt-2 w-fit" onClick={remember}>
            Remember callers
          </Button>
        </Editable>
      </Notice>
    );
  }
  if (!isKnown)
    return <Notice>A caller with no contact key is anonymous, and no later call will know them.</Notice>;
  if (codeOf(contact.error) === "NOT_FOUND")
    return <Notice>This person is new. What their first call learns is kept for the next.</Notice>;
  const keys = contact.data && Object.keys(contact.data.userdata);
  const known = describeMemory(memory.value, keys);
  const example = loadsContactRecord({ conversation: memory.value }) && keys?.[0];
  return (
    <Notice>
      This person's next call will know {known ?? "nothing, since their record is empty"}.
      {example &&
        ` Tools can read the record. The model sees only the keys that the prompt names, as in {{userdata.${example}}}.`}
    </Notice>
  );
}
