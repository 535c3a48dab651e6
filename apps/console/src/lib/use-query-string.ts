import { useSearchParams } from "next/navigation";

type Changes = Record<string, string | undefined>;

/** The page's query string, where ids and filters live so that a reload keeps them. An empty value is removed. */
export function useQueryString(): [Changes, (changes: Changes) => void] {
  return [Object.fromEntries(useSearchParams()), change];
}

function change(changes: Changes): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, "", url);
}
