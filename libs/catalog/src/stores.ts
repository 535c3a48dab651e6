import type { AgentDefinition, ToolDefinition } from "@patchbay/definitions";
import {
  SavedTestRepository,
  SecretRepository,
  VersionedRepository,
  type Commit,
  type Queryable,
} from "@patchbay/persistence";

/** Tools, agents and secrets refer to each other, so each of their services reads all three. */
export interface Stores {
  tools: VersionedRepository<ToolDefinition>;
  agents: VersionedRepository<AgentDefinition>;
  secrets: SecretRepository;
  tests: SavedTestRepository;
  commit: Commit;
}

export function createStores(database: Queryable): Stores {
  return {
    tools: new VersionedRepository(database, "tool"),
    agents: new VersionedRepository(database, "agent"),
    secrets: new SecretRepository(database),
    tests: new SavedTestRepository(database),
    commit: database.transaction,
  };
}
