const HEADER_BYTES = 44;

/** One channel of 16-bit PCM, which every speech-to-text service reads. */
export function encodeWav(samples: Float32Array, sampleRate: number): ArrayBuffer {
  const buffer = new ArrayBuffer(HEADER_BYTES + 2 * samples.length);
  const view = new DataView(buffer);
  new TextEncoder().encodeInto("RIFF....WAVEfmt ....................data", new Uint8Array(buffer));
  view.setUint32(4, buffer.byteLength - 8, true);
  view.setUint32(16, 16, true); // The length of the format.
  view.setUint16(20, 1, true); // PCM.
  view.setUint16(22, 1, true); // Channels.
  view.setUint32(24, sampleRate, true);
  view.setUint32(28, 2 * sampleRate, true); // Bytes a second.
  view.setUint16(32, 2, true); // Bytes a sample.
  view.setUint16(34, 16, true); // Bits a sample.
  view.setUint32(40, 2 * samples.length, true);
  samples.forEach((sample, index) =>
    view.setInt16(HEADER_BYTES + 2 * index, Math.max(-1, Math.min(1, sample)) * 0x7fff, true),
  );
  return buffer;
}
