import { onTestFinished } from "vitest";
import {
  startScriptedModel,
  type ScriptedModel,
  type ScriptOptions,
  type Step,
} from "./start-scripted-model.ts";

export type * from "./start-scripted-model.ts";

/** A scripted model for the current test, which fails if the conversation strayed from the script. */
export async function scriptedModel(steps: Step[], options: ScriptOptions = {}): Promise<ScriptedModel> {
  const model = await startScriptedModel(steps, options);
  onTestFinished(async () => {
    await model.close();
    model.verify();
  });
  return model;
}
