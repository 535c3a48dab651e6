import type { VersionedKind } from "@patchbay/persistence";

const NAMES = { tool: { space: "_", maxLength: 64 }, agent: { space: " ", maxLength: 128 } };

/** `book_copy`, then `book_copy_2`, also for a copy of a copy. */
export function nameCopy(kind: VersionedKind, name: string, count: number): string {
  const { space, maxLength } = NAMES[kind];
  const suffix = count === 1 ? `${space}copy` : `${space}copy${space}${count}`;
  const stem = name.replace(/(?<=.)[_ ]copy(?:[_ ]\d+)?$/, "").slice(0, maxLength - suffix.length);
  // The cut may have halved a character.
  return stem.replace(/\p{Surrogate}$/u, "") + suffix;
}
