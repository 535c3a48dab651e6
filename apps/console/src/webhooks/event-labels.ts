import { EVENT_TYPES, type EventType } from "@patchbay/definitions";

export const EVENT_LABELS: Record<EventType, string> = {
  "call.started": "A call started",
  "call.ended": "A call ended",
  "run.failed": "A tool failed",
  "model.failed": "A model failed",
  "contact.updated": "A contact changed",
  "batch.completed": "A batch finished",
};

export const describeEvents = (events: EventType[]): string =>
  events.length === EVENT_TYPES.length ? "All" : events.map((type) => EVENT_LABELS[type]).join(", ");
