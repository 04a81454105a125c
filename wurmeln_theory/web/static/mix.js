// One seat's advice: the answer, and what lies behind it.

import { _, percent } from "./language.js";
import { capital, die, el, folded, share, table } from "./parts.js";
import { setup } from "./server.js";

const RARE = 0.005; // a smaller share of a mix is greyed out

const paragraphs = (lines) => lines.map((line) => el("p", {}, line));

/** Draw a face from a mix, since people are poor at mixing. */
export function roll(mix) {
  let luck = Math.random() * mix.reduce((sum, chance) => sum + chance);
  const drawn = mix.findIndex((chance) => (luck -= chance) < 0);
  return setup.faces[drawn < 0 ? mix.indexOf(Math.max(...mix)) : drawn];
}

/** How often to pick each bid, what that wins, and anything that has been learnt about the others. */
export function answer({ recommended, worth, verdict, reading }) {
  const bid = (face, k) =>
    el(recommended[k] < RARE ? "li.unused" : "li", {}, die(face), worth[k] === null ? "–" : percent(recommended[k]));
  return [
    el("p.caption", {}, _("How often to pick each bid")),
    el("ul.mix", {}, setup.faces.map(bid)),
    el("p.verdict", {}, verdict),
    reading && el("p.verdict.reading", {}, reading),
  ];
}

/** The server's sentences about one seat's advice. All but the first few are folded away. */
export function explanation({ summary, worth, worth_assumes: assumes, why, x_lines: plan, about }) {
  const row = ({ bid, text }) => [die(bid), share(worth[setup.faces.indexOf(bid)]), text];
  const worths = table([_("Bid"), _("Worth"), ""], why.map(row));
  worths.classList.add("worths");
  return [
    el("h2", {}, _("Why this advice?")),
    paragraphs(summary),
    folded("why", _("What each bid is worth"), el("p", {}, assumes), worths),
    plan.length > 0 && folded("x-plan", _("What to do with an X"), paragraphs([...new Set(plan)])),
    folded("notes", _("In other company"), paragraphs(about)),
  ];
}

/** A successful X's options: a row for each number and a column for each shift. If they are rated, the best is first. */
export function xOptions(options, onPick) {
  const numbers = [...new Set(options.map(({ number }) => number))].sort().reverse();
  const headings = [[-1, _("Pull the line")], [0, _("Leave the line")], [1, _("Push the line")]];
  const shifts = headings.filter(([shift]) => options.some((option) => option.shift === shift));
  const cell = (number, shift) => {
    const option = options.find((each) => each.number === number && each.shift === shift);
    if (!option) return el("span");
    const worth = Number.isFinite(option.win) && share(option.win);
    return el(
      worth && option === options[0] ? "button.option.main" : "button.option",
      { ariaLabel: capital(option.text) + (worth ? `: ${worth}` : ""), onclick: () => onPick(option) },
      el("b", {}, number ? `${number}` : _("stay")),
      worth,
    );
  };
  return el(
    "div.options",
    { style: { "--columns": shifts.length } },
    shifts.map(([, heading]) => el("span.small", {}, heading)),
    numbers.map((number) => shifts.map(([shift]) => cell(number, shift))),
  );
}
