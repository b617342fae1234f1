// The director's and the judges' page.

import { HOST } from "../js/api.js";
import { changed, fill, h, redraw } from "../js/dom.js";
import { button } from "../js/parts/widgets.js";
import { remember } from "../js/stored.js";
import { callsTab } from "./desk/calls.js";
import { moreTab } from "./desk/more.js";
import { playersTab } from "./desk/players.js";
import { logTab, resultsTab, standingsTab } from "./desk/records.js";
import { seatingTab } from "./desk/seating.js";
import { tablesTab } from "./desk/tables.js";
import { brand, field, form, textInput } from "./parts.js";
import { Following, ask, isSignedIn, keepToken, signOut, t } from "./session.js";

// Each takes the desk and an empty room, and gives a function that brings the room up to date.
const TABS = {
  tables: tablesTab,
  calls: callsTab,
  seating: seatingTab,
  players: playersTab,
  results: resultsTab,
  standings: standingsTab,
  log: logTab,
  more: moreTab,
};
const DIRECTORS = ["seating", "players", "more"];

function signIn() {
  const name = textInput({ required: true, maxlength: 60 });
  const passcode = textInput({ required: true, type: "password" });
  async function go() {
    keepToken((await ask("POST", "/sign-in", { name: name.value, passcode: passcode.value })).token);
    openDesk();
  }
  const fields = [field(t("signIn.name"), name), field(t("signIn.passcode"), passcode)];
  const help = h("p.soft", t("signIn.help"));
  fill(document.body, h("main.card.alone", brand(t("signIn.title")), form(t("signIn.go"), go, fields), help));
}

function openDesk() {
  const desk = new Following("/desk", draw);
  const [bar, tabs, main] = [h("header.bar"), h("nav.sections", { "aria-label": t("tabs.name") }), h("main")];
  let update = null;
  fill(document.body, bar, tabs, desk.banner, main);

  function draw() {
    const { event } = desk;
    if (!event) return;
    const offered = Object.keys(TABS).filter(
      (name) => event.role === "director" || !DIRECTORS.includes(name),
    );
    const usual = event.role === "judge" ? "calls" : event.rounds.length ? "tables" : "players";
    if (!offered.includes(location.hash.slice(1))) history.replaceState(null, "", `#${usual}`);
    const shown = location.hash.slice(1);
    redraw(bar, event.title, () => {
      // It opens every table's page.
      remember(`key.${HOST}`, event.key);
      const out = button(t("signIn.out"), signOut, { look: ".tool" });
      return [brand(h("span", event.title)), h("div.tools", h("span.chip", event.name), out)];
    });
    redraw(tabs, [shown, event.calls.length], () =>
      offered.map((name) => {
        const count =
          name === "calls" && event.calls.length > 0 && h("span.count", String(event.calls.length));
        return h("a", { href: `#${name}`, "aria-current": name === shown }, t(`tabs.${name}`), count);
      }),
    );
    if (changed(main, shown)) update = TABS[shown](desk, fill(main).appendChild(h("div.room")));
    update();
  }

  addEventListener("hashchange", draw);
  desk.run();
}

if (isSignedIn()) openDesk();
else signIn();
