import { BlockList } from "node:net";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { classifyAddress } from "./classify-address.ts";

const EXAMPLES = {
  public:
    "1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 168.63.129.17 2606:4700::1111",
  private: "10.0.0.5 172.16.0.0 172.31.255.255 192.168.1.1",
  loopback: "127.0.0.1 127.255.0.9 ::1",
  link_local:
    "169.254.169.254 fe80::1 fe80::1%eth0 febf::1 ::ffff:169.254.0.1 ::a9fe:1 64:ff9b::a9fe:a9fe 2002:a9fe:1::",
  carrier_grade_nat: "100.64.0.0 100.127.255.255",
  unique_local: "fc00::1 fd00:ec2::254",
  multicast: "224.0.0.1 239.255.255.255 ff02::1",
  unspecified: "0.0.0.0 ::",
  documentation: "192.0.2.1 198.51.100.1 203.0.113.1 2001:db8::1 3fff::1",
  tunnel: "2002:101:101:: 2001:0:4136:e378::1 192.88.99.1",
  reserved:
    "0.1.2.3 192.0.0.8 198.19.255.255 240.0.0.1 255.255.255.255 168.63.129.16 ::ffff:1.1.1.1 64:ff9b::101:101 fec0::1 4000::1",
};

describe("classifyAddress", () => {
  it.each(Object.entries(EXAMPLES))("recognises %s addresses", (verdict, addresses) => {
    for (const address of addresses.split(" "))
      expect({ address, verdict: classifyAddress(address) }).toEqual({ address, verdict });
  });

  it("agrees with Node's own matcher on which IPv4 addresses are public", () => {
    const closed = new BlockList();
    const cidrs =
      "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3";
    const networks = cidrs.split(" ").map((cidr) => cidr.split("/"));
    for (const [network, length] of networks) closed.addSubnet(network, Number(length));
    // Random addresses seldom land near a small range, so these share leading bytes with one.
    const nearby = fc
      .tuple(fc.constantFrom(...networks), fc.ipV4(), fc.nat(3))
      .map(([[network], other, kept]) =>
        [...network.split(".").slice(0, kept), ...other.split(".").slice(kept)].join("."),
      );
    fc.assert(
      fc.property(nearby, (address) => (classifyAddress(address) === "public") === !closed.check(address)),
      { seed: 1, numRuns: 3000 },
    );
  });

  it("never calls an IPv4 address public inside an IPv6 one", () => {
    fc.assert(
      fc.property(
        fc.ipV4(),
        fc.constantFrom("::ffff:", "::", "64:ff9b::", "::ffff:0:"),
        (address, prefix) => {
          return classifyAddress(prefix + address) !== "public";
        },
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});
