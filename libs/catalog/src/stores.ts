import type { AgentDefinition, ToolDefinition } from "@patchbay/definitions";
import {
  SavedTestRepository,
  SecretRepository,
  VersionedRepository,
  type Database,
} from "@patchbay/persistence";

/** Tools, agents and secrets refer to each other, so each of their services reads all three. */
export interface Stores {
  tools: VersionedRepository<ToolDefinition>;
  agents: VersionedRepository<AgentDefinition>;
  secrets: SecretRepository;
  tests: SavedTestRepository;
}

export function createStores(database: Database): Stores {
  return {
    tools: new VersionedRepository(database, "tool"),
    agents: new VersionedRepository(database, "agent"),
    secrets: new SecretRepository(database),
    tests: new SavedTestRepository(database),
  };
}
