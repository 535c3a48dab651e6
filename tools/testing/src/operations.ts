/** Shorthands for the trees that tests write. Loosely typed, since tests also write wrong ones. */
type Fields = Record<string, unknown>;

export function get(url: string, config: Fields = {}, rest: Fields = {}): Fields {
  return { kind: "http", config: { method: "GET", url, ...config }, ...rest };
}

export function post(url: string, config: Fields = {}, rest: Fields = {}): Fields {
  return get(url, { method: "POST", ...config }, rest);
}

export function say(text: string): Fields {
  return { kind: "say", config: { text } };
}

export function set(key: string, value: unknown, store = "userdata"): Fields {
  return { kind: "set_variable", config: { key, value, store } };
}

export function publish(path: string, store = "tooldata", field: Fields = {}): Fields {
  return { publish_fields: [{ path, store, ...field }] };
}

export function code(source_ts: string, rest: Fields = {}): Fields {
  return { kind: "code", config: { source_ts }, ...rest };
}

/** The lines that a run said. */
export function said(run: { outputs: { kind: string; text?: string }[] }): (string | undefined)[] {
  return run.outputs.filter(({ kind }) => kind === "say").map(({ text }) => text);
}
