// The settings, the pages for the wall and for paper, and the event's files.

import { fill, h, redraw } from "../../js/dom.js";
import { button, note, openSheet, toast } from "../../js/parts/widgets.js";
import words from "/words.js";
import { field, form, link, textInput } from "../parts.js";
import { ask, t } from "../session.js";

export function moreTab(desk, room) {
  const settings = h("div.card.stack");
  const pages = (folder, section, names) =>
    h(
      "div.row",
      names.map((name) => link(`/${folder}/${name}`, t(`${section}.${name}`), { target: "_blank" })),
    );
  const files = ["db", "csv", "xlsx", "json"].map((kind) =>
    button(t(`more.${kind}`), () => download(desk.event.title, kind), { picture: "save" }),
  );
  const tools = h(
    "div.card.stack",
    [h("h2", t("more.projector")), pages("show", "show", ["seats", "clock", "standings"])],
    [h("h2", t("more.paper")), pages("print", "paper", ["codes", "rules", "seats", "slips", "standings"])],
    [h("h2", t("more.files")), h("div.row", files), h("p.soft", t("more.restore"))],
    [
      h("h2", t("more.after")),
      button(t("more.erase"), () => openErase(desk), { look: ".danger", picture: "bin" }),
    ],
  );
  fill(room, h("div.aside.even", tools, settings));
  return () => redraw(settings, desk.event.settings, () => [h("h2", t("more.settings")), settingsForm(desk)]);
}

function settingsForm(desk) {
  const inputs = Object.entries(desk.event.settings).map(([name, value]) => [name, control(name, value)]);
  const typed = ([name, input]) => [name, input.type === "checkbox" ? input.checked : input.value];
  async function save() {
    await desk.act({ do: "settings", changes: Object.fromEntries(inputs.map(typed)) });
    toast(t("more.saved"), "good");
  }
  const fields = inputs.map(([name, input]) => field(t(`settings.${name}`), input));
  return form(t("more.save"), save, h("div.fields", fields));
}

function control(name, value) {
  const options = words.event.options[name];
  const option = ([key, label]) => h("option", { value: key, selected: key === value }, label);
  if (options) return h("select", Object.entries(options).map(option));
  if (typeof value === "boolean") return h("input", { type: "checkbox", checked: value });
  return textInput(typeof value === "number" ? { type: "number", min: 0, value } : { value });
}

async function download(title, kind) {
  const href = URL.createObjectURL(await ask("GET", `/files/${kind}`));
  h("a", { href, download: `${title}.${kind}` }).click();
}

function openErase(desk) {
  const sheet = openSheet(t("more.erase"), ".fitted.narrow");
  async function erase() {
    await ask("DELETE", "/people");
    sheet.close();
    toast(t("more.erased"), "good");
    await desk.refresh();
  }
  fill(
    sheet.body,
    note(t("more.eraseWarning"), "warning"),
    button(t("more.erase"), erase, { look: ".danger" }),
  );
}
