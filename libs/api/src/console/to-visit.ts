import type { Visit } from "@patchbay/accounts";
import { PatchbayError } from "@patchbay/definitions";
import type { RequestContext } from "../context.ts";

/**
 * The only way to a request's cookie. Another site can make a browser send that, but not with a header of its
 * choosing: that takes a preflight which allows credentials, and none here does. What the browser says of the
 * request's origin is a second lock.
 */
export function toVisit({ browser, services }: RequestContext): Visit & { workspaceId: string } {
  const workspaceId = browser?.request.headers["patchbay-workspace"];
  if (!browser || typeof workspaceId !== "string") {
    throw new PatchbayError("FORBIDDEN", "Only the console can use a session. A program uses an API key.");
  }
  const { cookie, host, origin, "sec-fetch-site": site } = browser.request.headers;
  const ownHosts = [host, URL.parse(services.accounts.publicUrl ?? "")?.host];
  // Browsers send Sec-Fetch-Site only over HTTPS and to loopback.
  const isOwn = site ? site === "same-origin" : !origin || ownHosts.includes(URL.parse(origin)?.host ?? "");
  if (!isOwn) throw new PatchbayError("FORBIDDEN", "A session cannot be used from another site.");
  return {
    workspaceId,
    cookie,
    address: browser.request.ip,
    setCookie: (line) => browser.answerHeaders.append("set-cookie", line),
  };
}
