import { expect, test } from "vitest";
import { SAMPLE_RATE, VoiceDetector } from "./voice-detector.ts";

const tone = (seconds: number, volume: number) =>
  Array.from({ length: seconds * SAMPLE_RATE }, (_, index) => volume * Math.sin(index / 5));

function utteranceSeconds(...parts: number[][]): number[] {
  return [...new VoiceDetector().push(parts.flat())].flatMap((event) =>
    event.type === "utterance" ? event.samples.length / SAMPLE_RATE : [],
  );
}

test("a short gap stays within an utterance, and a pause ends it", () => {
  expect(
    utteranceSeconds(
      tone(1, 0),
      tone(0.5, 0.2),
      tone(0.3, 0),
      tone(0.5, 0.2),
      tone(1, 0),
      tone(0.3, 0.2),
      tone(1, 0),
    ),
  ).toEqual([2.18, 1.18]);
});

test("a click and a steady hum are not speech, but words over the hum are", () => {
  expect(utteranceSeconds(tone(1, 0), tone(0.04, 0.9), tone(1, 0))).toEqual([]);
  expect(utteranceSeconds(tone(5, 0.05))).toEqual([]);
  expect(utteranceSeconds(tone(2, 0.05), tone(1, 0.4), tone(2, 0.05))).toHaveLength(1);
});

test("someone who never pauses is cut at 30 seconds, within the server's limit", () => {
  const words = Array.from({ length: 32 }, () => [tone(0.1, 0), tone(0.9, 0.2)]).flat();
  expect(utteranceSeconds(...words)).toEqual([30]);
});
