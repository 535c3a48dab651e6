/** What accounts need of a browser's request, and of its answer. */
export interface Visit {
  cookie: string | undefined;
  /** The network address that it came from. */
  address: string;
  setCookie(line: string): void;
}

export function headersOf({ cookie }: Pick<Visit, "cookie">): Headers {
  return new Headers(cookie === undefined ? {} : { cookie });
}

/** Passes the cookies of one of better-auth's answers on to the browser. */
export function keepCookies<Response>(
  visit: Visit,
  answer: { headers: Headers; response: Response },
): Response {
  for (const line of answer.headers.getSetCookie()) visit.setCookie(line);
  return answer.response;
}
