import { WebSocket } from "ws";

export interface UnreliableNetwork {
  /** To stand in for the browser's. */
  WebSocket: new (url: string) => WebSocket;
  /** What vanishes, while the socket stays open. */
  loses: "nothing" | "answers" | "all";
  sent: string[];
  /** The server's messages that vanished. */
  lost: string[];
  /** Breaks the open sockets, and carries the next ones faithfully. */
  reset(): void;
}

/** Real sockets, on a network that can go silent. For messages of text. */
export function unreliableNetwork(): UnreliableNetwork {
  const sockets: WebSocket[] = [];
  const network: UnreliableNetwork = {
    WebSocket: class extends WebSocket {
      constructor(url: string) {
        super(url);
        sockets.push(this.on("error", () => {}));
      }

      override send(data: string): void {
        network.sent.push(data);
        if (network.loses !== "all") super.send(data);
      }

      override emit(event: string | symbol, ...values: unknown[]): boolean {
        if (event !== "message" || network.loses === "nothing") return super.emit(event, ...values);
        network.lost.push(String(values[0]));
        return false;
      }
    },
    loses: "nothing",
    sent: [],
    lost: [],
    reset() {
      for (const socket of sockets.splice(0)) socket.terminate();
      network.loses = "nothing";
    },
  };
  return network;
}
