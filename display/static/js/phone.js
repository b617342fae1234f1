// A phone as the camera. It posts one frame at a time, so a slow network drops frames and never queues them.

import { Api, Refusal, tableInAddress } from "./api.js";
import { keepAwake } from "./awake.js";
import { fill, h, pause, redraw } from "./dom.js";
import { button, note } from "./parts/widgets.js";
import { say } from "./words.js";

const FRAME_MS = 100;
const RETRY_MS = 1000;
const LONGEST_SIDE_PX = 1280;
const JPEG_QUALITY = 0.8;

const api = new Api(tableInAddress());
const phone = Math.random().toString(36).slice(2);
const video = h("video", { playsinline: true, hidden: true, "aria-label": say("phone.picture") });
const canvas = h("canvas");
const status = h("div", { role: "status" });
const intro = h("div.intro", h("img", { src: "/static/icon.svg", alt: "" }), h("p", say("phone.how")));
const startButton = button(say("phone.start"), start, { look: ".primary.big", picture: "camera" });
const stopButton = button(say("phone.stop"), () => stop(), { hidden: true });
let stream = null;

const tell = (text, tone = "warning") => redraw(status, text, () => text && note(text, tone));

async function start() {
  const wish = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
  try {
    stream = await navigator.mediaDevices.getUserMedia({ video: wish });
    video.srcObject = stream;
    showRunning(true);
    await video.play();
  } catch (error) {
    return stop(say(error.name === "NotAllowedError" ? "phone.denied" : "phone.missing"));
  }
  stream.getVideoTracks()[0].onended = () => stop(say("phone.ended"));
  keepSending(stream);
}

function stop(why = null) {
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
  showRunning(false);
  tell(why);
}

function showRunning(isRunning) {
  video.hidden = stopButton.hidden = !isRunning;
  intro.hidden = startButton.hidden = isRunning;
}

async function keepSending(from) {
  while (stream === from) {
    let rest = pause(FRAME_MS);
    try {
      // A hidden page's video stands still, and the referee must not take that for a stand at rest.
      const answer = !document.hidden && video.videoWidth && (await sendFrame());
      if (answer && stream === from) report(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (stream === from) tell(error.message);
      rest = pause(RETRY_MS);
      if (error.code === "no-key") await api.unlock().catch(() => {});
    }
    await rest;
  }
}

function report({ camera, advice }) {
  if (camera === "well") tell(say("phone.well"), "good");
  else tell(advice ?? say("phone.searching"));
}

async function sendFrame() {
  const scale = Math.min(LONGEST_SIDE_PX / Math.max(video.videoWidth, video.videoHeight), 1);
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  const frame = await new Promise((done) => canvas.toBlob(done, "image/jpeg", JPEG_QUALITY));
  return frame && api.send("POST", `frames?phone=${phone}`, frame);
}

video.muted = true;
document.addEventListener(
  "visibilitychange",
  () => stream && !document.hidden && video.play().catch(() => {}),
);
document.title = say("phone.title");
fill(
  document.body,
  h("main", h("h1", say("phone.title")), intro, video, h("div.foot", status, startButton, stopButton)),
);
keepAwake();
startButton.disabled = true;
if (!navigator.mediaDevices) tell(say("phone.insecure"));
else if ((await api.unlock().catch(() => null)) === false) tell(say("refusals.no-key"));
else startButton.disabled = false;
