// The class's bids against the equilibrium of the one-turn game: all rounds together, and round by round.

import { _, ngettext, number, percent } from "../static/language.js";
import { die, el, faceStyle } from "../static/parts.js";
import { setup } from "../static/server.js";

const ROUNDS_SHOWN = 20;
const LABELLED = 0.09; // the least share that has room for its face

const sum = (values) => values.reduce((total, value) => total + value, 0);
const shares = (counts) => counts.map((count) => count / (sum(counts) || 1));

function comparison(mix, equilibrium) {
  const top = Math.max(...mix, ...equilibrium);
  const bar = (kind, share) => el(`span.upright.${kind}`, { style: { "--share": share / top } }, el("span", {}, percent(share)));
  const pair = (face, place) =>
    el("div.pair", { style: faceStyle(face) }, el("div", {}, bar("played", mix[place]), bar("theory", equilibrium[place])), die(face));
  return el("div.comparison", {}, setup.faces.map(pair));
}

function stack(label, mix, kind = "") {
  const part = (face, place) =>
    el("span", { title: `${face}: ${percent(mix[place])}`, style: { ...faceStyle(face), "--share": mix[place] } }, mix[place] >= LABELLED && face);
  return el(`div.stack${kind}`, {}, el("div", {}, setup.faces.map(part)), label);
}

export function classMix({ counts, equilibrium }) {
  if (!counts.length) return el("p.waiting", {}, _("Bid on your phone. The bids appear here when the round is over."));
  const totals = setup.faces.map((face, place) => sum(counts.map((round) => round[place])));
  const rounds = counts.map((round, place) => stack(number(place + 1), shares(round)));
  return [
    el(
      "div.heading-row",
      {},
      el("h2", {}, ngettext("{count} bid so far", "{count} bids so far", sum(totals))),
      el("span.key", {}, el("i.played"), _("The class, without bots"), el("i.theory"), _("Equilibrium")),
    ),
    comparison(shares(totals), equilibrium),
    el("h2", {}, _("Round by round")),
    el("div.stacks", {}, rounds.slice(-ROUNDS_SHOWN), stack(_("Equilibrium"), equilibrium, ".benchmark")),
  ];
}
