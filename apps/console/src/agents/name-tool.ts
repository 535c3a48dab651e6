import type { Pin, Tool } from "@patchbay/definitions";

/** Only a pin still knows the name of a deleted tool. */
export function nameTool(id: string, tools: Tool[], pins: Pin[]): string {
  const tool = tools.find((candidate) => candidate.id === id);
  if (tool) return tool.name;
  const pin = pins.find(({ tool_id }) => tool_id === id);
  return pin ? `${pin.name} (deleted)` : "A deleted tool";
}
