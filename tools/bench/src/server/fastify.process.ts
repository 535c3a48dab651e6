import { fastify } from "fastify";
import { Pool } from "undici";
import { bookBare } from "../engine/book-bare.ts";
import type { BookingArguments } from "../engine/workload.ts";
import { answerParent } from "../harness/answer-parent.ts";

const pool = new Pool(process.argv[2] ?? "");
const app = fastify();
app.post<{ Body: { arguments: BookingArguments } }>("/v1/calls/:id/tools/book", async ({ body }) => {
  const { said, remembered, told } = await bookBare(pool, body.arguments);
  return { llm_response: told, outputs: [{ text: said }], userdata: { name: remembered } };
});
const url = await app.listen({ host: "127.0.0.1", port: 0 });
answerParent(() => ({ url, pid: process.pid }));
