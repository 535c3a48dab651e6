export interface PlayerListener {
  onPlayed(clip: number): void;
  onSpeaking(isSpeaking: boolean): void;
  onError(error: unknown): void;
}

interface Scheduled {
  clip: number;
  source: AudioBufferSourceNode;
  start: number;
  end: number;
}

/** Plays the agent's clips back to back. */
export class Player {
  readonly #audio: AudioContext;
  readonly #listener: PlayerListener;
  #scheduled: Scheduled[] = [];
  #decoding = Promise.resolve();
  #clearings = 0;

  constructor(audio: AudioContext, listener: PlayerListener) {
    this.#audio = audio;
    this.#listener = listener;
  }

  get position(): { clip?: number; progress?: number } {
    const [playing] = this.#scheduled;
    if (!playing) return {};
    const progress = (this.#audio.currentTime - playing.start) / (playing.end - playing.start) || 0;
    return { clip: playing.clip, progress: Math.max(0, Math.min(1, progress)) };
  }

  add(clip: number, file: ArrayBuffer): void {
    const clearings = this.#clearings;
    this.#decoding = this.#decoding.then(async () => {
      const buffer = await this.#audio.decodeAudioData(file).catch((error: unknown) => {
        this.#listener.onError(error);
        // A moment's silence in its place, so that clips are still reported in order.
        return this.#audio.createBuffer(1, 1, this.#audio.sampleRate);
      });
      if (clearings === this.#clearings) this.#schedule(clip, buffer);
    });
  }

  clear(): void {
    this.#clearings++;
    for (const { source } of this.#scheduled.splice(0)) {
      source.onended = null;
      source.stop();
    }
    this.#listener.onSpeaking(false);
  }

  #schedule(clip: number, buffer: AudioBuffer): void {
    const source = new AudioBufferSourceNode(this.#audio, { buffer });
    const start = Math.max(this.#audio.currentTime, this.#scheduled.at(-1)?.end ?? 0);
    this.#scheduled.push({ clip, source, start, end: start + buffer.duration });
    source.onended = () => {
      this.#scheduled = this.#scheduled.filter((other) => other.source !== source);
      this.#listener.onPlayed(clip);
      this.#listener.onSpeaking(this.#scheduled.length > 0);
    };
    source.connect(this.#audio.destination);
    source.start(start);
    this.#listener.onSpeaking(true);
  }
}
