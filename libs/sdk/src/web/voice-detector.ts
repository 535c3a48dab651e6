export type VoiceEvent = { type: "start" } | { type: "utterance"; samples: Float32Array };

export const SAMPLE_RATE = 16_000;

const FRAME_MS = 20;
const FRAME_SAMPLES = (SAMPLE_RATE * FRAME_MS) / 1000;
/** Loud for this long, with no real gap, is speech. A click is shorter. */
const ONSET_FRAMES = 120 / FRAME_MS;
const PAUSE_FRAMES = 600 / FRAME_MS;
/** Kept from before the onset, since words often start softly. */
const LEAD_FRAMES = 400 / FRAME_MS;
const MAX_FRAMES = 30_000 / FRAME_MS;
const NOISE_FRAMES = 3000 / FRAME_MS;
const QUIETEST_SPEECH = 0.012;
const TIMES_NOISE = 3;

/** Cuts sound into utterances by its loudness. Noise is the quietest moment of the last seconds, since speech has gaps and a fan has none. */
export class VoiceDetector {
  #partial: number[] = [];
  #frames: number[][] = [];
  #levels: number[] = [];
  #onset = 0;
  /** Undefined outside an utterance. */
  #quietFrames: number | undefined;

  /** Takes the next samples, at `SAMPLE_RATE`. */
  *push(samples: Iterable<number>): Generator<VoiceEvent> {
    for (const sample of samples) {
      if (this.#partial.push(sample) < FRAME_SAMPLES) continue;
      const event = this.#pushFrame(this.#partial);
      this.#partial = [];
      if (event) yield event;
    }
  }

  /** Ends the utterance that is under way, if there is one. */
  flush(): VoiceEvent | undefined {
    if (this.#quietFrames === undefined) return undefined;
    this.#quietFrames = undefined;
    this.#onset = 0;
    return { type: "utterance", samples: Float32Array.from(this.#frames.splice(0).flat()) };
  }

  #pushFrame(frame: number[]): VoiceEvent | undefined {
    const level = Math.sqrt(frame.reduce((sum, sample) => sum + sample * sample, 0) / frame.length);
    this.#levels = [...this.#levels.slice(1 - NOISE_FRAMES), level];
    const isLoud = level > Math.max(QUIETEST_SPEECH, TIMES_NOISE * Math.min(...this.#levels));
    this.#frames.push(frame);

    if (this.#quietFrames !== undefined) {
      this.#quietFrames = isLoud ? 0 : this.#quietFrames + 1;
      return this.#quietFrames >= PAUSE_FRAMES || this.#frames.length >= MAX_FRAMES
        ? this.flush()
        : undefined;
    }
    if (this.#frames.length > LEAD_FRAMES) this.#frames.shift();
    this.#onset = Math.max(0, this.#onset + (isLoud ? 1 : -1));
    if (this.#onset < ONSET_FRAMES) return undefined;
    this.#quietFrames = 0;
    return { type: "start" };
  }
}
