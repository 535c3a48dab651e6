/** `randomUUID` is missing where the console is served without TLS. */
export const randomId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");
