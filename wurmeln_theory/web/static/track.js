// The worms on their track, and the story of a turn.

import { _, ngettext } from "./language.js";
import { die, el, fill, nameTag, range, shape, share } from "./parts.js";
import { setup } from "./server.js";

const SEGMENTS = 5; // drawn larger than life, so that a worm can be seen on a phone
const FINISH = 22; // in drawn segments, from the furthest that a worm can be
const { length, line_step: step, line_reach: reach } = setup.rules;

const lastSeen = new Map(); // where each worm's head was drawn, so that it can crawl on from there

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

function ground(key, head, start, colour) {
  const mark = (x, kind) => shape("line", { x1: x, x2: x, y1: -1.5, y2: 1.5, class: kind });
  const viewBox = `${-SEGMENTS - 1} -1.5 ${FINISH + SEGMENTS + 3} 3`;
  return shape("svg", { viewBox, "aria-hidden": true }, mark(start, "start"), mark(FINISH, "finish"), worm(key, head, colour));
}

export function lineInWords(line) {
  if (line > 0) return ngettext("Line: {count} step further", "Line: {count} steps further", line);
  return line < 0 ? ngettext("Line: {count} step nearer", "Line: {count} steps nearer", -line) : _("Line: not shifted");
}

/** Draw a state, or the end of a race, into the element `id`. Any `turn` gives the bids that are shown with it. */
export function drawTrack(id, names, { distances, locks = [], line }, turn, forecast) {
  const furthest = Math.max(length + reach * step, ...distances);
  const place = (distance) => FINISH + Math.min((-distance * FINISH) / furthest, 1.5);
  const lane = (distance, seat) =>
    el(
      "div.lane",
      {},
      nameTag(names[seat], seat),
      ground(`${id} ${seat}`, place(distance), place(length + line * step), setup.seat_colours[seat]),
      el(turn?.cancelled?.[seat] ? "span.cancelled" : "span", {}, turn && die(turn.bids[seat])),
      el("span.lock", { title: locks[seat] ? _("{face} is locked", { face: locks[seat] }) : "" }, locks[seat]),
      el("span.to-go", {}, `${Math.max(distance, 0)}`),
      el("span.win", {}, forecast && share(forecast[seat])),
    );
  const headings = el(
    "div.lane.headings",
    {},
    el("span", {}, reach > 0 && lineInWords(line)),
    el("span.to-go", {}, _("To go")),
    el("span.win", {}, forecast && _("Forecast")),
  );
  fill(id, el("div.lanes", {}, headings, distances.map(lane)));
}

function fate(turn, seat, name) {
  const count = turn.moved[seat];
  if (turn.cancelled[seat]) return _("{name}: cancelled.", { name });
  if (count) return _("{name}: moved {count}.", { name, count });
  return turn.winner === null ? _("{name}: could not move.", { name }) : _("{name}: too late to move.", { name });
}

/** Who bid what in a turn that has been played, and what came of it. */
export function story(names, turn) {
  const line = (bid, seat) =>
    el(turn.cancelled[seat] ? "li.cancelled" : "li", {}, die(bid), el("span", {}, fate(turn, seat, names[seat])));
  const shifted = turn.shift > 0 ? _("X pushed the line away.") : _("X pulled the line nearer.");
  return [el("ul.story", {}, turn.bids.map(line)), turn.shift !== 0 && el("p", {}, shifted)];
}
