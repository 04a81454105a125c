// One seat's advice: the mix, what each bid is worth and why, and what to do with an X.

import { die, el, faceStyle, folded, percent, table } from "./parts.js";
import { setup } from "./server.js";

/** Draw a face from a mix, since people are poor at mixing. */
export function roll(mix) {
  let luck = Math.random() * mix.reduce((sum, chance) => sum + chance);
  const drawn = mix.findIndex((chance) => (luck -= chance) < 0);
  return setup.faces[drawn < 0 ? mix.indexOf(Math.max(...mix)) : drawn];
}

export function mixTable({ recommended, worth }) {
  const bar = (face, share) =>
    el("span.bar", { style: { ...faceStyle(face), "--share": share } }, el("span", {}, percent(share)));
  const rows = setup.faces.map(
    (face, k) => worth[k] !== null && [die(face), bar(face, recommended[k]), percent(worth[k])],
  );
  const node = table(["Bid", "How often to pick it", "Worth"], rows.filter(Boolean));
  node.classList.add("mix");
  return node;
}

export const worthInWords = (players) =>
  `A bid's worth is your chance to win the race with it, against ${
    players === 2 ? "a perfect opponent" : "ordinary players"
  }.`;

/** The server's sentences about one seat's advice, each kind folded away. */
export function explanations({ why, x_lines: plan, about }) {
  const reasons = why.map(({ bid, text }) => el("li", {}, die(bid), el("span", {}, text)));
  const paragraphs = (lines) => lines.map((line) => el("p", {}, line));
  return [
    folded("why", "Why these bids?", el("ul.story", {}, reasons)),
    plan.length > 0 && folded("x-plan", "What to do with an X", paragraphs([...new Set(plan)])),
    folded("notes", "About these figures", paragraphs(about)),
  ];
}
