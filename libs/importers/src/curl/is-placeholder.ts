import { toIdentifier } from "../imported-tool.ts";

const MARKS = [
  // Brackets of any kind, as in <token>, {{key}} and [redacted:KEY].
  /<[^<>]*>|\{[^{}]*\}|^\[.*\]$|^\(.*\)$/,
  // A variable or a command that no shell expanded, since it was in single quotes.
  /\$(?:env:)?[A-Z_][A-Z_]{2,}\d*(?![a-z\d])|\$\(|^`.*`$|%[A-Z_]{3,}%/,
  // A value that was blanked out, wholly or in part.
  /[•●∙·…█]|\*{3}|\.{3}|x{5}|X{5}|#{4}|(?:^|[\W_])[xX]{3,}$|^[\W_]*$/,
  /(?:^|[\W_])(?:your|YOUR|Your)(?:[\W_]|[A-Z][a-z])|(?:^|[\W_])(?:here|HERE|redacted|REDACTED)$/,
];
const CREDENTIAL_WORD =
  /^(token|key|apikey|secret|password|passwd|pass|pwd|jwt|pat|sid|user|username|credentials?)$/;
const FILLER_WORD =
  /^(my|your|the|an?|some|api|access|auth|oauth|bearer|basic|client|app|account|personal|private|refresh|session|id|value|name|insert|enter|paste|put|replace|change|changeme|me|with|this|goes|todo|placeholder|example|sample|dummy|hidden|removed|string|null|undefined)$/;

/** Whether a credential's text only says what belongs there. A wrong yes costs little: the secret is asked for. */
export function isPlaceholder(text: string): boolean {
  if (MARKS.some((mark) => mark.test(text))) return true;
  const words = toIdentifier(text).split("_");
  if (words.every((word) => CREDENTIAL_WORD.test(word) || FILLER_WORD.test(word))) return true;
  // A name, such as SHOP_ADMIN_TOKEN or $shop_token.
  return /^(?:[A-Z_-]+|[$:@][A-Za-z_]+)\d?$/.test(text) && words.some((word) => CREDENTIAL_WORD.test(word));
}
