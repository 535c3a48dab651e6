import { expect, test } from "vitest";
import { createLogger } from "./create-logger.ts";

test("an error is logged by its kind and place, and nothing that it quotes", () => {
  const lines: string[] = [];
  const logger = createLogger("info", { write: (line) => void lines.push(line) });
  const cause = Object.assign(new Error("hunter2"), { code: "23505", detail: "hunter2" });
  const err = new SyntaxError("Invalid: hunter2\n    at hunter2", { cause });
  logger.error({ err }, "A request failed");
  logger.error({ err }, err.message);
  logger.child({}).error({ err });
  logger.error(err);
  expect(lines.join("")).not.toContain("hunter2");
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(
    ["A request failed", "An error", "An error", "An error"].map((msg) => ({
      msg,
      err: {
        type: "SyntaxError",
        stack: expect.stringContaining("create-logger.test.ts"),
        cause: { code: "23505" },
      },
    })),
  );
});
