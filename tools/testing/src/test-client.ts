export interface TestRequestOptions {
  /** Another API key, or `null` for none. */
  key?: string | null;
  headers?: Record<string, string>;
}

// oxlint-disable-next-line typescript/no-explicit-any -- a test reads an answer as freely as any client does
type Body = any;

export interface TestResponse {
  status: number;
  headers: Headers;
  text: string;
  /** Null unless the answer is JSON. */
  body: Body;
}

export interface TestClient {
  /** A string `body` is sent as it is, any other as JSON. */
  request(method: string, path: string, body?: unknown, options?: TestRequestOptions): Promise<TestResponse>;
  /** The body of an answer that must be a 200. */
  ok(method: string, path: string, body?: unknown, options?: TestRequestOptions): Promise<Body>;
}

/** `url` is asked for each request, since a restart changes it. */
export function createTestClient(url: () => string, key: string): TestClient {
  const request: TestClient["request"] = async (method, path, body, { key: bearer = key, headers } = {}) => {
    const response = await fetch(url() + path, {
      method,
      headers: {
        ...(bearer !== null && { authorization: `Bearer ${bearer}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : null,
    };
  };

  return {
    request,
    async ok(method, path, body, options) {
      const response = await request(method, path, body, options);
      if (response.status !== 200) throw new Error(`${method} ${path}: ${response.status} ${response.text}`);
      return response.body;
    },
  };
}
