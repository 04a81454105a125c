// The pieces from which the views and the rooms are built. Text only ever enters the page as text.

import { _, percent } from "./language.js";
import { setup } from "./server.js";

export const byId = (id) => document.getElementById(id);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const range = (count) => [...Array(count).keys()];
export const legalFaces = (lock) => setup.legal[lock ?? ""];

/** A percentage that is not rounded to a false "never" or "always". */
export function share(chance) {
  if (chance > 0.0005 && chance < 0.01) return `<${percent(0.01)}`;
  return chance > 0.99 && chance < 0.9995 ? `>${percent(0.99)}` : percent(chance);
}

const present = (children) => children.flat(Infinity).filter(Boolean);

/** An element, as in `el("p.small", { id }, "text")`. Children may be lists, and empty ones are left out. */
export function el(selector, { style = {}, ...properties } = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, value);
  node.append(...present(children));
  return node;
}

/** An element of an SVG drawing. */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Replace what an element holds. The keyboard's focus stays on the control with the same id. */
export function fill(id, ...children) {
  const holder = byId(id);
  const focused = holder.contains(document.activeElement) && document.activeElement.id;
  const open = [...holder.querySelectorAll("details[open]")].map((details) => details.id);
  holder.replaceChildren(...present(children));
  for (const details of holder.querySelectorAll("details")) details.open = open.includes(details.id);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

export function faceStyle(face) {
  const [colour, ink] = setup.face_colours[face];
  return { "--face": colour, "--on-face": ink };
}

export const die = (face) => el("span.die", { style: faceStyle(face) }, face);

export const nameTag = (name, seat) =>
  el("bdi.name", { style: { "--seat": setup.seat_colours[seat] } }, name);

export const button = (selector, id, label, action) => el(selector, { id, onclick: () => action() }, label);

/** A row of big radio buttons. Each of the `choices` has a `value` and a `label`, and may be `disabled`. */
export function picker(id, legend, choices, chosen, onPick) {
  const pick = ({ value, label, disabled = false, style }) =>
    el(
      "label.pick",
      { style },
      el("input", {
        type: "radio",
        name: id,
        id: `${id}-${value}`,
        checked: value === chosen,
        disabled,
        onchange: () => onPick(value),
      }),
      el("span", {}, label),
    );
  return el("fieldset", {}, el("legend", {}, legend), el("div.picks", {}, choices.map(pick)));
}

export function playersPicker(id, chosen, onPick) {
  const choices = setup.players.map((value) => ({ value, label: `${value}` }));
  return picker(id, _("Players"), choices, chosen, onPick);
}

/** A drop-down list of `[value, label]` pairs. */
export function select(properties, choices, chosen) {
  const option = ([value, label]) => el("option", { value, selected: value === chosen }, label);
  return el("select", properties, choices.map(option));
}

export function nameInput(properties) {
  return el("input", { type: "text", maxLength: setup.longest_name, autocomplete: "off", ...properties });
}

export function table(headings, rows) {
  const cell = (content, column) => (column ? el("td", {}, content) : el("th", { scope: "row" }, content));
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, row.map(cell)))),
  );
}

/** One kind of mistake, and what to do instead. */
export const lesson = ({ what, how_often: howOften, instead, example }) =>
  el("div.lesson", {}, el("p", {}, el("b", {}, what), ` ${howOften} ${instead}`), el("p.small", {}, example));

export const folded = (id, summary, ...children) =>
  el("details", { id }, el("summary", { id: `${id}-summary` }, summary), children);
