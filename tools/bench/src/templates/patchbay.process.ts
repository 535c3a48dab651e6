import { compileBody } from "@patchbay/templating";
import { measureRenders } from "./measure-renders.ts";
import { BODY } from "./workload.ts";

const render = compileBody(BODY, { purpose: "write", isOptionalArgument: () => false });
measureRenders((scope) => render(scope, "application/json")?.text);
