import { useState, type ReactNode } from "react";

const AT_FIRST = 50;

/** The start of a list that may be too long to draw quickly, and a button for more of it while any is left. */
export function useShowMore<Item>(items: Item[]): { shown: Item[]; showMore: ReactNode } {
  const [count, setCount] = useState(AT_FIRST);
  return {
    shown: items.slice(0, count),
    showMore: items.length > count && (
      <button type="button" className="link" onClick={() => setCount(count * 4)}>
        Show more ({items.length - count} left)
      </button>
    ),
  };
}
