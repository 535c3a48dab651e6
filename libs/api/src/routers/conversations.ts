import { callStartSchema, startedConversationSchema } from "@patchbay/definitions";
import { startConversation } from "@patchbay/dialogue";
import { route } from "../route.ts";

export const conversationsRouter = {
  create: route("POST /v1/conversations", { summary: "Start a chat with an agent", role: "editor" })
    .input(callStartSchema)
    .output(startedConversationSchema)
    .mutation(({ services, workspaceId }, input) => startConversation(services.calls, workspaceId, input)),
};
