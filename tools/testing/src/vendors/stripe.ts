import type { ReplyFunction } from "../start-loopback-api.ts";
import { answer } from "./answer.ts";

/** Creates a refund, as Stripe does, with its idempotency. The answer to each new refund is lost on the way. */
export function stripe(key: string): { reply: ReplyFunction; refunds: object[] } {
  const refunds: object[] = [];
  const byKey = new Map<unknown, { text: string; refund: object }>();
  const reply: ReplyFunction = ({ url, headers, text }, response) => {
    const refuse = (status: number, type: string): void => answer(response, status, { error: { type } });
    if (headers.authorization !== `Bearer ${key}`) return refuse(401, "invalid_request_error");
    const payment_intent = new URLSearchParams(text).get("payment_intent");
    if (url !== "/v1/refunds" || !payment_intent) return refuse(400, "invalid_request_error");
    const earlier = byKey.get(headers["idempotency-key"] ?? Symbol());
    if (earlier) return earlier.text === text ? earlier.refund : refuse(400, "idempotency_error");
    const refund = {
      id: `re_${refunds.length + 1}`,
      object: "refund",
      amount: 2500,
      payment_intent,
      status: "succeeded",
    };
    refunds.push(refund);
    byKey.set(headers["idempotency-key"], { text, refund });
    return void response.destroy();
  };
  return { reply, refunds };
}
