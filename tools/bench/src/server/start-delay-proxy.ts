import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import type { OnEnd } from "../harness/benchmark.ts";

/** Puts a loopback port a round trip away, and gives the port that leads there. */
export async function startDelayProxy(port: number, roundTripMs: number, onEnd: OnEnd): Promise<number> {
  function forward(from: Socket, to: Socket, openAt: number): void {
    let last = Promise.resolve();
    const later = (deliver: () => void): void => {
      const delay = Math.max(0, openAt - performance.now()) + roundTripMs / 2;
      const arrival = new Promise((resolve) => setTimeout(resolve, delay));
      last = Promise.all([last, arrival]).then(deliver);
    };
    from.on("data", (chunk) => later(() => to.write(chunk)));
    from.on("close", () => later(() => to.end())).on("error", () => {});
  }

  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true });
    // TCP's own handshake, which loopback makes at once, would take a round trip.
    forward(near, far, performance.now() + roundTripMs);
    forward(far, near, 0);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onEnd(() => proxy.close());
  return (proxy.address() as AddressInfo).port;
}
