import { describe, expect, it } from "vitest";
import { createEgressPolicy } from "./egress-policy.ts";

describe("the allow list", () => {
  it.each([
    ["", "1.1.1.1", true],
    ["", "10.0.0.5", false],
    [" 10.0.0.4 , 10.0.0.5,", "10.0.0.5", true],
    ["10.0.0.5:8080", "10.0.0.5", true],
    ["10.0.0.5:80", "10.0.0.5", false],
    ["10.0.0.0/24:8080", "10.0.0.5", true],
    ["10.0.0.0/24", "10.0.1.5", false],
    ["::1", "::1", true],
    ["[::1]:8080", "::1", true],
    ["[::1]:80", "::1", false],
    ["fd00::/8", "fd00::5", true],
    ["[fd00::/8]:8080", "fd00::5", true],
    ["CRM.internal.", "10.0.0.5", true],
    ["crm.internal:80", "10.0.0.5", false],
    ["internal", "10.0.0.5", false],
  ])("%j, for crm.internal:8080 at %s: %s", (allow, address, permitted) => {
    expect(createEgressPolicy(allow)({ host: "crm.internal", address, port: 8080 })).toBe(permitted);
  });

  it.each([
    "169.254.169.254",
    "fe80::1",
    "::ffff:a9fe:a9fe",
    "64:ff9b::169.254.169.254",
    "64:ff9b:1::a9fe:a9fe",
  ])("never opens %s", (address) => {
    const permits = createEgressPolicy("0.0.0.0/0, ::/0, crm.internal");
    expect(permits({ host: "crm.internal", address, port: 80 })).toBe(false);
  });

  it.each([
    ["169.254.169.254", "link-local"],
    ["169.254.0.0/16:80", "link-local"],
    ["[fe80::1]:80", "link-local"],
    ["::ffff:169.254.0.1", "link-local"],
    ["10.0.0.0/33", "prefix length"],
    ["localhost:70000", "port"],
    ["http://localhost", "not an IP address"],
    ["*.internal", "not an IP address"],
    ["10.0.0", "not an IP address"],
    ["10.0.0.256", "not an IP address"],
  ])("refuses the entry %s", (entry, problem) => {
    expect(() => createEgressPolicy(entry)).toThrow(`PATCHBAY_EGRESS_ALLOW: '${entry}'`);
    expect(() => createEgressPolicy(entry)).toThrow(problem);
  });
});
