interface Node<Entry> {
  /** What leads here from the parent. */
  edge: string;
  entry: Entry | undefined;
  children: Map<number, Node<Entry>> | undefined;
}

export interface Match<Entry> {
  entry: Entry;
  start: number;
  end: number;
}

const FILTER_SIZE = 4096;
/** Ordinary text costs about one comparison for each character. */
const MAX_COMPARISONS_PER_CHARACTER = 64;

/**
 * Finds any of many texts in another: a radix tree behind a filter that skips most positions. Adding costs the
 * length of what is added, and a search the length of what is searched, however many texts there are.
 */
export class TextIndex<Entry> {
  readonly #root: Node<Entry> = { edge: "", entry: undefined, children: undefined };
  /** For a few characters, one bit for each offset at which an indexed text has them. */
  readonly #filter = new Uint8Array(FILTER_SIZE);
  readonly #shortest: number;
  readonly #stride: number;

  /** No text that is added may be shorter than `shortest`. The longer it is, the more a search skips. */
  constructor(shortest: 1 | 8) {
    this.#shortest = shortest;
    this.#stride = shortest === 1 ? 1 : shortest - 2;
  }

  /** `choose` gets the entry that the text has already, if any, and returns the one to keep. */
  add(text: string, choose: (known: Entry | undefined) => Entry): void {
    for (let offset = 0; offset < this.#stride; offset++)
      this.#filter[this.#slot(text, offset)]! |= 1 << offset;
    let node = this.#root;
    for (let at = 0; at < text.length;) {
      const children = (node.children ??= new Map<number, Node<Entry>>());
      const first = text.charCodeAt(at);
      let child = children.get(first);
      const shared = child ? sharedLength(child.edge, text, at) : text.length - at;
      if (!child || shared < child.edge.length) {
        const parent: Node<Entry> = {
          edge: text.slice(at, at + shared),
          entry: undefined,
          children: undefined,
        };
        if (child) {
          child.edge = child.edge.slice(shared);
          parent.children = new Map<number, Node<Entry>>().set(child.edge.charCodeAt(0), child);
        }
        children.set(first, (child = parent));
      }
      node = child;
      at += shared;
    }
    node.entry = choose(node.entry);
  }

  /**
   * The longest accepted match at each place, from left to right. A text that is built to nearly match over and
   * over would cost the product of two lengths, so the rest of such a text counts as a match of `whenTooCostly`.
   */
  search(text: string, accepts: (match: Match<Entry>) => boolean, whenTooCostly: Entry): Match<Entry>[] {
    const matches: Match<Entry>[] = [];
    let budget = text.length * MAX_COMPARISONS_PER_CHARACTER;
    let free = 0;
    const stride = this.#stride;
    for (let probe = -1; (probe = this.#nextProbe(text, probe + stride)) !== -1;) {
      const offsets = this.#filter[this.#slot(text, probe)]!;
      for (let start = Math.max(free, probe - stride + 1); start <= probe; start++) {
        if (start < free || (offsets & (1 << (probe - start))) === 0) continue;
        if (budget < 0) return [...matches, { entry: whenTooCostly, start, end: text.length }];
        let longest: Match<Entry> | undefined;
        let end = start;
        for (let node = this.#root.children?.get(text.charCodeAt(start)); node;) {
          const shared = sharedLength(node.edge, text, end);
          end += shared;
          if (shared < node.edge.length) break;
          const match = node.entry && { entry: node.entry, start, end };
          if (match && accepts(match)) longest = match;
          node = end < text.length ? node.children?.get(text.charCodeAt(end)) : undefined;
        }
        budget -= end - start;
        if (!longest) continue;
        matches.push(longest);
        free = longest.end;
      }
    }
    return matches;
  }

  #nextProbe(text: string, from: number): number {
    const last = text.length - 1 - (this.#shortest - this.#stride);
    for (let probe = from; probe <= last; probe += this.#stride)
      if (this.#filter[this.#slot(text, probe)] !== 0) return probe;
    return -1;
  }

  #slot(text: string, at: number): number {
    const first = text.charCodeAt(at);
    if (this.#shortest === 1) return first & (FILTER_SIZE - 1);
    return (first * 1201 + text.charCodeAt(at + 1) * 67 + text.charCodeAt(at + 2)) & (FILTER_SIZE - 1);
  }
}

function sharedLength(edge: string, text: string, at: number): number {
  const most = Math.min(edge.length, text.length - at);
  let length = 0;
  while (length < most && edge.charCodeAt(length) === text.charCodeAt(at + length)) length++;
  return length;
}
