import {
  traitsOf,
  type ChildField,
  type Operation,
  type OperationKind,
  type OperationOf,
} from "@patchbay/definitions";
import { toText } from "@patchbay/json";
import {
  AppWindow,
  Ban,
  Code,
  Forward,
  Globe,
  MessageSquare,
  PhoneForwarded,
  PhoneOff,
  Reply,
  Sparkles,
  Split,
  StickyNote,
  Variable,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import type { Cursor } from "../../forms/cursor.ts";
import { HandoffForm, TransferForm, EndCallForm } from "./call-forms.tsx";
import { CodeForm, PageCallForm, STARTER_CODE } from "./code-forms.tsx";
import { HttpForm, HttpOptions, summarizeHttpOptions } from "./http-form.tsx";
import { COMPARISON_LABELS, FailForm, IfForm, RespondForm, SetVariableForm } from "./logic-forms.tsx";
import { AddMessageForm, GenerateReplyForm, SayForm } from "./speech-forms.tsx";

export const GROUPS = ["Fetch and compute", "Logic", "Conversation", "Call"] as const;

export const LIST_TITLES: Record<ChildField, string> = { then: "Then", else: "Otherwise" };

interface OperationView<Config> {
  title: string;
  group: (typeof GROUPS)[number];
  icon: LucideIcon;
  initial: Config;
  summarize: (config: Config) => string;
  Form: (props: { of: Cursor<Config> }) => ReactNode;
  /** The fields that few tools need. */
  options?: {
    Form: (props: { of: Cursor<Config> }) => ReactNode;
    fields: (keyof Config & string)[];
    summarize: (config: Config) => (string | false | undefined)[];
  };
}

export const OPERATION_VIEWS: { [Kind in OperationKind]: OperationView<OperationOf<Kind>["config"]> } = {
  http: {
    title: "HTTP request",
    group: "Fetch and compute",
    icon: Globe,
    Form: HttpForm,
    initial: { method: "GET", url: "", headers: {}, query: {}, body: null, timeout: 20 },
    summarize: ({ method, url }) => `${method} ${url.replace(/^https?:\/\//, "")}`,
    options: {
      Form: HttpOptions,
      fields: ["auth", "timeout", "retry", "accept_status"],
      summarize: summarizeHttpOptions,
    },
  },
  code: {
    title: "Run code",
    group: "Fetch and compute",
    icon: Code,
    Form: CodeForm,
    initial: { source_ts: STARTER_CODE, timeout: 10 },
    summarize: ({ source_ts }) => /^\s*\/\/(.*)/.exec(source_ts)?.[1] ?? "TypeScript",
  },
  frontend_rpc: {
    title: "Ask the web page",
    group: "Fetch and compute",
    icon: AppWindow,
    Form: PageCallForm,
    initial: { method: "", payload: null, timeout: 5 },
    summarize: ({ method }) => method,
  },
  if: {
    title: "If",
    group: "Logic",
    icon: Split,
    Form: IfForm,
    initial: { left: "", op: "eq", right: "" },
    summarize: ({ left, op, right }) =>
      `${toText(left)} ${COMPARISON_LABELS[op]} ${op === "exists" ? "" : toText(right)}`,
  },
  set_variable: {
    title: "Set a value",
    group: "Logic",
    icon: Variable,
    Form: SetVariableForm,
    initial: { key: "", value: "", store: "tooldata" },
    summarize: ({ store, key, value }) => `${store}.${key} = ${toText(value)}`,
  },
  respond: {
    title: "Answer the model",
    group: "Logic",
    icon: Reply,
    Form: RespondForm,
    initial: { value: "" },
    summarize: ({ value }) => toText(value),
  },
  fail: {
    title: "Fail the run",
    group: "Logic",
    icon: Ban,
    Form: FailForm,
    initial: { message: "" },
    summarize: ({ message }) => message,
  },
  say: {
    title: "Say",
    group: "Conversation",
    icon: MessageSquare,
    Form: SayForm,
    initial: { text: "", wait_for_playback: false },
    summarize: ({ text }) => text,
  },
  generate_reply: {
    title: "Generate a reply",
    group: "Conversation",
    icon: Sparkles,
    Form: GenerateReplyForm,
    initial: { instructions: "", wait_for_playback: false },
    summarize: ({ instructions }) => instructions,
  },
  add_message: {
    title: "Add a note",
    group: "Conversation",
    icon: StickyNote,
    Form: AddMessageForm,
    initial: { text: "" },
    summarize: ({ text }) => text,
  },
  handoff: {
    title: "Hand off",
    group: "Call",
    icon: Forward,
    Form: HandoffForm,
    initial: { target_agent_id: "", context: "transcript" },
    summarize: ({ agent_name, message }) => agent_name ?? message ?? "to another agent",
  },
  transfer: {
    title: "Transfer",
    group: "Call",
    icon: PhoneForwarded,
    Form: TransferForm,
    initial: { destination: "", mode: "cold", ringing_timeout: 30, on_failure: "continue" },
    summarize: ({ destination }) => destination,
  },
  end_call: {
    title: "End the call",
    group: "Call",
    icon: PhoneOff,
    Form: EndCallForm,
    initial: {},
    summarize: () => "",
  },
};

export function viewOf({ kind }: Operation): OperationView<object> {
  return OPERATION_VIEWS[kind] as unknown as OperationView<object>;
}

/** A new operation has blanks that its schema would refuse, so the schema cannot fill in its defaults. */
export function createOperation(kind: OperationKind): Operation {
  const { hasResult, children } = traitsOf({ kind });
  return {
    kind,
    config: structuredClone(OPERATION_VIEWS[kind].initial),
    on_error: "abort",
    ...(hasResult && { publish_fields: [], silent: false, background_execution: false }),
    ...Object.fromEntries(children?.fields.map((field) => [field, []]) ?? []),
  } as Operation;
}
