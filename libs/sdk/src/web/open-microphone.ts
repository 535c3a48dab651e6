import { encodeWav } from "./encode-wav.ts";
import { SAMPLE_RATE, VoiceDetector, type VoiceEvent } from "./voice-detector.ts";

export interface MicrophoneListener {
  onSpeechStart(): void;
  onUtterance(wav: ArrayBuffer): void;
}

/** Listens until the returned function is called, which also delivers what was being said. */
export async function openMicrophone(audio: AudioContext, listener: MicrophoneListener): Promise<() => void> {
  if (!navigator.mediaDevices)
    throw new Error("The microphone needs a page that is served over HTTPS or from localhost.");
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true },
  });
  const detector = new VoiceDetector();
  const resample = createResampler(audio.sampleRate);
  const report = (event: VoiceEvent | undefined): void => {
    if (event?.type === "start") listener.onSpeechStart();
    else if (event) listener.onUtterance(encodeWav(event.samples, SAMPLE_RATE));
  };

  const source = audio.createMediaStreamSource(stream);
  // Its successor, the worklet, needs a script at a URL, which each site would have to host or open its CSP to.
  const processor = audio.createScriptProcessor(2048, 1, 1);
  processor.onaudioprocess = ({ inputBuffer }) => {
    for (const event of detector.push(resample(inputBuffer.getChannelData(0)))) report(event);
  };
  // It runs only while it leads somewhere, and puts out silence.
  source.connect(processor).connect(audio.destination);

  return () => {
    processor.onaudioprocess = null;
    source.disconnect();
    processor.disconnect();
    for (const track of stream.getTracks()) track.stop();
    report(detector.flush());
  };
}

/** Each new sample is the mean of those that it replaces. Not every browser connects a microphone to a context of another rate. */
function createResampler(fromRate: number): (samples: Float32Array) => Generator<number> {
  let [sum, count, phase] = [0, 0, 0];
  return function* (samples) {
    for (const sample of samples) {
      sum += sample;
      count++;
      phase += SAMPLE_RATE;
      if (phase < fromRate) continue;
      for (; phase >= fromRate; phase -= fromRate) yield sum / count;
      [sum, count] = [0, 0];
    }
  };
}
