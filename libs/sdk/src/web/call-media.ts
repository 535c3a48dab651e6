import type { CallSocket } from "./call-socket.ts";
import type { CallStore } from "./call-store.ts";
import { openMicrophone } from "./open-microphone.ts";
import { Player } from "./player.ts";
import { shareVideo, type SharedVideo } from "./share-video.ts";

/** A call's loudspeaker, microphone and camera. The browser may take long over a permission, so the last request wins. */
export class CallMedia {
  readonly #socket: CallSocket;
  readonly #store: CallStore;
  #audio: AudioContext | undefined;
  #player: Player | undefined;
  #closeMicrophone: (() => void) | undefined;
  #video: SharedVideo | undefined;
  readonly #requests = { microphone: 0, video: 0 };

  constructor(socket: CallSocket, store: CallStore) {
    this.#socket = socket;
    this.#store = store;
  }

  /** Within a click, or the browser keeps the page silent. */
  start(): void {
    if (typeof AudioContext === "undefined") return;
    this.#audio = new AudioContext();
    this.#player = new Player(this.#audio, {
      onPlayed: (clip) => this.#socket.send({ type: "played", clip }),
      onSpeaking: (agentSpeaking) => this.#store.update({ agentSpeaking }),
      onError: (error) => this.#store.report(error),
    });
  }

  play(clip: number, audio: ArrayBuffer): void {
    this.#wake();
    if (this.#player) this.#player.add(clip, audio);
    else this.#socket.send({ type: "played", clip });
  }

  silence(): void {
    this.#player?.clear();
  }

  /** Sends the person's words, after how far they had listened and what they are showing. */
  say(words: string | ArrayBuffer): void {
    this.#cutIn();
    this.#video?.capture();
    try {
      this.#socket.say(words);
    } catch (error) {
      return this.#store.report(error);
    }
    this.#store.update({ error: null });
  }

  async setMicrophone(isOn: boolean): Promise<void> {
    const request = ++this.#requests.microphone;
    this.#closeMicrophone?.();
    this.#closeMicrophone = undefined;
    this.#store.update({ microphone: false });
    if (!isOn) return;
    if (!this.#audio) throw new Error("The microphone needs a joined call, in a browser.");
    const close = await openMicrophone(this.#audio, {
      onSpeechStart: () => {
        this.#cutIn();
        this.#store.update({ userSpeaking: true });
      },
      onUtterance: (wav) => {
        this.#store.update({ userSpeaking: false });
        this.say(wav);
      },
    });
    if (request !== this.#requests.microphone) return close();
    this.#closeMicrophone = close;
    this.#wake();
    this.#store.update({ microphone: true });
  }

  async setVideo(source: "camera" | "screen" | null): Promise<MediaStream | undefined> {
    const request = ++this.#requests.video;
    const isWanted = (): boolean => request === this.#requests.video;
    if (this.#video) this.#socket.send({ type: "frame", jpeg: null });
    this.#video?.stop();
    this.#video = undefined;
    this.#store.update({ video: null });
    if (source === null) return undefined;
    const video = await shareVideo(
      source,
      (jpeg) => isWanted() && this.#socket.send({ type: "frame", jpeg }),
    );
    if (!isWanted()) {
      video.stop();
      return undefined;
    }
    // The browser has its own button to stop sharing.
    video.stream.getVideoTracks()[0]?.addEventListener("ended", () => void this.setVideo(null));
    this.#video = video;
    this.#store.update({ video: source });
    return video.stream;
  }

  stop(): void {
    this.silence();
    void this.setMicrophone(false);
    void this.setVideo(null);
    void this.#audio?.close();
    this.#audio = undefined;
  }

  #cutIn(): void {
    this.#socket.send({ type: "cut_in", ...this.#player?.position });
  }

  #wake(): void {
    if (this.#audio?.state === "suspended") this.#audio.resume().catch(() => {});
  }
}
