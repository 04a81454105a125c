// The form that sets the players, their distances and locks, and the line.

import { lastStep, names, resized } from "./evening.js";
import { _ } from "./language.js";
import { tell } from "./notices.js";
import { el, fill, nameInput, playersPicker, range, select } from "./parts.js";
import { setup } from "./server.js";
import { lineInWords } from "./track.js";

const STRAY = 3; // steps beyond the rules' reach that the list of lines offers

/** Each correction calls `onStep`, and each letter of a name `onName`. Only a new number of players draws it again. */
export function drawPosition(game, onStep, onName) {
  const state = () => lastStep(game).state;
  const correct = (kind, changes, seat) => onStep({ kind, seat, state: { ...state(), ...changes } });
  const resize = (players) => {
    correct("players", resized(game, players));
    drawPosition(game, onStep, onName);
  };
  const setDistance = (seat, field) => {
    if (field.validity.valid) return correct("distance", { distances: state().distances.with(seat, field.valueAsNumber) }, seat);
    tell(_("Say how far {name} has to go, as a whole number from 1 to {most}.", { name: names(game)[seat], most: setup.furthest }));
    field.value = state().distances[seat];
  };
  const setLock = (seat, lock) => {
    const others = state().locks.map((held) => (held === lock ? null : held)); // equal bids cancel, so one seat holds it
    correct("lock", { locks: others.with(seat, lock) }, seat);
    drawPosition(game, onStep, onName);
  };
  const locks = Object.keys(setup.legal).sort().map((lock) => [lock, lock || "–"]);
  const row = (distance, seat) => [
    nameInput({
      id: `name-${seat}`,
      ariaLabel: _("Name of player {seat}", { seat: seat + 1 }),
      placeholder: _("Player {seat}", { seat: seat + 1 }),
      value: game.names[seat],
      oninput: ({ target }) => onName(seat, target.value),
    }),
    el("input", {
      id: `distance-${seat}`,
      type: "number",
      inputMode: "numeric",
      required: true,
      min: 1,
      max: setup.furthest,
      ariaLabel: _("Distance of player {seat}", { seat: seat + 1 }),
      value: distance,
      onchange: ({ target }) => setDistance(seat, target),
    }),
    select(
      {
        id: `lock-${seat}`,
        ariaLabel: _("Lock of player {seat}", { seat: seat + 1 }),
        onchange: ({ target }) => setLock(seat, target.value || null),
      },
      locks,
      state().locks[seat] ?? "",
    ),
  ];
  const reach = Math.max(setup.rules.line_reach + STRAY, Math.abs(state().line));
  const lines = range(2 * reach + 1).map((k) => [k - reach, lineInWords(k - reach)]);
  const onchange = ({ target }) => correct("line", { line: +target.value });
  const line = select({ id: "line", ariaLabel: _("The finish line"), onchange }, lines, state().line);
  fill(
    "position-form",
    playersPicker("players", state().distances.length, resize),
    el("div.seats", {}, [_("Name"), _("To go"), _("Lock")].map((text) => el("b", {}, text)), state().distances.map(row)),
    setup.rules.line_reach > 0 && el("div.field", {}, line),
  );
}
