import type { Operation, OperationKind, OperationOf } from "./operation.ts";

/** Every trait is required, so that a new kind gets none by accident. The types hold them to the schema. */
interface Traits<Of extends Operation = Operation> {
  /** Whom it addresses through its call, as an output: the model, or the caller with their page and line. */
  outputTo: "model" | "caller" | null;
  /** Its config reaches the model or the caller, so it may hold no secret. */
  showsConfig: boolean;
  /** Where it may change something outside. */
  actsOn: "network" | "page" | null;
  /** It takes `publish_fields`, `silent` and `background_execution`. */
  hasResult: Of extends { publish_fields: unknown } ? true : false;
  /** Nothing may follow it in its list. */
  endsRun: boolean;
  /** The text fields of its config in which `{{` starts no token. */
  untemplated: Of extends unknown ? (keyof Of["config"])[] : never;
  /** The fields that hold operations, in page order. With `runsOne`, every run takes exactly one of them. */
  children: Of extends unknown
    ? [ChildFieldOf<Of>] extends [never]
      ? null
      : { fields: ChildFieldOf<Of>[]; runsOne: boolean }
    : never;
}

type ChildFieldOf<Of> = Of extends unknown
  ? { [Field in keyof Of]-?: Of[Field] extends Operation[] ? Field : never }[keyof Of]
  : never;

// prettier-ignore
const TRAITS = {
  http:           { outputTo: null,     showsConfig: false, actsOn: "network", hasResult: true,  endsRun: false, children: null, untemplated: ["method"] },
  code:           { outputTo: null,     showsConfig: false, actsOn: "network", hasResult: true,  endsRun: false, children: null, untemplated: ["source_ts"] },
  frontend_rpc:   { outputTo: "caller", showsConfig: true,  actsOn: "page",    hasResult: true,  endsRun: false, children: null, untemplated: ["method"] },
  set_variable:   { outputTo: null,     showsConfig: false, actsOn: null,      hasResult: false, endsRun: false, children: null, untemplated: ["key"] },
  say:            { outputTo: "caller", showsConfig: true,  actsOn: null,      hasResult: false, endsRun: false, children: null, untemplated: [] },
  generate_reply: { outputTo: "model",  showsConfig: true,  actsOn: null,      hasResult: false, endsRun: false, children: null, untemplated: [] },
  add_message:    { outputTo: "model",  showsConfig: true,  actsOn: null,      hasResult: false, endsRun: false, children: null, untemplated: [] },
  respond:        { outputTo: null,     showsConfig: true,  actsOn: null,      hasResult: false, endsRun: false, children: null, untemplated: [] },
  fail:           { outputTo: null,     showsConfig: true,  actsOn: null,      hasResult: false, endsRun: true,  children: null, untemplated: [] },
  handoff:        { outputTo: "model",  showsConfig: true,  actsOn: null,      hasResult: false, endsRun: true,  children: null, untemplated: ["target_agent_id", "agent_name"] },
  transfer:       { outputTo: "caller", showsConfig: true,  actsOn: null,      hasResult: false, endsRun: true,  children: null, untemplated: ["destination"] },
  end_call:       { outputTo: "caller", showsConfig: true,  actsOn: null,      hasResult: false, endsRun: true,  children: null, untemplated: [] },
  if:             { outputTo: null,     showsConfig: false, actsOn: null,      hasResult: false, endsRun: false, children: { fields: ["then", "else"], runsOne: true }, untemplated: [] },
} satisfies { [Kind in OperationKind]: Traits<OperationOf<Kind>> };

type KindWith<Trait> = {
  [Kind in OperationKind]: (typeof TRAITS)[Kind] extends Trait ? Kind : never;
}[OperationKind];

export type OutputKind = KindWith<{ outputTo: string }>;
export type ResultOperation = OperationOf<KindWith<{ hasResult: true }>>;
export type ChildField = ChildFieldOf<Operation>;

export const CHILD_FIELDS: ChildField[] = [
  ...new Set(Object.values(TRAITS).flatMap(({ children }) => children?.fields ?? [])),
];

/** What is true of every operation of a kind. */
export function traitsOf({ kind }: { kind: OperationKind }): Traits {
  return TRAITS[kind];
}

export function hasResult(operation: Operation): operation is ResultOperation {
  return traitsOf(operation).hasResult;
}

export function isOutput<Of extends { kind: OperationKind }>(
  operation: Of,
): operation is Of & { kind: OutputKind } {
  return traitsOf(operation).outputTo !== null;
}

export function isTemplated(operation: Operation, field: string): boolean {
  return !traitsOf(operation).untemplated.some((name) => name === field);
}
