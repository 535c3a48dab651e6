const FRAME_INTERVAL_MS = 1000;
const LONGEST_SIDE = 1280;
const JPEG_QUALITY = 0.7;

export interface SharedVideo {
  stream: MediaStream;
  /** Takes a frame now, ahead of the next regular one. */
  capture(): void;
  stop(): void;
}

/** Takes a JPEG, in base64, from the camera or the screen once a second. */
export async function shareVideo(
  source: "camera" | "screen",
  onFrame: (jpeg: string) => void,
): Promise<SharedVideo> {
  const devices = navigator.mediaDevices;
  const stream = await (source === "camera"
    ? devices.getUserMedia({ video: true })
    : devices.getDisplayMedia({ video: true }));
  const video = Object.assign(document.createElement("video"), {
    srcObject: stream,
    muted: true,
    playsInline: true,
  });
  const canvas = document.createElement("canvas");
  const capture = (): void => {
    if (video.videoWidth === 0) return;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    canvas.width = Math.ceil(video.videoWidth * scale);
    canvas.height = Math.ceil(video.videoHeight * scale);
    canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
    onFrame(canvas.toDataURL("image/jpeg", JPEG_QUALITY).replace(/^.*,/, ""));
  };
  const timer = setInterval(capture, FRAME_INTERVAL_MS);
  const stop = (): void => {
    clearInterval(timer);
    for (const track of stream.getTracks()) track.stop();
  };
  await video.play().catch((error: unknown) => {
    stop();
    throw error;
  });
  return { stream, capture, stop };
}
