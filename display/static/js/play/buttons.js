// The buttons that are always in the same place.

import { h, redraw } from "../dom.js";
import { icon } from "../parts/icons.js";
import { button } from "../parts/widgets.js";
import { openCorrections } from "../sheets/correct.js";
import { openHandCheck } from "../sheets/hand.js";
import { say } from "../words.js";

export function buttons(table) {
  const element = h("section.controls", { "aria-label": say("buttons.name") });
  const offered = [
    button(say("buttons.pass"), () => table.act({ do: "pass" }), { look: ".big", picture: "pass" }),
    button(say("buttons.undo"), () => table.act({ do: "undo" }), { look: ".big", picture: "undo" }),
    button(say("buttons.fix"), () => openCorrections(table), { picture: "pencil" }),
    button(say("buttons.hand"), () => openHandCheck(table), { picture: "hand" }),
  ];
  table.listen(() => {
    const { mayAct, link, state } = table;
    const watching = () => mayAct === false && h("p.watching", icon("eye"), say("link.watching"));
    redraw(element, mayAct, () => (mayAct ? offered : watching()));
    for (const one of offered) one.disabled = link !== "live" || state.teaching;
    offered[0].disabled ||= state.phase === "won" || state.phase === "drawn";
  });
  return element;
}
