// Names, who starts, house rules, the turn clock and this screen's sounds.

import { fill, h, refill } from "../dom.js";
import { attempt, button, choice } from "../parts/widgets.js";
import { say } from "../words.js";

const RULES = {
  push: ["landing", "after", "either"],
  win: ["after-action", "on-landing"],
  foul: ["retry", "lose-turn"],
};
const CLOCKS_S = [15, 30, 60, 120];
const [FEWEST, MOST] = [2, 4];
const LONGEST_NAME = 60;

export const standIn = (seat) => say("game.player", { seat: seat + 1 });

export function gameTab({ room, table, sound, close }) {
  const { state } = table;
  const game = {
    players: state.players.map(({ name }, seat) => (name === standIn(seat) ? "" : name)),
    first: state.first,
    rules: { ...state.rules },
  };
  const isUnderWay = state.moves > 0 && state.phase !== "won" && state.phase !== "drawn";

  async function start() {
    const players = game.players.map((name, seat) => name.trim() || standIn(seat));
    await table.api.send("POST", "game", { ...game, players });
    close();
  }

  const rule = ([name, values]) =>
    choice(
      say(`game.${name}.name`),
      values.map((value) => ({ value, label: say(`game.${name}.${value}`) })),
      game.rules[name],
      (value) => (game.rules[name] = value),
    );
  fill(
    room,
    h(
      "div.columns",
      h("div.stack.own-game", h("h3", say("game.players")), seating(game, attempt(start)), score(table)),
      h("div.stack.own-game", h("h3", say("game.rules")), Object.entries(RULES).map(rule)),
      clockChoice(table),
      soundChoices(sound),
    ),
    h(
      "div.sheet-foot.own-game",
      h("p", isUnderWay && say("game.replaces")),
      button(say(isUnderWay ? "game.startNew" : "game.start"), start, { look: ".primary" }),
    ),
  );
}

export function seating(game, start, most = MOST) {
  const element = h("div.stack");

  function add() {
    game.players.push("");
    draw();
    [...element.querySelectorAll("input[type=text]")].at(-1).focus();
  }

  function remove(seat) {
    game.players.splice(seat, 1);
    game.first = game.first === seat ? 0 : game.first - (game.first > seat);
    draw();
  }

  const row = (name, seat) =>
    h(
      "div.seat",
      h("input", {
        type: "text",
        value: name,
        placeholder: standIn(seat),
        "aria-label": standIn(seat),
        maxlength: LONGEST_NAME,
        autocomplete: "off",
        autocapitalize: "words",
        dir: "auto",
        oninput: (event) => (game.players[seat] = event.target.value),
        onkeydown: (event) => {
          if (event.key !== "Enter" || event.isComposing) return;
          event.preventDefault();
          const next = element.querySelectorAll("input[type=text]")[seat + 1];
          if (next) next.focus();
          else start();
        },
      }),
      h(
        "label.pill",
        h("input", {
          type: "radio",
          name: "first",
          checked: seat === game.first,
          "aria-label": say("game.startsNamed", { seat: seat + 1 }),
          onchange: () => (game.first = seat),
        }),
        h("span", say("game.starts")),
      ),
      game.players.length > FEWEST &&
        button(say("game.remove", { seat: seat + 1 }), () => remove(seat), {
          look: ".round",
          picture: "close",
        }),
    );

  function draw() {
    const more = game.players.length < most && button(say("game.add"), add, { picture: "plus" });
    refill(element, game.players.map(row), more);
  }

  draw();
  return element;
}

function score({ state, api }) {
  const reset = async () => {
    await api.send("DELETE", "score");
    element.disabled = true;
  };
  const element = button(say("game.newScore"), reset, { picture: "cup" });
  return state.players.some(({ wins }) => wins) && element;
}

function clockChoice(table) {
  const chosen = table.state.clock?.seconds ?? null;
  const times = [...new Set([...CLOCKS_S, chosen])].filter(Boolean).sort((a, b) => a - b);
  const options = times.map((value) => ({ value, label: say("game.seconds", { count: value }) }));
  const set = (seconds) => attempt(table.api.send)("PUT", "clock", { seconds });
  return choice(say("game.clock"), [{ value: null, label: say("game.noClock") }, ...options], chosen, set);
}

export function soundChoices(sound) {
  const box = (part) => {
    const onchange = (event) => sound.choose(part, event.target.checked);
    const input = h("input", { type: "checkbox", checked: sound.wants(part), onchange });
    return h("label", input, h("span", say(`game.${part}`)));
  };
  return h("fieldset.choice", h("legend", say("game.thisScreen")), h("div", box("tunes"), box("voice")));
}
