import { chosenWorkspace } from "./chosen-workspace.ts";
import { beginAction } from "./unanswered-actions.ts";

/** These say nothing of an earlier try: the request was turned away first, or a proxy answered for the server. */
const NO_ANSWERS = [401, 429, 502, 503, 504];
/** A repeat of these adds nothing, while their first answer would be untrue if someone has changed things since. */
const SETS_A_STATE = /\.(publish|rollback|updatePin|pause|resume|put|connect|accept)$/;

/**
 * `fetch` as the signed-in person, in this tab's workspace. The server takes the cookie only with this header.
 * A request with an `Idempotency-Key` is an action, which is safe to send again after a lost answer.
 */
export async function send(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  const workspace = headers.get("Patchbay-Workspace") ?? chosenWorkspace() ?? "none";
  headers.set("Patchbay-Workspace", workspace);
  const [path, newKey] = [url as string, headers.get("Idempotency-Key")];
  // The subject of `/trpc/batches.pause` is its router.
  const action =
    newKey && beginAction(path.replace(/\..*/, ""), `${workspace}${path}${init?.body as string}`, newKey);
  if (action && !SETS_A_STATE.test(path)) headers.set("Idempotency-Key", action.key);
  try {
    const response = await fetch(url, { ...init, headers });
    if (action && !NO_ANSWERS.includes(response.status)) await response.clone().blob().then(action.answered);
    return response;
  } catch (error) {
    if (init?.signal?.aborted) throw error;
    const doubt = action ? " This may have been done all the same. Trying it again unchanged is safe." : "";
    throw new Error(`The server cannot be reached.${doubt}`, { cause: error });
  }
}
