import { answerParent } from "../harness/answer-parent.ts";
import { cpuMicroseconds } from "../harness/cpu-microseconds.ts";
import { expectedBody, scopeOf, type BodyScope } from "./workload.ts";

const SCOPES = 1000;
const PASSES_PER_ROUND = 100;

/** Makes this process a contender. Checking a body also flattens its string, as sending it would. */
export function measureRenders(render: (scope: BodyScope) => string | undefined): void {
  // Parsed from text, as a real run's values are.
  const scopes: BodyScope[] = JSON.parse(
    JSON.stringify(Array.from({ length: SCOPES }, (_, index) => scopeOf(index))),
  );
  const cases = scopes.map((scope) => ({ scope, expected: expectedBody(scope) }));

  function round(): void {
    for (let pass = 0; pass < PASSES_PER_ROUND; pass++) {
      for (const { scope, expected } of cases) {
        const body = render(scope);
        if (body !== expected) throw new Error(`Expected ${expected}, got ${body}`);
      }
    }
  }

  answerParent(async () => (await cpuMicroseconds(round)) / (SCOPES * PASSES_PER_ROUND));
}
