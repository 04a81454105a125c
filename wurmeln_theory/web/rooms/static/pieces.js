// What the phone, the host and the projector all show.

import { _, ngettext, number, pieces } from "../static/language.js";
import { el, nameTag, shape } from "../static/parts.js";
import { setup } from "../static/server.js";

export const nameOrBot = (name) => name ?? _("Bot");
export const isOver = (table) => !["bidding", "choosing"].includes(table.stage);
export const button = (id, label, onclick, kind = "") => el(`button${kind}`, { id, type: "button", onclick }, label);

export function roundTitle({ activity, round }) {
  return activity === "races" ? _("Race {round}", { round }) : _("Round {round}", { round });
}

export const scoreText = (score) => number(score, Number.isInteger(score) ? 0 : 2);

export function progress({ players }) {
  const count = players.filter((player) => player.awaited).length;
  return ngettext("Waiting for {count} player", "Waiting for {count} players", count);
}

/** The seconds left until a bot steps in, counted down on this device. It is nothing if no clock runs. */
export function countdown(secondsLeft, receivedAt) {
  if (secondsLeft === null) return null;
  const node = el("b.countdown", { role: "timer" });
  const show = () => {
    const seconds = Math.max(0, Math.ceil(secondsLeft - (performance.now() - receivedAt) / 1000));
    node.textContent = _("{seconds} s", { seconds });
    node.classList.toggle("urgent", seconds <= 5);
  };
  const timer = setInterval(() => (node.isConnected ? show() : clearInterval(timer)), 250);
  show();
  return node;
}

/** How a race ended, or nothing while it runs. */
export function ending({ stage, names, winner }) {
  if (stage === "won") return pieces(_("{name} wins!"), { name: el("bdi", {}, nameOrBot(names[winner])) });
  if (stage === "stand-off") return _("A stand-off: the win is shared.");
  return stage === "stopped" ? _("Stopped by the host.") : null;
}

/** A lane for each worm, as long as the way that it has come. */
export function lanes(table, { length, line_step: step, line_reach: reach }) {
  const finish = length + table.line * step;
  const along = (segments) => segments / (length + reach * step);
  const lane = (distance, seat) =>
    el(
      seat === table.seat ? "div.worm-lane.own" : "div.worm-lane",
      {},
      nameTag(nameOrBot(table.names[seat]), seat),
      el(
        "span.ground",
        { style: { "--seat": setup.seat_colours[seat], "--head": along(Math.min(finish - distance, finish)), "--finish": along(finish) } },
        el("span.crawler"),
      ),
      el("span.left", { title: _("Segments to go") }, number(Math.max(distance, 0))),
      el("span.lock", {}, !isOver(table) && table.locks[seat] && el("s", { title: _("Locked") }, table.locks[seat])),
    );
  return el("div.worm-lanes", {}, table.distances.map(lane));
}

function qrCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  const size = rows.length + 8; // a QR code needs a margin of four squares
  const attributes = { class: "qr", viewBox: `-4 -4 ${size} ${size}`, role: "img", "aria-label": _("QR code to join the room") };
  return shape("svg", attributes, shape("path", { d: squares.join("") }));
}

/** How to join: by the QR code, or by the address and the room's code. */
export function invitationCard({ host, qr }, code) {
  return el(
    "div.invitation",
    {},
    qrCode(qr),
    el(
      "div",
      {},
      el("p", {}, _("Scan, or open this address and type the code.")),
      el("p.address", {}, `${host}/join`),
      el("p.code", { id: "code" }, code),
    ),
  );
}
