import { expect, test } from "vitest";
import { withPeople } from "./console/console-router.ts";
import { appRouter } from "./router.ts";

test("every procedure's input is parsed with a bound", () => {
  const procedures = Object.entries(withPeople(appRouter)._def.procedures);
  const unbounded = procedures.filter(([, { _def }]) =>
    _def.inputs.some(({ parse }) => parse.name !== "parseWithBound"),
  );
  expect(procedures.length).toBeGreaterThan(50);
  expect(unbounded.map(([name]) => name)).toEqual([]);
});
