import { NotFoundError, Patchbay } from "@patchbay/sdk";

const patchbay = new Patchbay();

for await (const call of patchbay.calls.list({ status: "ended" })) {
  console.log(call.contact_key, call.close_reason);
}

try {
  await patchbay.contacts.get("nobody", { signal: AbortSignal.timeout(30_000) });
} catch (error) {
  if (!(error instanceof NotFoundError)) throw error;
  console.log(error.status, error.code);
}
