import { client } from "../api/api.ts";
import { codeOf } from "../api/errors.ts";
import { listAll } from "../api/list-all.ts";
import { listEarlierRuns } from "../calls/earlier-runs.ts";
import { saveFile } from "../lib/save-file.ts";

/** Saves all that is kept about a person as one JSON file: the record, its history and each call in full. */
export async function exportContact(contact_key: string): Promise<void> {
  // Someone whose calls never connected has no record.
  const contact = await client.contacts.get.query({ contact_key }).catch((error: unknown) => {
    if (codeOf(error) === "NOT_FOUND") return null;
    throw error;
  });
  const history = contact
    ? await listAll((page) => client.contacts.listHistory.query({ contact_key, ...page }))
    : [];
  const calls = [];
  // One at a time, so that live calls are served in between.
  for (const { id } of await listAll((page) => client.calls.list.query({ contact_key, ...page }))) {
    const call = await client.calls.get.query({ id });
    calls.push({ ...call, runs: [...(await listEarlierRuns(call)), ...call.runs], runs_cursor: null });
  }
  saveFile(
    `${contact?.id ?? "contact"}.json`,
    new Blob([JSON.stringify({ contact, history, calls }, null, 2)], { type: "application/json" }),
  );
}
