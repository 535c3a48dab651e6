import { isIP } from "node:net";
import { generate } from "selfsigned";

export interface TestCertificates {
  /** What a client must trust. */
  ca: string;
  key: string;
  cert: string;
}

const KEY_OPTIONS = { keyType: "ec", algorithm: "sha256" } as const;

/** A new certificate authority, and a server certificate from it for these host names or addresses. */
export async function testCertificates(...hosts: string[]): Promise<TestCertificates> {
  const authority = await generate([{ name: "commonName", value: "Patchbay test authority" }], {
    ...KEY_OPTIONS,
    extensions: [{ name: "basicConstraints", cA: true }],
  });
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: 7 as const, ip: host } : { type: 2 as const, value: host },
  );
  const server = await generate([{ name: "commonName", value: "Patchbay test server" }], {
    ...KEY_OPTIONS,
    ca: { key: authority.private, cert: authority.cert },
    extensions: [{ name: "subjectAltName", altNames }],
  });
  return { ca: authority.cert, key: server.private, cert: server.cert };
}
