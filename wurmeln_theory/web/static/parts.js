// The pieces from which both views are built. Text only ever enters the page as text.

import { Refusal, setup } from "./server.js";

export const byId = (id) => document.getElementById(id);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const range = (count) => [...Array(count).keys()];
export const legalFaces = (lock) => setup.legal[lock ?? ""];

export function percent(chance) {
  if (chance > 0.9995 || chance < 0.0005) return `${Math.round(100 * chance)}%`;
  return chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : `${Math.round(100 * chance)}%`;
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

/** Replace what an element holds. The keyboard's focus stays on the control with the same id. */
export function fill(id, ...children) {
  const holder = byId(id);
  const focused = holder.contains(document.activeElement) && document.activeElement.id;
  const open = [...holder.querySelectorAll("details[open]")].map((details) => details.id);
  holder.replaceChildren(...present(children));
  for (const details of holder.querySelectorAll("details")) details.open = open.includes(details.id);
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

/** Show why the server refused, in the element `id`. Any other error is a bug, and is passed on. */
export function explainRefusal(id, error) {
  if (!(error instanceof Refusal)) throw error;
  fill(id, `${capital(error.message)}.`);
}

export function faceStyle(face) {
  const [colour, ink] = setup.face_colours[face];
  return { "--face": colour, "--on-face": ink };
}

export const die = (face) => el("span.die", { style: faceStyle(face) }, face);

export const nameTag = (name, seat) =>
  el("bdi.name", { style: { "--seat": setup.seat_colours[seat] } }, name);

/** A row of big radio buttons. Each of the `choices` has a `value` and a `label`, and may be `disabled`. */
export function picker(id, legend, choices, chosen, onPick) {
  const button = ({ value, label, disabled = false, style }) =>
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
  return el("fieldset", {}, el("legend", {}, legend), el("div.picks", {}, choices.map(button)));
}

export function playersPicker(id, chosen, onPick) {
  const choices = setup.players.map((value) => ({ value, label: `${value}` }));
  return picker(id, "Players", choices, chosen, onPick);
}

/** A drop-down list of `[value, label]` pairs. */
export function select(properties, choices, chosen) {
  const option = ([value, label]) => el("option", { value, selected: value === chosen }, label);
  return el("select", properties, choices.map(option));
}

export function nameInput(properties) {
  return el("input", { type: "text", maxLength: setup.longest_name, autocomplete: "off", ...properties });
}

/** A click handler that lets a double tap count once, even if another button has come under the finger. */
export const once = (action) => (event) => event.detail < 2 && action();

/** A successful X's options: a row for each number and a column for each shift. They show any `win` chance. */
export function xOptions(options, onPick) {
  const numbers = [...new Set(options.map(({ number }) => number))].sort().reverse();
  const shifts = [[-1, "Pull the line nearer"], [0, "Leave the line"], [1, "Push the line away"]].filter(([shift]) =>
    options.some((option) => option.shift === shift),
  );
  const button = (number, shift) => {
    const option = options.find((each) => each.number === number && each.shift === shift);
    if (!option) return el("span");
    const rated = "win" in option;
    const ariaLabel = capital(option.text) + (rated ? `: ${percent(option.win)}` : "");
    return el(
      rated && option === options[0] ? "button.option.main" : "button.option",
      { ariaLabel, onclick: once(() => onPick(option)) },
      el("b", {}, `${number || "stay"}`),
      rated && percent(option.win),
    );
  };
  return el(
    "div.options",
    { style: { "--columns": shifts.length } },
    shifts.map(([, heading]) => el("span.small", {}, heading)),
    numbers.map((number) => shifts.map(([shift]) => button(number, shift))),
  );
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

export const folded = (id, summary, ...children) =>
  el("details", { id }, el("summary", { id: `${id}-summary` }, summary), children);
