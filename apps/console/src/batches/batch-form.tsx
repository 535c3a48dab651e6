import { MAX_UPLOAD_BYTES, pacingSchema, type Batch, type PhoneNumber } from "@patchbay/definitions";
import { skipToken, useMutation, useQuery } from "@tanstack/react-query";
import { FileUp, PhoneOutgoing } from "lucide-react";
import { useRouter } from "next/navigation";
import { useRef, type ReactNode } from "react";
import { upload } from "../api/upload.ts";
import { useIdempotentSend } from "../api/use-idempotent-send.ts";
import { cursorOn } from "../forms/cursor.ts";
import { FindingsContext, schemaErrors } from "../forms/findings.ts";
import { Row } from "../forms/layout.tsx";
import { clearPageMemory, usePageMemory } from "../forms/use-page-memory.ts";
import { countOf } from "../lib/format.ts";
import { randomId } from "../lib/random-id.ts";
import { routes } from "../lib/routes.ts";
import { CallerFields, callerOf } from "../phone/caller-fields.tsx";
import { PublicUrlNotice } from "../phone/public-url-notice.tsx";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/field.tsx";
import { Input } from "../ui/input.tsx";
import { Notice } from "../ui/notice.tsx";
import { Section } from "../ui/page.tsx";
import { Loading } from "../ui/query-view.tsx";
import { Switch } from "../ui/switch.tsx";
import { ListPreview, type Preview } from "./list-preview.tsx";
import { PacingFields } from "./pacing-fields.tsx";

const COLUMN = "flex flex-col gap-4";

interface List {
  name: string;
  csv: string;
  id: string;
}

/** Read once, so that what is dialled is what was previewed, whatever becomes of the file. */
async function readList(file: File): Promise<List> {
  if (file.size > MAX_UPLOAD_BYTES)
    throw new Error(`${file.name} is over the limit of ${MAX_UPLOAD_BYTES / 2 ** 20} MiB.`);
  return {
    name: file.name,
    csv: await file.text(),
    id: randomId(),
  };
}

export function BatchForm({ numbers }: { numbers: PhoneNumber[] }): ReactNode {
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  const [name, setName] = usePageMemory("batch.name", "");
  const [country, setCountry] = usePageMemory("batch.country", "");
  const [allowRepeats, setAllowRepeats] = usePageMemory("batch.repeats", false);
  const [caller, setCaller] = usePageMemory("batch.caller", callerOf(numbers[0]));
  const [pacing, setPacing] = usePageMemory("batch.pacing", pacingSchema.parse({}));
  const [list, setList] = usePageMemory<List | undefined>("batch.list", undefined);
  const reading = useMutation({
    mutationFn: readList,
    onSettled: (read) => setList(read),
    gcTime: 0,
    meta: { showsError: true, keepsCache: true },
  });
  const source = {
    csv: list?.csv,
    default_country: country.length === 2 ? country : undefined,
    allow_repeats: allowRepeats,
  };
  const preview = useQuery({
    queryKey: ["batch-preview", list?.id, source.default_country, allowRepeats],
    queryFn: list
      ? ({ signal }) => upload<Preview>("/v1/calls/batches/preview", source, { signal })
      : skipToken,
    staleTime: "static",
    gcTime: 0,
  });
  const fileName = list?.name.replace(/\.\w+$/, "").slice(0, 128);
  const sendOnce = useIdempotentSend("Batches");
  const create = useMutation({
    meta: { showsError: true },
    mutationFn: (listId: string) =>
      sendOnce(listId, (key) =>
        upload<Batch>(
          "/v1/calls/batches",
          { name: name || fileName, ...caller, ...source, ...pacing },
          { headers: { "Idempotency-Key": key } },
        ),
      ),
    onSuccess({ id }) {
      clearPageMemory("batch.");
      router.push(routes.batch(id));
    },
  });
  const errors = schemaErrors(pacingSchema, pacing);
  const listError = reading.error ?? preview.error;
  const total = preview.data?.problems.length === 0 ? preview.data.total : 0;

  return (
    <form
      className="mx-auto flex w-full max-w-2xl flex-col gap-7"
      onSubmit={(event) => {
        event.preventDefault();
        if (list) create.mutate(list.id);
      }}
      // Enter in a field must not start calling people.
      onKeyDown={(event) =>
        event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()
      }
    >
      <PublicUrlNotice who="Twilio" />
      <Section
        title="Whom to call"
        description="A CSV file in UTF-8 with a column named phone. Its other columns become userdata."
      >
        <div className={COLUMN}>
          <Row>
            <div role="group" aria-label="List" className="flex min-w-0 flex-col gap-1.5">
              <span className="text-xs font-medium">List</span>
              <Button
                icon={FileUp}
                busy={reading.isPending}
                className="justify-start"
                onClick={() => picker.current?.click()}
              >
                <span className="truncate">{list?.name ?? "Choose a CSV file"}</span>
              </Button>
              <input
                ref={picker}
                hidden
                type="file"
                accept=".csv,.tsv,.txt"
                onChange={({ target }) => {
                  if (target.files?.[0]) reading.mutate(target.files[0]);
                  // Otherwise the same file, corrected, would be no change.
                  target.value = "";
                }}
              />
            </div>
            <Field label="Default country" hint="For numbers with no country code.">
              <Input
                maxLength={2}
                pattern="[A-Z]{2}"
                placeholder="Two letters, such as GB"
                value={country}
                onValueChange={(text) => setCountry(text.toUpperCase())}
              />
            </Field>
          </Row>
          <Switch
            label="Allow repeats"
            hint="For people who share a number, such as a family. It is called once for each row."
            checked={allowRepeats}
            onCheckedChange={setAllowRepeats}
          />
          {listError && <Notice tone="danger">{listError.message}</Notice>}
          {preview.isLoading && <Loading />}
          {preview.data && <ListPreview preview={preview.data} />}
        </div>
      </Section>
      <Section title="Who calls">
        <div className={COLUMN}>
          <CallerFields of={cursorOn(caller, setCaller)} numbers={numbers} />
        </div>
      </Section>
      <Section title="When">
        <div className={COLUMN}>
          <FindingsContext value={{ errors, warnings: [] }}>
            <PacingFields of={cursorOn(pacing, setPacing)} />
          </FindingsContext>
        </div>
      </Section>
      {create.error && <Notice tone="danger">{create.error.message}</Notice>}
      <div className="flex flex-wrap items-end gap-3 border-t pt-5">
        <Field label="Name of the batch" className="min-w-44 flex-1">
          <Input maxLength={128} placeholder={fileName} value={name} onValueChange={setName} />
        </Field>
        <Button
          type="submit"
          variant="primary"
          icon={PhoneOutgoing}
          disabled={total === 0 || errors.length > 0}
          busy={create.isPending || create.isSuccess}
        >
          {total > 0 ? `Call ${countOf(total, "recipient")}` : "Start calling"}
        </Button>
      </div>
    </form>
  );
}
