import { chosenWorkspace } from "./chosen-workspace.ts";

/** `fetch` as the signed-in person, in this tab's workspace. The server takes the cookie only with this header. */
export async function send(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const headers = new Headers(init?.headers);
  if (!headers.has("Patchbay-Workspace")) headers.set("Patchbay-Workspace", chosenWorkspace() ?? "none");
  try {
    return await fetch(url, { ...init, headers });
  } catch (error) {
    if (init?.signal?.aborted) throw error;
    throw new Error("The server cannot be reached.", { cause: error });
  }
}
