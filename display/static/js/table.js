// The page of one table.

import { tableInAddress } from "./api.js";
import { keepAwake } from "./awake.js";
import { fill, h, redraw } from "./dom.js";
import { LiveTable } from "./live.js";
import { icon } from "./parts/icons.js";
import { bar } from "./play/bar.js";
import { board } from "./play/board.js";
import { buttons } from "./play/buttons.js";
import { players } from "./play/players.js";
import { Sound } from "./play/sound.js";
import { verdict } from "./play/verdict.js";
import { say } from "./words.js";

const table = new LiveTable(tableInAddress());
const sound = new Sound();
const banner = h("div.banner", { role: "alert" }, h("p", say("link.connecting")));
const announcer = h("p.unseen", { role: "status", id: "announcer" });

function timeIsUp(words) {
  fill(announcer, words);
  sound.signal("time", words);
}

const main = h("main.game", verdict(table, sound), board(table), players(table, timeIsUp), buttons(table));
document.body.dataset.link = table.link;
fill(document.body, bar(table, sound), banner, main, announcer);

table.listen((events) => {
  const { link, state } = table;
  if (link === "live" && document.body.dataset.link === "stale") fill(announcer, say("link.back"));
  document.body.dataset.link = link;
  document.body.dataset.phase = state.phase;
  redraw(banner, link, () => link !== "live" && h("p", icon("warning"), say(`link.${link}`)));
  if (!events.length) return;
  const said = events.map((event) => event.message).join(" ");
  const isOver = state.phase === "won" || state.phase === "drawn";
  const words = isOver || said.includes(state.prompt) ? said : `${said} ${state.prompt}`;
  fill(announcer, words);
  sound.announce(events, state.phase.endsWith("-owed") || Boolean(state.robbed), words);
});
table.open();
keepAwake();
