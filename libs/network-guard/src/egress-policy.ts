import { isIP } from "node:net";
import { domainToASCII } from "node:url";
import ipaddr from "ipaddr.js";
import { classifyAddress, isInRange, type AddressRange } from "./classify-address.ts";

/** Whether a connection for `host` may be opened to `address`. Pure. */
export type EgressPolicy = (destination: { host: string; address: string; port: number }) => boolean;

type Opening = { port: number | undefined } & ({ host: string } | { range: AddressRange });

/** Allows public addresses, and those that the operator's comma-separated list opens. */
export function createEgressPolicy(allow: string): EgressPolicy {
  const openings = allow
    .split(",")
    .map((entry) => entry.trim())
    .filter((entry) => entry !== "")
    .map(parseOpening);

  return ({ host, address, port }) => {
    const verdict = classifyAddress(address);
    if (verdict === "public") return true;
    if (verdict === "link_local") return false;
    return openings.some(
      (opening) =>
        (opening.port ?? port) === port &&
        ("host" in opening
          ? opening.host === withoutRootDot(host)
          : isInRange(ipaddr.parse(address), opening.range)),
    );
  };
}

export function withoutRootDot(host: string): string {
  return host.endsWith(".") ? host.slice(0, -1) : host;
}

function parseOpening(entry: string): Opening {
  // The last group of a bare IPv6 address is no port.
  const [, target = entry, portText] = isIP(entry) ? [] : (/^(.+):(\d+)$/.exec(entry) ?? []);
  const port = portText === undefined ? undefined : Number(portText);
  if (port === 0 || (port ?? 1) > 65535) throw badEntry(entry, "has a port outside 1 to 65535");

  const bare = target.replace(/^\[(.+)\]/, "$1");
  const address = bare.replace(/\/\d+$/, "");
  if (isIP(address)) {
    const cidr = address === bare ? `${address}/${isIP(address) === 4 ? 32 : 128}` : bare;
    if (!ipaddr.isValidCIDR(cidr)) throw badEntry(entry, "has a prefix length that is too long");
    if (isWithinLinkLocal(cidr)) throw badEntry(entry, "is link-local, which can never be opened");
    return { port, range: ipaddr.parseCIDR(cidr) };
  }

  const host = /^[\p{L}\p{N}_.-]+$/u.test(target) ? withoutRootDot(domainToASCII(target)) : "";
  if (host === "" || isIP(host)) {
    throw badEntry(entry, "is not an IP address, a CIDR or a host name, with an optional port");
  }
  return { port, host };
}

function isWithinLinkLocal(cidr: string): boolean {
  const family = cidr.includes(":") ? ipaddr.IPv6 : ipaddr.IPv4;
  return [family.networkAddressFromCIDR(cidr), family.broadcastAddressFromCIDR(cidr)].every(
    (end) => classifyAddress(end.toString()) === "link_local",
  );
}

function badEntry(entry: string, problem: string): Error {
  return new Error(`PATCHBAY_EGRESS_ALLOW: '${entry}' ${problem}`);
}
