import type { Socket } from "node:net";

const HEAD_START_MS = 250;

/**
 * The first of `addresses` to accept a connection. Each gets a head start on the next. Node's own
 * `autoSelectFamily` abandons an attempt at that point, and so fails on a distant endpoint.
 */
export function connectToFirst(addresses: string[], open: (address: string) => Socket): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const untried = [...addresses];
    const attempts = new Set<Socket>();
    let headStart: NodeJS.Timeout | undefined;

    function tryNext(): void {
      clearTimeout(headStart);
      const address = untried.shift();
      if (address === undefined) return;
      const socket = open(address);
      attempts.add(socket);
      headStart = setTimeout(tryNext, HEAD_START_MS);
      socket.once("connect", () => {
        clearTimeout(headStart);
        untried.length = 0;
        for (const other of attempts) if (other !== socket) other.destroy();
        resolve(socket);
      });
      socket.on("error", (error) => {
        attempts.delete(socket);
        tryNext();
        if (attempts.size === 0) reject(error);
      });
    }

    tryNext();
  });
}
