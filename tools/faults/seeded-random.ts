import { hash } from "node:crypto";

/** An integer below `bound` that depends only on the seed and on `label`, and so not on how the load is scheduled. */
export function seededRandom(seed: string): (label: string, bound: number) => number {
  return (label, bound) => hash("sha256", `${seed} ${label}`, "buffer").readUInt32BE() % bound;
}
