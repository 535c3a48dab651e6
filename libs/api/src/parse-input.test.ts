import { expect, test } from "vitest";
import { withPeople } from "./console/console-router.ts";
import { appRouter } from "./router.ts";
import { routes } from "./routes.ts";

test("every procedure's input is parsed with a bound", () => {
  const procedures = Object.entries(withPeople(appRouter)._def.procedures);
  // A route has no other way to parse.
  const isRoute = (name) => routes.some((route) => route.name === name);
  const unbounded = procedures.filter(
    ([name, { _def }]) => !isRoute(name) && _def.inputs.some((parser) => parser.name !== "parseWithBound"),
  );
  expect(procedures.length).toBeGreaterThan(50);
  expect(unbounded.map(([name]) => name)).toEqual([]);
});
