export interface Saved<Value> {
  value: Value;
  revision: number;
}

/** Work that the server does not have yet. */
export interface Unsaved<Value> {
  value: Value;
  base: Saved<Value>;
  json?: string;
}

export interface DraftShelf<Value> {
  read(): Unsaved<Value> | undefined;
  /** Returns whether it was kept. */
  keep(unsaved: Unsaved<Value> | undefined): boolean;
}

/** The tab's own copy comes first, so two tabs never swap their work. The shared copy outlives the tab. */
export function browserShelf<Value>(key: string): DraftShelf<Value> {
  let own: string | null = null;
  return {
    read() {
      own = sessionStorage.getItem(key) ?? localStorage.getItem(key);
      return own === null ? undefined : (JSON.parse(own) as Unsaved<Value>);
    },
    keep(unsaved) {
      if (!unsaved) {
        sessionStorage.removeItem(key);
        if (localStorage.getItem(key) === own) localStorage.removeItem(key);
        return true;
      }
      try {
        own = JSON.stringify(unsaved);
        for (const storage of [sessionStorage, localStorage]) storage.setItem(key, own);
        return true;
      } catch {
        return false;
      }
    },
  };
}
