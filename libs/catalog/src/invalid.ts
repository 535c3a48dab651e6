import { MAX_ISSUES, PatchbayError, type Finding } from "@patchbay/definitions";

/** A 400 whose message has the first issue, for clients that show nothing else. */
export function invalid(what: string, issues: Finding[]): PatchbayError {
  const [first] = issues;
  const detail = first ? ` ${first.path && `${first.path}: `}${first.message}` : "";
  const atLeast = issues.length === MAX_ISSUES ? "at least " : "";
  const more = issues.length > 1 ? ` (and ${atLeast}${issues.length - 1} more)` : "";
  return new PatchbayError("BAD_REQUEST", `${what}${detail}${more}`, issues);
}
