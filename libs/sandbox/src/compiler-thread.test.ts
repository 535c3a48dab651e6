import { afterAll, expect, test } from "vitest";
import { compileCode, CompilerThread } from "./index.ts";

const thread = new CompilerThread();
afterAll(() => thread.close());

test("each script gets its own answer", async () => {
  const source = "export default (a: number) => a";
  expect(await Promise.allSettled([thread.compile("\nlet = ;;("), thread.compile(source)])).toMatchObject([
    { reason: { name: "CodeSyntaxError", line: 2 } },
    { value: compileCode(source) },
  ]);
});

test("a thread that stops fails what waits for it, and the next script starts another", async () => {
  const slow = thread.compile(`export default ${"(a = ".repeat(50)}1${") => 1".repeat(50)}`);
  await Promise.all([expect(slow).rejects.toThrow("thread stopped"), thread.close()]);
  expect(await thread.compile("export default 1")).toEqual({ javascript: "export default 1" });
});
