// The worms on their track, and the story of a turn.

import { die, el, fill, nameTag, percent, range } from "./parts.js";
import { setup } from "./server.js";

const SEGMENTS = 7;
const { length, line_step: step, line_reach: reach } = setup.rules;
// In a long race the worms are drawn larger than life, so that they can still be seen.
const UNIT = Math.min(1, 40 / (length + reach * step));
const WIDTH = (length + reach * step) * UNIT + SEGMENTS + 3;

const lastSeen = new Map(); // where each worm's head was drawn, so that it can crawl on from there

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** A worm whose nose is at `head`. Its segments are drawn from the tail, so that the head lies on top. */
function worm(key, head, colour) {
  const segment = (k) =>
    shape("circle", { cx: head - k - 0.9, cy: k && 0.35 * Math.sin(1.3 * k), r: k ? 0.72 : 0.95, fill: colour });
  const eye = (r, fill) => shape("circle", { cx: head - 0.35 - r, cy: -0.25, r, fill, stroke: "none" });
  const body = range(SEGMENTS).reverse().map(segment);
  const node = shape("g", { class: "worm" }, ...body, eye(0.32, "white"), eye(0.16, "black"));
  const from = lastSeen.get(key) ?? head;
  lastSeen.set(key, head);
  if (from !== head && !matchMedia("(prefers-reduced-motion)").matches) {
    node.animate({ transform: [`translateX(${from - head}px)`, "none"] }, { duration: 500, easing: "ease-out" });
  }
  return node;
}

function lane(key, distance, line, colour) {
  const finish = (length + line * step) * UNIT;
  const head = finish + Math.min(-distance * UNIT, 1.5);
  const mark = (x, kind) => shape("line", { x1: x, x2: x, y1: -1.5, y2: 1.5, class: kind });
  const viewBox = `${-SEGMENTS - 1} -1.5 ${WIDTH} 3`;
  return shape("svg", { viewBox, "aria-hidden": true }, mark(0, "start"), mark(finish, "finish"), worm(key, head, colour));
}

export function lineInWords(line) {
  const steps = `${Math.abs(line)} step${Math.abs(line) > 1 ? "s" : ""}`;
  return line ? `${steps} ${line > 0 ? "further away" : "nearer"}` : "where it began";
}

/** Draw a state, or the end of a race, into the element `id`. `wins` are each seat's chances, if known. */
export function drawTrack(id, names, { distances, locks = [], line }, wins) {
  const row = (distance, seat) =>
    el(
      "div.lane",
      {},
      el(
        "p",
        {},
        nameTag(names[seat], seat),
        el("span.to-go", {}, distance > 0 ? `${distance} to go` : "home!", locks[seat] && `, ${locks[seat]} locked`),
        wins && el("b.win", {}, `${percent(wins[seat])} to win`),
      ),
      lane(`${id} ${seat}`, distance, line, setup.seat_colours[seat]),
    );
  const notes = [reach > 0 && `The finish line is ${lineInWords(line)}. `, wins && "The chances hold if all follow the advice."];
  fill(id, distances.map(row), el("p.small", {}, notes));
}

function fate(turn, seat) {
  if (turn.cancelled[seat]) return "cancelled";
  const shifted = turn.bids[seat] === "X" && turn.shift;
  const deeds = [
    shifted && (turn.shift > 0 ? "pushed the line away" : "pulled the line nearer"),
    turn.moved[seat] ? `moved ${turn.moved[seat]}` : turn.winner === null ? "could not move" : "too late to move",
    turn.winner === seat && "won",
  ];
  return deeds.filter(Boolean).join(", ");
}

/** Who bid what and, once the turn is played, what came of it. */
export function story(title, names, turn) {
  const line = (bid, seat) =>
    el(
      turn.cancelled?.[seat] ? "li.cancelled" : "li",
      {},
      die(bid),
      el("span", {}, el("bdi", {}, names[seat]), turn.moved && `: ${fate(turn, seat)}`),
    );
  return [el("h3", {}, title), el("ul.story", {}, turn.bids.map(line))];
}
