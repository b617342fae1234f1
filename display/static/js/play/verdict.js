// The card that says what happened and what is wanted next.

import { changed, h, refill } from "../dom.js";
import { icon } from "../parts/icons.js";
import { emptyPicture, load } from "../parts/pictures.js";
import { tilePicture } from "../parts/tiles.js";
import { attempt, button } from "../parts/widgets.js";
import { correctTile } from "../sheets/correct.js";
import { openSetUp } from "../sheets/set-up.js";
import { say } from "../words.js";

// In letters. The fewer, the bigger they are drawn.
const [SHORT_TITLE, LONG_TITLE] = [13, 26];
const EARLIER_MOVES = 2;

export function verdict(table, sound) {
  const element = h("section.verdict", { "aria-label": say("verdict.name"), tabindex: 0 });
  const setUp = (tab) => () => openSetUp(table, sound, tab);
  table.listen(() => {
    const { revision, teaching, input, camera, advice, events } = table.state;
    if (!changed(element, [revision, teaching, input, camera, advice, events.at(-1)?.id, table.mayAct]))
      return;
    const { tone, title, body, buttons = [] } = describe(table, setUp);
    element.dataset.tone = tone;
    const offered = table.mayAct ? buttons.flat().filter(Boolean) : [];
    refill(
      element,
      h("h2", title),
      body,
      offered.length > 0 && h("div.answers", offered),
      !teaching && blindness(table, setUp("camera")),
    );
    const letters = element.firstChild.textContent.length;
    element.dataset.title = letters <= SHORT_TITLE ? "short" : letters <= LONG_TITLE ? "middling" : "long";
    element.tabIndex = 0;
  });
  return element;
}

function describe(table, setUp) {
  const { state } = table;
  const context = {
    table,
    state,
    setUp,
    name: state.players[state.turn].name,
    last: state.events.at(-1),
    isTapped: state.input === "taps",
    doing: (label, action, options) => button(label, () => table.act(action, state.revision), options),
  };
  if (state.teaching) return teaching(context);
  if (state.clearing) return clearing(context);
  if (state.choices.length) return question(context);
  const phases = { playing, "swap-owed": swapOwed, "push-owed": pushOwed, foul, unsure, won, drawn };
  return phases[state.phase](context);
}

const line = (text) => h("p", text);
const labelled = (label, text, look = "") => h(`p.labelled${look}`, h("b", say(label)), h("span", text));

/** An answer to a tap, such as "There is no move to take back", whatever else the card is saying. */
const remark = ({ last }) => ["note", "judge"].includes(last?.event) && h("p.remark", last.message);

const beside = (tile, text) =>
  h("p.latest", tile && h("span", { "aria-hidden": true }, tilePicture(tile)), text);

/** The moves before the last, for someone who looked away. */
function earlier(events) {
  const thisGame = events.slice(events.findLastIndex((event) => event.event === "start") + 1, -1);
  const moves = thisGame.filter(({ event }) => ["place", "swap", "push", "pass", "undo"].includes(event));
  const items = moves.slice(-EARLIER_MOVES).map(({ message }) => h("li", message));
  return items.length > 0 && h("ul.earlier", items.reverse());
}

const lastPlayed = ({ events }) => events.findLast((event) => event.event === "place")?.tile;

function playing(context) {
  const { state, name, last, isTapped, doing, setUp } = context;
  const pushOut =
    isTapped && state.may_push && doing(say("verdict.pushOut"), { do: "push" }, { picture: "push" });
  if (last?.event === "illegal" && last.reason === "must-play") {
    const body = [line(last.message), labelled("verdict.ruleLabel", say("verdict.rule.must-play"))];
    return { tone: "foul", title: say("verdict.foul.must-play", { name: last.player }), body };
  }
  if (state.robbed) {
    const body = [beside(lastPlayed(state), say("verdict.robThen", { name })), remark(context)];
    return { tone: "owed", title: say("verdict.rob", { name: state.robbed }), body };
  }
  if (!state.moves && !state.trays.flat().length) {
    return {
      tone: "calm",
      title: say("verdict.starts", { name }),
      body: [line(say(isTapped ? "verdict.tapFirst" : "verdict.dropFirst")), remark(context)],
      buttons: [button(say("verdict.whoPlays"), setUp("game"), { look: ".own-game", picture: "pencil" })],
    };
  }
  const body = last && [beside(last.tile ?? last.out, last.message), earlier(state.events)];
  return { tone: "calm", title: say("verdict.turn", { name }), body, buttons: [pushOut] };
}

function swapOwed(context) {
  const { state, name, isTapped, doing } = context;
  return {
    tone: "owed",
    title: [icon("swap"), say("verdict.swap")],
    body: [
      beside(lastPlayed(state), isTapped ? say("verdict.swapByTaps", { name }) : state.prompt),
      remark(context),
    ],
    buttons: [state.may_skip_swap && doing(say("verdict.swapEmpty"), { do: "accept" })],
  };
}

