import type {
  AgentConfigInput,
  AgentHandoffInput,
  SystemVar,
  ToolDefinitionInput,
} from "../generated/types.ts";
import type { CheckedTokens } from "./checked-tokens.ts";

/** A tool's name, or its definition, which is then pushed with the agent. */
export type ToolReference = string | ToolDefinitionInput;

type Hook = Extract<keyof AgentConfigInput, `on_${string}`>;

export interface AuthoredHandoff extends Omit<AgentHandoffInput, "agent_id"> {
  /** The agent that takes over: its name, or its definition. */
  agent: string | AuthoredAgent;
}

export interface AuthoredAgentConfig
  extends Omit<AgentConfigInput, "tools" | "handoffs" | Hook>, Partial<Record<Hook, ToolReference | null>> {
  /** The tools that the model may call. */
  tools?: ToolReference[];
  /** Agents that the model may hand over to. */
  handoffs?: AuthoredHandoff[];
}

/** An agent with names in place of ids, so that it fits any workspace. */
export interface AuthoredAgent {
  /** Unique in the workspace. */
  name: string;
  config: AuthoredAgentConfig;
}

type Prompt<Text> = Text &
  NoInfer<
    CheckedTokens<
      Text,
      { roots: "userdata" | "vars" | "system_vars"; args: never; system_vars: Exclude<SystemVar, "run_id"> }
    >
  >;

/** An agent for `patchbay push`. The compiler checks the `{{tokens}}` of its prompt and greeting. */
export function defineAgent<
  const Instructions extends string = string,
  const Greeting extends string = string,
>(agent: {
  name: string;
  config: Omit<AuthoredAgentConfig, "prompt" | "greeting"> & {
    /** The model's instructions. */
    prompt?: Prompt<Instructions>;
    /** The first line, said word for word. */
    greeting?: Prompt<Greeting>;
  };
}): AuthoredAgent {
  return agent;
}
