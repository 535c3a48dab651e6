import { lookup, Resolver } from "node:dns/promises";
import { readFile } from "node:fs/promises";
import { isIP } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { withoutRootDot } from "./egress-policy.ts";

/** Every address of a host name, in the order to try them. */
export type Resolve = (host: string) => Promise<string[]>;

const OTHER_FAMILY_WAIT_MS = 250;

/**
 * Asks the hosts file, then DNS. `dns.lookup` would do both, but on a few shared threads, where two
 * slow names stall all others. It gets only the names that DNS promptly disowns, which a search
 * domain or mDNS may yet know.
 */
export function createResolver(
  options: { hostsFile?: string; servers?: string[]; retryAfterMs?: number } = {},
): Resolve {
  const dns = new Resolver({ timeout: options.retryAfterMs ?? 2000, tries: 2 });
  if (options.servers) dns.setServers(options.servers);
  const underWay = new Map<string, Promise<string[]>>();

  async function resolve(host: string): Promise<string[]> {
    const name = withoutRootDot(host);
    const listed = await readHostsFile(options.hostsFile ?? "/etc/hosts", name);
    if (listed.length > 0) return listed;
    // RFC 6761 keeps these two out of DNS.
    if (/(^|\.)localhost$/.test(name)) return ["127.0.0.1"];
    if (/(^|\.)invalid$/.test(name)) return [];

    const { addresses, timedOut } = await queryBothFamilies(dns, host);
    if (addresses.length > 0 || timedOut) return addresses;
    return (await lookup(host, { all: true })).map(({ address }) => address);
  }

  return (host) => {
    const answer = underWay.get(host) ?? resolve(host).finally(() => underWay.delete(host));
    underWay.set(host, answer);
    return answer;
  };
}

async function queryBothFamilies(
  dns: Resolver,
  host: string,
): Promise<{ addresses: string[]; timedOut: boolean }> {
  const answers: string[][] = [[], []];
  let timedOut = false;
  const queries = [dns.resolve4(host), dns.resolve6(host)].map(async (query, family) => {
    answers[family] = await query;
  });
  const both = Promise.all(
    queries.map((query) =>
      query.catch((error: NodeJS.ErrnoException) => {
        timedOut ||= error.code === "ETIMEOUT";
      }),
    ),
  );
  // Some name servers never answer for one of the families.
  const one = Promise.any(queries).then(
    () => delay(OTHER_FAMILY_WAIT_MS, undefined, { ref: false }),
    () => both,
  );
  await Promise.race([both, one]);
  return { addresses: answers.flat(), timedOut };
}

async function readHostsFile(path: string, name: string): Promise<string[]> {
  const text = await readFile(path, "utf8").catch(() => "");
  return text
    .toLowerCase()
    .split("\n")
    .filter((line) => line.includes(name))
    .flatMap((line) => {
      const [address = "", ...names] = line.replace(/#.*/, "").trim().split(/\s+/);
      return isIP(address) && names.includes(name) ? [address] : [];
    });
}
