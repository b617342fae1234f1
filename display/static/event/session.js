// Talking to the event, as staff if this browser has signed in.

import { HOST, request } from "../js/api.js";
import { fill, h, pause, redraw } from "../js/dom.js";
import { icon } from "../js/parts/icons.js";
import { isStillServed } from "../js/replaced.js";
import { recall, remember } from "../js/stored.js";
import { say } from "../js/words.js";

const ASK_MS = 1000;
const TICK_MS = 250;
// Seating 512 players takes seconds.
const PATIENCE_MS = 30000;

export const t = (key, blanks) => say(`event.${key}`, blanks);
export const isSignedIn = () => Boolean(recall("staff"));
export const keepToken = (token) => remember("staff", token);

export function ask(method, path, body, patienceMs = PATIENCE_MS) {
  const headers = isSignedIn() ? { Authorization: `Bearer ${recall("staff")}` } : {};
  if (body !== undefined && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  return request(`/api/event${path}`, { method, headers, body }, patienceMs);
}

/** Keeps `event` and `live` up to date. It asks once a second, which holds up better on poor Wi-Fi. */
export class Following {
  event = null;
  live = null;
  isPaused = false;
  banner = h("div.banner", { role: "alert" });
  #path;
  #draw;
  #asked = 0;
  #drawn = 0;
  #tickedAt = 0;

  constructor(path, draw) {
    this.#path = path;
    this.#draw = draw;
  }

  async run() {
    setInterval(() => this.#tick(), TICK_MS);
    for (;;) {
      if (!this.isPaused) await this.refresh();
      await pause(ASK_MS);
    }
  }

  async refresh() {
    const turn = ++this.#asked;
    let live, event;
    try {
      live = await ask("GET", "/live", undefined, 8 * ASK_MS);
      event = live.revision === this.event?.revision ? this.event : await ask("GET", this.#path);
    } catch (error) {
      if (error.code === "sign-in" && !this.isPaused) return signOut();
      if (error.code === "not-found") await isStillServed();
    }
    if (turn < this.#drawn) return;
    this.#drawn = turn;
    document.body.dataset.link = event ? "live" : "stale";
    redraw(this.banner, !event, () => !event && h("p", icon("warning"), say("link.stale")));
    if (!event) return;
    Object.assign(this, { live, event });
    this.#tickedAt = performance.now();
    document.title = event.title;
    this.#draw();
  }

  /** The clocks run on between answers, so that they skip no second. */
  #tick() {
    if (!this.live?.clock?.running) return;
    const passed = (performance.now() - this.#tickedAt) / 1000;
    this.#tickedAt = performance.now();
    for (const one of [this.live.clock, ...this.live.tables]) if (!one.stopped) one.seconds_left -= passed;
    this.#draw();
  }

  /** One of the deeds of the API. */
  async act(deed) {
    await ask("POST", "/deeds", deed);
    await this.refresh();
  }
}

export function signOut() {
  keepToken("");
  remember(`key.${HOST}`, "");
  fill(document.body);
  location.reload();
}