function pushOwed(context) {
  const { state, isTapped, doing } = context;
  return {
    tone: "owed",
    title: [icon("push"), say("verdict.push")],
    body: [beside(lastPlayed(state), state.prompt), remark(context)],
    buttons: [isTapped && doing(say("verdict.pushed"), { do: "push" }, { look: ".primary" })],
  };
}

function foul(context) {
  const { table, state, isTapped, doing } = context;
  const { reason, tile, message, player } = state.foul.verdict;
  const neighbours = state.foul.neighbours.map(([tray, row]) => state.trays[tray - 1][row - 1]);
  const tray = state.trays.findIndex((tiles) => tiles.includes(tile));
  const slot = tray >= 0 && [tray + 1, state.trays[tray].indexOf(tile) + 1];
  const unequal = h("span", { role: "img", "aria-label": say("verdict.matchesNone") }, icon("unequal"));
  // The verdict went on to say how to mend it. The prompt says that as the stand is now.
  const [why, afterwards = ""] = message.split(state.prompt);
  return {
    tone: "foul",
    title: say(`verdict.foul.${reason}`, { name: player }),
    body: [
      neighbours.length > 0 && h("div.mismatch", tilePicture(tile), unequal, neighbours.map(tilePicture)),
      h("p.why", why),
      labelled("verdict.ruleLabel", say(`verdict.rule.${reason}`)),
      labelled("verdict.mendLabel", state.prompt + afterwards, ".mending"),
      remark(context),
    ],
    buttons: [
      isTapped && doing(say("verdict.mend"), { do: "mend" }, { look: ".primary" }),
      !isTapped && slot && button(say("verdict.misread"), () => correctTile(table, slot)),
      doing(say("verdict.letStand"), { do: "accept" }),
    ],
  };
}

function question({ table, state }) {
  const crop = emptyPicture(say("verdict.crop"));
  const isAboutOne = state.marked.length <= 1;
  if (table.mayAct) load(crop, table.api, "question.jpg");
  const answer = (tile) => attempt(() => table.act({ do: "answer", tile }, state.revision));
  return {
    tone: "unsure",
    title: say(isAboutOne ? "verdict.whichTile" : "verdict.whichFirst"),
    body: h("div.question", crop, line(state.prompt)),
    buttons: [
      state.choices.map((tile) => h("button.tile-button", { onclick: answer(tile) }, tilePicture(tile))),
      state.marked.length === 1 &&
        button(say("verdict.otherTile"), () => correctTile(table, state.marked[0])),
    ],
  };
}

const unsure = (context) => ({
  tone: "unsure",
  title: say("verdict.unsure"),
  body: [line(context.state.prompt), remark(context)],
  buttons: [context.doing(say("verdict.ok"), { do: "accept" })],
});

const clearing = ({ name, doing }) => ({
  tone: "unsure",
  title: say("verdict.clear"),
  body: line(say("verdict.clearThen", { name })),
  buttons: [doing(say("verdict.carryOn"), { do: "accept" })],
});

const rematch = ({ doing }) =>
  doing(say("verdict.rematch"), { do: "rematch" }, { look: ".primary.own-game", picture: "again" });

function won(context) {
  const { table, state, name, doing } = context;
  const title = [icon("cup"), h("span", say("verdict.win", { name }))];
  const tiles = state.lines.map((cells) => cells.map(([tray, row]) => state.trays[tray - 1][row - 1]));
  const winning = h("div.winning", tiles[0]?.filter(Boolean).map(tilePicture));
  if (state.winner_confirmed || !table.mayAct) {
    return {
      tone: "won",
      title,
      body: [winning, line(say("verdict.winBy", { count: tiles[0]?.length }))],
      buttons: [rematch(context)],
    };
  }
  const naming = (label, seat, look) =>
    doing(say(label, { name: state.players[seat].name }), { do: "turn", seat }, { look });
  return {
    tone: "won",
    title,
    body: [winning, line(say("verdict.whoWon", { name }))],
    buttons: [
      naming("verdict.yesWinner", state.turn, ".primary"),
      state.players.map((_, seat) => seat !== state.turn && naming("verdict.noWinner", seat, "")),
    ],
  };
}

const drawn = (context) => ({
  tone: "calm",
  title: say("verdict.draw"),
  body: line(context.state.events.findLast((event) => event.event === "draw")?.message),
  buttons: [rematch(context)],
});

const teaching = ({ table, setUp }) => ({
  tone: "owed",
  title: say("verdict.teaching"),
  body: line(say("verdict.teachingWaits")),
  buttons: [
    button(say("verdict.teachOn"), setUp("teach"), { look: ".primary" }),
    button(say("teach.stop"), () => table.api.send("DELETE", "lesson")),
  ],
});

function blindness({ state: { camera, advice }, mayAct }, look) {
  // The first moment of a search, before there is any advice, is not worth a warning.
  if (camera === "well" || camera === "none" || (camera === "searching" && !advice)) return null;
  const text = h("span", advice ?? say(`verdict.blind.${camera}`));
  return h("div.blind", icon("warning"), text, mayAct && button(say("verdict.seeCamera"), look));
}
