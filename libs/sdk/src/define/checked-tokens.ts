import type { OperationInput, SystemVar, TokenRoot } from "../generated/types.ts";

/** Nothing that you can write has this type, so the compiler reports it, message and all. */
export interface Mistake<Message extends string> {
  readonly mistake: Message;
}

/** What a template may read. `string` stands for any key. */
export interface Readable {
  roots: TokenRoot;
  args: string;
  system_vars: SystemVar;
}

type Space = " " | "\n" | "\t";
type Trim<Text extends string> = Text extends `${Space | "{"}${infer Rest}`
  ? Trim<Rest>
  : Text extends `${infer Rest}${Space}`
    ? Trim<Rest>
    : Text;
type Before<Text extends string, Mark extends string> = Text extends `${infer Head}${Mark}${string}`
  ? Head
  : Text;
/** False for text with a part that is only known at run time. */
type IsLiteral<Text extends string> = Record<never, never> extends Record<Text, true> ? false : true;

type KeyMistake<Name extends string, Root, Key, Scope extends Readable> = Root extends "args"
  ? Key extends Scope["args"]
    ? never
    : `{{${Name}}} is not an argument of this tool`
  : Root extends "system_vars"
    ? Key extends Scope["system_vars"]
      ? never
      : `{{${Name}}} is not a system variable here`
    : never;

type TokenMistake<Name extends string, Scope extends Readable> =
  IsLiteral<Name> extends false
    ? never
    : Name extends `${infer Root extends Scope["roots"]}.${infer Path}`
      ? KeyMistake<Name, Root, Before<Path, ".">, Scope>
      : `{{${Name}}} does not start with a root that exists here, as {{userdata.name}} does`;

type MistakesIn<
  Text extends string,
  Scope extends Readable,
  Found = never,
> = Text extends `${infer Head}{{${infer Tail}`
  ? Head extends `${string}\\`
    ? MistakesIn<Tail, Scope, Found>
    : Tail extends `${infer Token}}}${infer Rest}`
      ? MistakesIn<Rest, Scope, Found | TokenMistake<Trim<Before<Token, "?">>, Scope>>
      : Found
  : Found;

type Report<Messages> = [Messages] extends [never] ? unknown : Mistake<Messages & string>;

/** Intersected with a value's own type, this leaves it as it is but for the strings that have a wrong token. */
export type CheckedTokens<Value, Scope extends Readable> = Value extends string
  ? Report<MistakesIn<Value, Scope>>
  : Value extends object
    ? string extends keyof Value
      ? unknown
      : { [Key in keyof Value]: CheckedTokens<Value[Key], Scope> }
    : unknown;

type KnownOperation<Operation> = Extract<OperationInput, { kind: Operation[keyof Operation & "kind"] }>;
type UnknownField<Key> = Mistake<`'${Key & string}' is not a field here`>;

type CheckedConfig<Config, Known, Scope extends Readable> = {
  [Key in keyof Config]: Key extends "source_ts" | "method" | "key" | "agent_name" | "target_agent"
    ? unknown
    : Key extends keyof Known
      ? CheckedTokens<Config[Key], Scope>
      : UnknownField<Key>;
};

// The compiler looks for unknown fields only where it infers nothing, so that is done here as well.
type CheckedOperation<Operation, Scope extends Readable> = {
  [Key in keyof Operation]: Key extends "config"
    ? CheckedConfig<Operation[Key], NonNullable<KnownOperation<Operation>["config"]>, Scope>
    : Key extends keyof KnownOperation<Operation>
      ? KnownOperation<Operation>[Key] extends OperationInput[] | undefined
        ? CheckedOperations<Operation[Key], Scope>
        : unknown
      : UnknownField<Key>;
};

export type CheckedOperations<
  Operations,
  Scope extends Readable,
> = number extends Operations[keyof Operations & "length"]
  ? unknown
  : { [Index in keyof Operations]: CheckedOperation<Operations[Index], Scope> };
