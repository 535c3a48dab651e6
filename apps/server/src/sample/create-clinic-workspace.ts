import type { Accounts } from "@patchbay/accounts";
import type { Catalog } from "@patchbay/catalog";
import { agentDefinitionSchema, toolDefinitionSchema, type ToolDefinitionInput } from "@patchbay/definitions";
import { CLINIC_API_KEY, CLINIC_HOST } from "./clinic-api.ts";
import { bookAppointment, lookUpPatient } from "./clinic-tools.ts";

/** Fixed, so that examples can be pasted as they are. */
export const SAMPLE_AGENT_ID = "agent_sample";

const PROMPT = `You are the receptionist of Riverside Clinic. Today is {{system_vars.date}}.
The caller's name: {{userdata.name ?? "not known"}}.
Their latest booking reference: {{userdata.booking_reference ?? "none"}}.
Help them book an appointment, then tell them its reference. Keep your answers short.`;

export async function createClinicWorkspace(
  workspaces: Accounts["workspaces"],
  catalog: Catalog,
): Promise<{ id: string; key: string }> {
  const workspace = await workspaces.create({ name: "Sample clinic", isSample: true });
  await catalog.secrets.put(workspace.id, {
    name: "CLINIC_API_KEY",
    value: CLINIC_API_KEY,
    allowed_hosts: [CLINIC_HOST],
  });

  const publishTool = async (definition: ToolDefinitionInput): Promise<{ tool_id: string }> => {
    const { id } = await catalog.tools.create(workspace.id, toolDefinitionSchema.parse(definition));
    await catalog.tools.publish(workspace.id, { id });
    return { tool_id: id };
  };

  const agent = agentDefinitionSchema.parse({
    name: "Clinic receptionist",
    config: {
      prompt: PROMPT,
      greeting: `Hello {{userdata.name ?? "there"}}, this is Riverside Clinic. How can I help?`,
      on_enter: await publishTool(lookUpPatient),
      tools: [await publishTool(bookAppointment)],
      conversation: { context: "summary" },
    },
  });
  await catalog.agents.create(workspace.id, agent, SAMPLE_AGENT_ID);
  await catalog.agents.publish(workspace.id, { id: SAMPLE_AGENT_ID });
  return workspace;
}
