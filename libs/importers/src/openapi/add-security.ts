import { getMember, setMember, type JsonObject } from "@patchbay/json";
import { freeName, literal, secretName, type ImportedTool } from "../imported-tool.ts";
import { listOf, objectOf, resolve, textOf } from "./document.ts";

/** Fills in the first way to authenticate that the operation offers, with a secret for each credential. */
export function addSecurity(
  { config, secrets }: Pick<ImportedTool, "config" | "secrets">,
  {
    document,
    operation,
    server,
    notes,
  }: { document: JsonObject; operation: JsonObject; server: URL; notes: Set<string> },
): void {
  const requirement = listOf(operation.security ?? document.security)
    .map(objectOf)
    .find((one) => Object.keys(one).length > 0);
  for (const [id, scopes] of Object.entries(requirement ?? {})) {
    const token = (purpose: string, host = server.hostname): string => {
      const name = freeName(secretName(server.hostname, purpose), (taken) =>
        secrets.some((known) => known.name === taken),
      );
      secrets.push({ name, host, scheme: id });
      return `{{secrets.${name}}}`;
    };
    const scheme = resolve(document, getMember(objectOf(document.components).securitySchemes, id), notes);
    const [name, httpScheme] = [textOf(scheme.name), textOf(scheme.scheme).toLowerCase()];
    const flowUrl = textOf(objectOf(objectOf(scheme.flows).clientCredentials).tokenUrl);
    const tokenUrl = flowUrl ? URL.parse(flowUrl, server.href) : null;
    if (scheme.type === "apiKey" && scheme.in === "cookie")
      config.headers.Cookie = `${literal(name)}=${token(name)}`;
    else if (scheme.type === "apiKey")
      setMember(scheme.in === "query" ? config.query : config.headers, name, token(name));
    else if (httpScheme === "basic")
      config.auth = { type: "basic", username: token("username"), password: token("password") };
    else if (tokenUrl) {
      const scope = literal(listOf(scopes).map(textOf).join(" "));
      config.auth = {
        type: "oauth2",
        token_url: literal(tokenUrl.href),
        client_id: token("client id", tokenUrl.hostname),
        client_secret: token("client secret", tokenUrl.hostname),
        ...(scope && { scope }),
        send_in: "header",
      };
    } else if (httpScheme === "bearer" || scheme.type === "oauth2" || scheme.type === "openIdConnect") {
      config.headers.Authorization = `Bearer ${token("token")}`;
      if (httpScheme !== "bearer")
        notes.add(`'${id}' needs a person to sign in, so the tool sends a token that you supply.`);
    } else notes.add(`The security scheme '${id}' cannot be expressed, and was left out.`);
  }
}
