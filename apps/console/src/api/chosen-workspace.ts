const STORAGE_KEY = "patchbay.workspace";

/** Each tab keeps its own choice, so a switch in one never redirects another's writes. A new tab takes the last. */
export function chosenWorkspace(): string | undefined {
  return sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY) ?? undefined;
}

export function chooseWorkspace(id: string): void {
  sessionStorage.setItem(STORAGE_KEY, id);
  localStorage.setItem(STORAGE_KEY, id);
}

/** Loads the console afresh, so that nothing of one workspace or person stays in memory for the next. */
export function enterWorkspace(id: string): void {
  chooseWorkspace(id);
  location.assign("/");
}
