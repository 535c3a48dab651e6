import { getMember, setMember, type JsonObject, type JsonValue } from "./json-value.ts";

/** An object whose snapshots never change. Writes with no snapshot between them share one copy. */
export class CopyOnWriteObject {
  #members: JsonObject = {};
  #isShared = false;

  snapshot(): JsonObject {
    this.#isShared = true;
    return this.#members;
  }

  get(key: string): JsonValue | undefined {
    return getMember(this.#members, key);
  }

  /** `undefined` removes the key. */
  set(key: string, value: JsonValue | undefined): void {
    if (this.#isShared) this.#members = { ...this.#members };
    this.#isShared = false;
    if (value === undefined) delete this.#members[key];
    else setMember(this.#members, key, value);
  }
}
