import ipaddr from "ipaddr.js";

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type AddressRange = [network: Address, prefixLength: number];

export type AddressVerdict =
  | "public"
  | "private"
  | "loopback"
  | "link_local"
  | "carrier_grade_nat"
  | "unique_local"
  | "multicast"
  | "unspecified"
  | "documentation"
  | "tunnel"
  | "reserved";

/** The first match wins; an address that matches nothing is reserved. */
const VERDICTS: [AddressVerdict, AddressRange[]][] = [
  [
    "link_local",
    ranges(
      "169.254.0.0/16",
      "fe80::/10",
      // 169.254/16 inside IPv6: mapped, compatible, translated, both NAT64 prefixes, and 6to4.
      "::ffff:a9fe:0/112",
      "::a9fe:0/112",
      "::ffff:0:a9fe:0/112",
      "64:ff9b::a9fe:0/112",
      "64:ff9b:1::a9fe:0/112",
      "64:ff9b:1:a9fe::/64",
      "2002:a9fe::/32",
    ),
  ],
  ["unspecified", ranges("0.0.0.0/32", "::/128")],
  ["loopback", ranges("127.0.0.0/8", "::1/128")],
  ["private", ranges("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")],
  ["carrier_grade_nat", ranges("100.64.0.0/10")],
  ["unique_local", ranges("fc00::/7")],
  ["multicast", ranges("224.0.0.0/4", "ff00::/8")],
  [
    "documentation",
    ranges("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32", "3fff::/20"),
  ],
  ["tunnel", ranges("2002::/16", "2001::/32", "192.88.99.0/24")],
  [
    "reserved",
    // The last is Azure's host agent, which looks public.
    ranges("0.0.0.0/8", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "2001::/23", "168.63.129.16/32"),
  ],
  ["public", ranges("0.0.0.0/0", "2000::/3")],
];

export function classifyAddress(text: string): AddressVerdict {
  const address = ipaddr.parse(text);
  return VERDICTS.find(([, list]) => list.some((range) => isInRange(address, range)))?.[0] ?? "reserved";
}

export function isInRange(address: Address, [network, prefixLength]: AddressRange): boolean {
  return address.kind() === network.kind() && address.match(network, prefixLength);
}

function ranges(...cidrs: string[]): AddressRange[] {
  return cidrs.map((cidr) => ipaddr.parseCIDR(cidr));
}
