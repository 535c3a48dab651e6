import net, { isIP, type Socket } from "node:net";
import { createSecureContext } from "node:tls";
import { buildConnector } from "undici";
import { connectToFirst } from "./connect-to-first.ts";
import { createResolver, type Resolve } from "./create-resolver.ts";
import { createEgressPolicy, type EgressPolicy } from "./egress-policy.ts";
import { NetworkError } from "./network-error.ts";

export interface DialerOptions {
  /** The text of `PATCHBAY_EGRESS_ALLOW`. A bad entry throws. */
  allow?: string | undefined;
  /** Host names that are dialled at exactly this address and port, with no lookup and no vetting. */
  aliases?: Record<string, { address: string; port: number }>;
  resolve?: Resolve;
  /** Starts a TCP connection to a vetted address. The socket then emits `connect` or `error`. */
  connect?: (address: string, port: number) => Socket;
  /** PEM certificates to trust instead of Node's. */
  ca?: string;
}

const CONNECT_TIMEOUT_MS = 30_000;
const PLAIN_WORDS: Record<string, string> = {
  ECONNREFUSED: "connection refused",
  ERR_TLS_CERT_ALTNAME_INVALID: "its TLS certificate does not match its name",
  ERR_SSL_WRONG_VERSION_NUMBER: "it does not speak TLS on this port",
};

/** The only place that opens sockets: it looks a host up, vets every address and dials a vetted one. */
export class Dialer {
  readonly #options: DialerOptions;
  readonly #permits: EgressPolicy;
  readonly #resolve: Resolve;
  readonly #startTls: ReturnType<typeof buildConnector>;
  readonly #sockets = new Set<Socket>();
  #closed = false;

  constructor(options: DialerOptions) {
    this.#options = options;
    this.#permits = createEgressPolicy(options.allow ?? "");
    this.#resolve = options.resolve ?? createResolver();
    this.#startTls = buildConnector({
      secureContext: createSecureContext({ ca: options.ca }),
      timeout: CONNECT_TIMEOUT_MS,
    });
  }

  /** A connection that is ready for a request. Rejects with a `NetworkError`. */
  async dial(origin: URL): Promise<Socket> {
    const secure = origin.protocol === "https:";
    const host = origin.hostname.replace(/^\[|\]$/g, "");
    const { addresses, port } = await this.#vet(host, Number(origin.port || (secure ? 443 : 80)));
    try {
      const socket = await connectToFirst(addresses, (address) => this.#open(address, port));
      return secure ? await this.#secure(socket, host) : socket;
    } catch (error) {
      throw new NetworkError("unreachable", `could not connect to '${origin.host}': ${describe(error)}`);
    }
  }

  close(): void {
    this.#closed = true;
    for (const socket of this.#sockets) socket.destroy(shuttingDown());
  }

  async #vet(host: string, port: number): Promise<{ addresses: string[]; port: number }> {
    const { aliases = {} } = this.#options;
    const alias = Object.hasOwn(aliases, host) ? aliases[host] : undefined;
    if (alias) return { addresses: [alias.address], port: alias.port };

    const addresses = isIP(host) ? [host] : await this.#resolve(host).catch(() => []);
    if (addresses.length === 0) throw new NetworkError("unresolved", `could not resolve host '${host}'`);
    const refused = addresses.find((address) => !isIP(address) || !this.#permits({ host, address, port }));
    if (refused !== undefined) {
      throw new NetworkError(
        "forbidden",
        `destination ${refused} is not allowed (private/internal): only the server's operator can open it, with PATCHBAY_EGRESS_ALLOW`,
      );
    }
    return { addresses, port };
  }

  #open(address: string, port: number): Socket {
    if (this.#closed) return new net.Socket().destroy(shuttingDown());
    const socket = (this.#options.connect ?? openTcp)(address, port);
    const deadline = setTimeout(() => socket.destroy(new Error("no answer")), CONNECT_TIMEOUT_MS).unref();
    this.#sockets.add(socket);
    socket.once("connect", () => clearTimeout(deadline));
    socket.once("close", () => {
      clearTimeout(deadline);
      this.#sockets.delete(socket);
    });
    return socket;
  }

  /** SNI and the certificate check use `host`, whichever address `socket` went to. */
  #secure(socket: Socket, host: string): Promise<Socket> {
    return new Promise((resolve, reject) => {
      const servername = isIP(host) ? undefined : host.replace(/\.$/, "");
      this.#startTls(
        { protocol: "https:", hostname: host, port: "", servername, httpSocket: socket },
        (error, secured) => {
          if (!error) return resolve(secured);
          socket.destroy();
          reject(error);
        },
      );
    });
  }
}

function openTcp(address: string, port: number): Socket {
  return net.connect({ host: address, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 });
}

function shuttingDown(): Error {
  return new Error("the server is shutting down");
}

/** A system error's message holds the address, and OpenSSL's a source path; neither helps the reader. */
function describe(error: unknown): string {
  const { syscall, code, reason, message } = error as NodeJS.ErrnoException & { reason?: string };
  return PLAIN_WORDS[code ?? ""] ?? (syscall ? code : reason) ?? message;
}
