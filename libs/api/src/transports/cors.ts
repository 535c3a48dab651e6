import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import { PATH_PARAMETER } from "../route-meta.ts";
import type { Route } from "./list-routes.ts";

/** Safe because REST takes no cookie: a page reads only what its own bearer token allows. */
export async function allowAnyOrigin(_: FastifyRequest, reply: FastifyReply): Promise<void> {
  reply.header("access-control-allow-origin", "*");
}

/** For the routes that take a call token, and no others. */
export function answerPreflights(app: FastifyInstance, routes: Route[]): void {
  const open = routes.filter(({ takesCallToken }) => takesCallToken);
  for (const path of new Set(open.map((route) => route.path))) {
    const methods = open.filter((route) => route.path === path).map(({ method }) => method);
    app.options(path.replaceAll(PATH_PARAMETER, ":$1"), { onRequest: allowAnyOrigin }, (_, reply) =>
      reply
        .code(204)
        .headers({
          "access-control-allow-methods": methods.join(", "),
          "access-control-allow-headers": "authorization, content-type, idempotency-key",
          "access-control-max-age": "7200",
        })
        .send(),
    );
  }
}
