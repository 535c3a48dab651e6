import { toolDefinitionSchema } from "@patchbay/definitions";
import { compileTool, OAuthTokens, testRun, type TestRunEnvironment } from "@patchbay/engine";
import { createNetworkGuard } from "@patchbay/network-guard";
import { createSandbox } from "@patchbay/sandbox";
import { apiUrl, measureRuns } from "./measure-runs.ts";
import { API_KEY, bookingTool } from "./workload.ts";

const { host, hostname } = new URL(apiUrl);
const guard = createNetworkGuard({ allow: host });
const plan = compileTool(toolDefinitionSchema.parse(bookingTool(apiUrl)));
const secrets = new Map([["API_KEY", { value: API_KEY, allowedHosts: [hostname] }]]);
const sandbox = createSandbox();
const oauthTokens = new OAuthTokens();
const send: TestRunEnvironment["send"] = (request) => guard.send(request);

// A test run is a live run with a bag of its own: guarded, redacted and traced in full.
measureRuns(async (args, id) => {
  const { trace } = await testRun(
    plan,
    { arguments: { ...args } },
    { id, secrets, send, sandbox, oauthTokens },
  );
  const [output] = trace.outputs;
  return {
    said: output?.kind === "say" ? output.text : undefined,
    remembered: trace.userdata.name,
    told: trace.llm_response,
  };
});
