// The pages to print.

import { fill, h } from "../js/dom.js";
import { button, note } from "../js/parts/widgets.js";
import { say } from "../js/words.js";
import { isBye, roundName, seatsByName, standingsGrid } from "./parts.js";
import { ask, t } from "./session.js";

const tableName = (game) => (isBye(game) ? t("bye") : say("common.table", game));
const box = (label) => h("li", h("span.box"), label);

const PAGES = {
  seats: ({ round }) => [
    h(
      "div.cuts.small",
      round.games.map((game) =>
        h(
          "section",
          h("h2", tableName(game)),
          h(
            "ol",
            game.players.map(({ name }) => h("li", name)),
          ),
        ),
      ),
    ),
    h("h2", t("show.seats")),
    h(
      "ul.index",
      seatsByName(round).map(({ name, game }) => h("li", h("span", name), h("b", tableName(game)))),
    ),
  ],
  slips: ({ event, round }) =>
    h(
      "div.cuts",
      round.games.filter((game) => !isBye(game)).map((game) => slip(event, game)),
    ),
  rules: ({ event }) =>
    Object.entries(event.rulebook).map(([title, lines]) =>
      h(
        "section.rules",
        h("h2", title),
        h(
          "ul",
          lines.map((line) => h("li", line)),
        ),
      ),
    ),
  standings: ({ event }) => standingsGrid(event.standings),
  codes: ({ codes }) => [
    codes.is_local && note(t("paper.local"), "warning"),
    h(
      "div.cuts",
      codes.tables.map((table) => {
        const command = `quatro tournament join ${table.code} 0 --at ${codes.address}`;
        const own = h("p", h("small", t("paper.own"), " ", h("code", command)));
        return card(say("common.table", table), table, codes.address, own);
      }),
      card(t("paper.judges"), codes.judges, `${codes.address}/desk`),
    ),
  ],
};

const slip = (event, game) =>
  h(
    "section",
    h("h2", t("result.title", game)),
    h("small", `${event.title} · ${t("paper.winner")}`),
    h(
      "ul.ticks",
      game.players.map(({ name }) => box(name)),
      box(t("ending.draw")),
      box(t("ending.time-out")),
    ),
    h("p.signature", t("paper.signed")),
  );

const card = (title, { code, qr_code: src }, address, more) =>
  h(
    "section.code",
    h("img", { src, alt: say("share.code") }),
    h("div", h("h2", title), h("p.big", code), h("p", t("paper.scan", { address }))),
    more,
  );

async function draw(name) {
  const event = await ask("GET", "");
  const codes = name === "codes" && (await ask("GET", "/codes"));
  const round = event.rounds.at(-1);
  const isOver = event.is_last && round?.games.every((game) => game.ending);
  const title = t(`paper.${name === "standings" && isOver ? "finalStandings" : name}`);
  const needsRound = name === "seats" || name === "slips";
  const when = round && (needsRound || (name === "standings" && !isOver)) && ` · ${roundName(round, event)}`;
  document.title = `${event.title}: ${title}`;
  const heading = h("div.grow", h("h1", title), h("p", event.title, when));
  return [
    h(
      "header.head",
      heading,
      button(t("paper.print"), () => print(), { look: ".primary" }),
    ),
    h("main", needsRound && !round ? note(t("notBegun")) : PAGES[name]({ event, round, codes })),
  ];
}

const refused = (error) =>
  h("main", note(error.code === "sign-in" ? t("paper.signIn") : error.message, "warning"));
fill(document.body, await draw(location.pathname.split("/")[2]).catch(refused));
