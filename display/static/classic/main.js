// The page of a table of classic UNO.

import { keepAwake } from "../js/awake.js";
import { fill, h, redraw } from "../js/dom.js";
import { LiveTable } from "../js/live.js";
import { icon } from "../js/parts/icons.js";
import { button } from "../js/parts/widgets.js";
import { bar } from "../js/play/bar.js";
import { Sound } from "../js/play/sound.js";
import { openSetUp } from "../js/sheets/set-up.js";
import { say } from "../js/words.js";
import { controls } from "./controls.js";
import { mat } from "./mat.js";
import { openScores } from "./scores.js";
import { seats } from "./seats.js";
import { TABS } from "./set-up.js";
import { verdict } from "./verdict.js";
import { t } from "./words.js";

// The first of these tunes that has one of its kinds among the events is played.
const TUNES = {
  win: ["win", "match"],
  foul: ["illegal", "catch"],
  unsure: ["unsure"],
  judge: ["uno"],
  legal: ["play", "top"],
  done: ["draw", "penalty", "colour", "score", "restored", "allowed", "undo", "corrected"],
};

const table = new LiveTable(1);
const sound = new Sound();
const banner = h("div.banner", { role: "alert" }, h("p", say("link.connecting")));
const announcer = h("p.unseen", { role: "status", id: "announcer" });
const setUp = (tab) => openSetUp(table, sound, tab, TABS);

const tools = () => [
  button(t("scores"), () => openScores(table), { look: ".tool", picture: "cup" }),
  table.mayAct && button(say("bar.setUp"), () => setUp("game"), { look: ".tool", picture: "sliders" }),
];
const main = h("main.match", verdict(table, setUp), mat(table), seats(table), controls(table));
document.body.dataset.link = table.link;
fill(document.body, bar(table, sound, tools), banner, main, announcer);

table.listen((events) => {
  const { link, state } = table;
  if (link === "live" && document.body.dataset.link === "stale") fill(announcer, say("link.back"));
  document.body.dataset.link = link;
  document.body.dataset.phase = state.phase;
  redraw(banner, link, () => link !== "live" && h("p", icon("warning"), say(`link.${link}`)));
  if (!events.length) return;
  const said = events.map((event) => event.message).join(" ");
  const words = said.includes(state.prompt) ? said : `${said} ${state.prompt}`;
  const tune = Object.keys(TUNES).find((name) => events.some(({ event }) => TUNES[name].includes(event)));
  fill(announcer, words);
  sound.signal(tune === "legal" && (state.owed || state.phase === "naming") ? "owed" : tune, words);
});
table.open();
keepAwake();
