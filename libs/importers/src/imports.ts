import {
  describeIssues,
  PatchbayError,
  roleAllows,
  secretInputSchema,
  toolDefinitionSchema,
  type CurlImport,
  type ImportResult,
  type OpenApiImport,
  type OpenApiListing,
  type Tool,
  type ToolDefinition,
} from "@patchbay/definitions";
import { parseJson } from "@patchbay/json";
import type { Catalog, Principal } from "@patchbay/catalog";
import { readInWorker } from "./read-in-worker.ts";
import { importCurl } from "./curl/import-curl.ts";
import { ImportError, type ImportedTool } from "./imported-tool.ts";
import { SecretNames } from "./secret-names.ts";

/** Makes drafts. It never replaces a tool or a secret. */
export class Imports {
  readonly #catalog: Pick<Catalog, "tools" | "secrets" | "audit">;

  constructor(catalog: Pick<Catalog, "tools" | "secrets" | "audit">) {
    this.#catalog = catalog;
  }

  async curl(principal: Principal, { command, name }: CurlImport): Promise<ImportResult> {
    try {
      const tool = importCurl(command);
      const result: ImportResult = { tools: [], secrets: [], skipped: [] };
      await this.#add(
        principal,
        { ...tool, name: name ?? tool.name },
        await this.#secretNames(principal),
        result,
      );
      return result;
    } catch (error) {
      throw error instanceof ImportError ? new PatchbayError("BAD_REQUEST", error.message) : error;
    }
  }

  async listOperations(document: string): Promise<OpenApiListing> {
    return (await readInWorker({ document })).listing;
  }

  async openApi(principal: Principal, input: OpenApiImport): Promise<ImportResult> {
    const { tools, skipped } = await readInWorker(input);
    const result: ImportResult = { tools: [], secrets: [], skipped };
    const secretNames = await this.#secretNames(principal);
    for (const tool of tools) {
      try {
        await this.#add(principal, tool, secretNames, result);
      } catch (error) {
        if (!(error instanceof ImportError)) throw error;
        skipped.push({ key: tool.key, reason: error.message });
      }
    }
    return result;
  }

  async #add(
    principal: Principal,
    imported: ImportedTool,
    secretNames: SecretNames,
    result: ImportResult,
  ): Promise<void> {
    const { workspaceId, credentialId } = principal;
    const names = new Map<string, string>();
    const secrets = [];
    for (const secret of imported.secrets) {
      const place = await secretNames.place(secret);
      if (place.similar)
        imported.notes.push(
          `If the secret ${place.similar} is for the same account, use it in place of ${place.name}.`,
        );
      names.set(secret.name, place.name);
      secrets.push({ ...secret, ...place });
    }
    const { id, name } = await this.#create(workspaceId, toDefinition(imported, names));
    result.tools.push({ id, name, notes: imported.notes });

    const commit = this.#catalog.audit.recording({ workspaceId, credentialId, action: "secrets.put" });
    for (const { name, host, value, exists } of secrets) {
      const allowed_hosts = [host];
      const input = secretInputSchema.safeParse({ name, value, allowed_hosts }).data;
      const stores = !exists && input !== undefined && roleAllows(principal.role, "admin");
      if (stores) await this.#catalog.secrets.put(workspaceId, input, commit);
      if (!result.secrets.some((known) => known.name === name))
        result.secrets.push({ name, allowed_hosts, stored: exists || stores, reused: exists });
    }
  }

  async #secretNames({ workspaceId, role }: Principal): Promise<SecretNames> {
    return new SecretNames({
      ...(await this.#catalog.secrets.listNames(workspaceId)),
      findHolder: async (names, value) => {
        // Only an admin's value is compared, or an editor could test guesses.
        if (!roleAllows(role, "admin")) return undefined;
        const loaded = await this.#catalog.secrets.load(workspaceId, names);
        return names.find((name) => loaded.get(name)?.value === value);
      },
    });
  }

  async #create(workspaceId: string, definition: ToolDefinition): Promise<Tool> {
    for (let count = 1; ; count++) {
      const name = count === 1 ? definition.name : `${definition.name.slice(0, 58)}_${count}`;
      try {
        return await this.#catalog.tools.create(workspaceId, { ...definition, name });
      } catch (error) {
        if (!(error instanceof PatchbayError && error.code === "CONFLICT")) throw error;
      }
    }
  }
}

function toDefinition(
  { name, description, json_schema, config }: ImportedTool,
  secretNames: Map<string, string>,
): ToolDefinition {
  const renamed = JSON.stringify(config).replace(
    /(?<!\\)\{\{secrets\.(\w+)\}\}/g,
    (_, wanted: string) => `{{secrets.${secretNames.get(wanted) ?? wanted}}}`,
  );
  const operations = [{ kind: "http", config: parseJson(renamed) }];
  const { data, error } = toolDefinitionSchema.safeParse({ name, description, json_schema, operations });
  if (!error) return data;
  throw new ImportError(describeIssues(error).join(" "));
}
