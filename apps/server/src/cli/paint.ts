import { styleText } from "node:util";

/** Colours a line for a terminal. Control characters, as in an endpoint's answer, would be commands to it. */
export function paint(style: "red" | "green" | "yellow" | "dim" | "bold" | undefined, text: string): string {
  const safe = text.replaceAll(/(?![\n\t])\p{Cc}/gu, "\uFFFD");
  return style && process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, safe) : safe;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
