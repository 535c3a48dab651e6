import { defineAgent, defineTool } from "@patchbay/sdk";

const hangUp = defineTool({
  name: "hang_up",
  description: "Ends the call once the caller is done.",
  operations: [{ kind: "end_call" }],
});

export default defineAgent({
  name: "Shop",
  config: { prompt: "You answer questions about orders.", tools: ["track_order", hangUp] },
});
