import { EVENT_TYPES, type EventType, type Webhook } from "@patchbay/definitions";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { client } from "../api/api.ts";
import { issueAt } from "../api/errors.ts";
import { CheckboxGroup } from "../ui/checkbox-group.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { ShownOnceDialog } from "../ui/shown-once-dialog.tsx";
import { EVENT_LABELS } from "./event-labels.ts";

export function WebhookDialog({ webhook, onClose }: { webhook?: Webhook; onClose: () => void }): ReactNode {
  const [url, setUrl] = useState(webhook?.url ?? "");
  const [events, setEvents] = useState<EventType[]>(webhook?.events ?? [...EVENT_TYPES]);
  const [opened] = useState({ url, events });
  const save = useMutation({
    meta: { showsError: true },
    gcTime: 0,
    async mutationFn() {
      if (!webhook) return client.webhooks.create.mutate({ url, events });
      // Only what was edited, so that another person's change to the rest stands.
      await client.webhooks.update.mutate({
        id: webhook.id,
        ...(url !== opened.url && { url }),
        ...(events !== opened.events && { events }),
      });
      onClose();
      return null;
    },
  });
  if (save.data) {
    return (
      <ShownOnceDialog
        title="Save the signing secret"
        description="It is shown only now. Your server verifies each event with it."
        copyLabel="Copy the secret"
        text={save.data.secret}
        onClose={onClose}
      />
    );
  }
  const urlError = issueAt(save.error, "url");
  return (
    <FormDialog
      title={webhook ? "Edit webhook" : "New webhook"}
      submitLabel={webhook ? "Save" : "Create"}
      status={{ isPending: save.isPending, error: urlError ? null : save.error }}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <Field
        label="URL"
        error={urlError}
        warning={url.startsWith("http:") && "Events hold people's userdata, and http does not encrypt them."}
      >
        <Input
          mono
          required
          placeholder="https://example.com/patchbay"
          value={url}
          onValueChange={(text) => setUrl(text.trim())}
        />
      </Field>
      <CheckboxGroup
        label="Events"
        options={EVENT_TYPES}
        labelOf={(type) => (
          <span className="flex w-80 max-w-[60vw] flex-wrap items-baseline justify-between gap-x-2">
            {EVENT_LABELS[type]} <code className="text-xs text-muted">{type}</code>
          </span>
        )}
        value={events}
        onValueChange={setEvents}
      />
    </FormDialog>
  );
}
