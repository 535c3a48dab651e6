import type { OperationOf } from "@patchbay/definitions";
import { compileText } from "@patchbay/templating";
import { OperationError } from "../operation-error.ts";
import type { Runner } from "./runner.ts";

export function compileFail({ config }: OperationOf<"fail">): Runner {
  const render = compileText(config.message);
  return (run) => {
    throw new OperationError("refused", render(run));
  };
}
