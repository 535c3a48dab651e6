import { randomBytes } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { LRUCache } from "lru-cache";

const FOLDER = fileURLToPath(new URL("../dist/console", import.meta.url));
const API_PATH = /^(v1|trpc)(\/|$)/;
const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".woff2": "font/woff2",
};

interface Site {
  /** Only these names are ever read, so no path in a request can lead elsewhere. */
  assets: Set<string>;
  scriptHashes: Map<string, string[]>;
}

/** Serves the console's static export at every address that no other route has. */
export function serveConsole(app: FastifyInstance): void {
  let site: Promise<Site> | undefined;
  app.get<{ Params: { "*": string } }>("/*", async (request, reply) => {
    const path = request.params["*"].replace(/\/$/, "");
    if (API_PATH.test(path)) return reply.callNotFound();
    const { assets, scriptHashes } = await (site ??= readSite());
    reply.header("x-content-type-options", "nosniff");
    if (assets.has(path)) return sendAsset(request, reply, path);

    const wanted = `${path || "index"}.html`;
    const page = scriptHashes.has(wanted) ? wanted : "404.html";
    const hashes = scriptHashes.get(page);
    if (!hashes || (page !== wanted && !request.headers.accept?.includes("text/html")))
      return reply.callNotFound();
    return sendPage(reply.code(page === wanted ? 200 : 404), page, hashes);
  });
}

async function readSite(): Promise<Site> {
  const files = (await readdir(FOLDER, { recursive: true })).map((file) => file.replaceAll(sep, "/"));
  const hashes = JSON.parse(await readFile(join(FOLDER, "script-hashes.json"), "utf8")) as Record<
    string,
    string[]
  >;
  return {
    assets: new Set(files.filter((file) => extname(file) in CONTENT_TYPES)),
    scriptHashes: new Map(Object.entries(hashes)),
  };
}

const compressed = new LRUCache<string, Buffer>({
  max: 500,
  fetchMethod: async (file) => promisify(gzip)(await readFile(join(FOLDER, file))),
});

async function sendAsset(request: FastifyRequest, reply: FastifyReply, file: string): Promise<Buffer> {
  reply.headers({
    "content-type": CONTENT_TYPES[extname(file)],
    // These have a digest in their name.
    "cache-control": file.startsWith("_next/static/") ? "public, max-age=31536000, immutable" : "no-cache",
    vary: "accept-encoding",
  });
  if (!request.headers["accept-encoding"]?.includes("gzip")) return readFile(join(FOLDER, file));
  const body = await compressed.forceFetch(file);
  reply.header("content-encoding", "gzip");
  return body;
}

/** Inline scripts are known at the build, by their hashes. Style elements are made later, so they get a nonce. */
async function sendPage(reply: FastifyReply, page: string, scriptHashes: string[]): Promise<string> {
  const html = await readFile(join(FOLDER, page), "utf8");
  const nonce = randomBytes(16).toString("base64");
  const policy = [
    "default-src 'none'",
    `script-src 'self' ${scriptHashes.map((hash) => `'${hash}'`).join(" ")}`,
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  reply.headers({
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": policy.join("; "),
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
  });
  return html.replace("</head>", `<meta name="style-nonce" nonce="${nonce}"></head>`);
}
