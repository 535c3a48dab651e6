import type { ReplyFunction } from "../start-loopback-api.ts";
import { answer } from "./answer.ts";

/** Finds order #1001, as Shopify's GraphQL Admin API does, and is throttled after `budget` queries. */
export function shopify(token: string, budget: number): ReplyFunction {
  let queries = 0;
  return (request, response) => {
    if (request.headers["x-shopify-access-token"] !== token)
      return answer(response, 401, { errors: "Unauthorized" });
    if (++queries > budget) return { errors: [{ message: "Throttled", extensions: { code: "THROTTLED" } }] };
    const { variables } = request.json() as { variables: { search: string } };
    const nodes =
      variables.search === "name:#1001" ? [{ name: "#1001", displayFulfillmentStatus: "FULFILLED" }] : [];
    return { data: { orders: { nodes } } };
  };
}
