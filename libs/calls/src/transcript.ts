import type { Item, ItemOf, NewItem } from "@patchbay/definitions";
import { createId, sharedNow } from "@patchbay/persistence";

export function createItem<New extends NewItem>(newItem: New): Item & New {
  return { id: createId("item"), ...newItem, created_at: new Date(sharedNow()).toISOString() } as Item & New;
}

/** A call's items as far as this server knows them. */
export class Transcript {
  /** False when the database may have items that are not here. */
  isComplete: boolean;
  /** Roughly, for the cache's accounting. */
  bytes = 0;
  #items: Item[] = [];
  #unsaved: Item[] = [];

  constructor(isComplete: boolean) {
    this.isComplete = isComplete;
  }

  get items(): readonly Item[] {
    return this.#items;
  }

  add<New extends NewItem>(newItem: New): Item & New {
    const item = createItem(newItem);
    this.#items.push(item);
    this.#unsaved.push(item);
    this.bytes += sizeOf(item);
    return item;
  }

  findLine(label: string): ItemOf<"message"> | undefined {
    return this.#items.findLast(
      (item): item is ItemOf<"message"> => item.type === "message" && item.label === label,
    );
  }

  /** Keeps only the start of a line, which is all that the person heard. */
  cutLine(line: ItemOf<"message">, characters: number): void {
    const cut = { ...line, text: line.text.slice(0, characters), interrupted: true as const };
    this.#items = this.#items.map((item) => (item.id === line.id ? cut : item));
    this.#unsaved = [...this.#unsaved.filter(({ id }) => id !== line.id), cut];
  }

  absorb(stored: Item[]): void {
    // Being cut is the one change to an item, so of two copies the cut one is the newer.
    const cutHere = this.#items.filter((item) => "interrupted" in item);
    const byId = new Map([...this.#items, ...stored, ...cutHere].map((item) => [item.id, item]));
    this.#items = [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    this.bytes = this.#items.reduce((bytes, item) => bytes + sizeOf(item), 0);
  }

  unsaved(): Item[] {
    return [...this.#unsaved];
  }

  markSaved(items: Item[]): void {
    if (items.length === 0) return;
    const saved = new Set(items);
    this.#unsaved = this.#unsaved.filter((item) => !saved.has(item));
  }
}

function sizeOf(item: Item): number {
  return 300 + ("text" in item ? item.text.length : 0);
}
