// The strip that a table's page has at an event: its round and clock, calling a judge, and a bare result.

import { Api, request, tableInAddress } from "../js/api.js";
import { fill, h, pause, redraw } from "../js/dom.js";
import { icon } from "../js/parts/icons.js";
import { button, choice, openSheet, toast } from "../js/parts/widgets.js";
import { say } from "../js/words.js";
import { clockText, form } from "./parts.js";
import { t } from "./session.js";

const ASK_MS = 500;

const api = new Api(tableInAddress());
const strip = h("section.strip", { "aria-label": t("strip.name") });
const clock = h("b.time", { role: "timer" });
document.querySelector(".banner").before(strip);

function drawn({ table, fixture, elsewhere, cut_off: isCutOff }, isUp, mayAct) {
  if (!fixture) return h("p", t(elsewhere ? "strip.elsewhere" : isCutOff ? "strip.cutOff" : "strip.waiting"));
  const { round, result, judge_called: isCalled } = fixture;
  const news = isCalled
    ? t("strip.called")
    : (result ?? (isUp ? t("clock.up") : isCutOff && t("strip.cutOff")));
  const call = () => api.send("POST", "actions", { do: "judge" });
  return [
    h(
      "span",
      location.pathname === "/" && `${say("common.table", { table })} · `,
      t("round", { number: round }),
    ),
    !result && clock,
    h("p", { role: "status" }, news && [icon(result && !isCalled ? "cup" : "warning"), news]),
    mayAct && [
      button(t("strip.result"), () => openSlip(fixture), { look: ".tool", picture: "pencil" }),
      button(t("strip.call"), call, { look: ".tool", picture: "hand", disabled: isCalled }),
    ],
  ];
}

function openSlip({ game, players }) {
  const sheet = openSheet(t("strip.result"), ".fitted.narrow");
  const seats = players.map((label, value) => ({ value, label }));
  let winner;
  async function send() {
    if (winner === undefined) return toast(t("strip.who"));
    await api.send("POST", "slip", { game, winner });
    sheet.close();
    toast(t("strip.sent"), "good");
  }
  const options = [...seats, { value: null, label: t("ending.draw") }];
  fill(
    sheet.body,
    form(
      t("result.save"),
      send,
      choice(t("strip.who"), options, winner, (seat) => (winner = seat)),
    ),
  );
}

let mayAct = null;
addEventListener("hashchange", () => (mayAct = null));
for (;;) {
  mayAct ??= await api.unlock().catch(() => null);
  const told = await request(`/api/tables/${api.table}/fixture`).catch(() => null);
  if (told) {
    const isUp = told.seconds_left <= 0;
    fill(clock, clockText(told.seconds_left));
    const inputs = [
      { ...told, seconds_left: 0, fixture: { ...told.fixture, seconds_left: 0 } },
      isUp,
      mayAct,
    ];
    redraw(strip, inputs, () => drawn(told, isUp, mayAct));
  }
  await pause(ASK_MS);
}
