import type { OperationOf } from "@patchbay/definitions";
import { compileValue } from "@patchbay/templating";
import type { Runner } from "./runner.ts";

export function compileRespond({ config }: OperationOf<"respond">): Runner {
  const render = compileValue(config.value);
  return (run, step) => {
    step.detail.value = render(run);
    run.respond({ operation: "respond", response: step.detail.value });
    return undefined;
  };
}
