// The form that sets the players, their distances and locks, and the line.

import { el, fill, nameInput, playersPicker, range, select } from "./parts.js";
import { Refusal, setup } from "./server.js";
import { lineInWords } from "./track.js";

export const opening = (players) => ({
  distances: Array(players).fill(setup.rules.length),
  locks: Array(players).fill(null),
  line: 0,
});

/** A field that is empty or half typed is refused here, where the player's name is known. */
export function requireDistances(state, names) {
  const seat = state.distances.findIndex((distance) => !Number.isInteger(distance) || distance < 1);
  if (seat >= 0) throw new Refusal(`say how far ${names[seat]} has to go, as a whole number from 1 up`);
}

/** Each change calls `onState` with a new state, or `onName`. Only a new number of players draws the form again. */
export function drawPosition(state, names, onState, onName) {
  const change = (changes) => onState((state = { ...state, ...changes }));
  const resize = (players) => {
    const resized = (list, filler) => range(players).map((seat) => (seat < list.length ? list[seat] : filler));
    const start = setup.rules.length + state.line * setup.rules.line_step;
    change({ distances: resized(state.distances, start), locks: resized(state.locks, null) });
    drawPosition(state, names, onState, onName);
  };
  const locks = Object.keys(setup.legal).sort().map((lock) => [lock, lock || "none"]);
  const row = (distance, seat) => [
    nameInput({
      ariaLabel: `Name of player ${seat + 1}`,
      placeholder: `Player ${seat + 1}`,
      value: names[seat],
      oninput: ({ target }) => onName(seat, target.value),
    }),
    el("input", {
      type: "number",
      inputMode: "numeric",
      min: 1,
      ariaLabel: `Distance of player ${seat + 1}`,
      value: distance,
      oninput: ({ target }) => change({ distances: state.distances.with(seat, target.value ? +target.value : null) }),
    }),
    select(
      {
        ariaLabel: `Lock of player ${seat + 1}`,
        onchange: ({ target }) => change({ locks: state.locks.with(seat, target.value || null) }),
      },
      locks,
      state.locks[seat] ?? "",
    ),
  ];
  const reach = setup.rules.line_reach;
  const lines = range(2 * reach + 1).map((k) => [k - reach, lineInWords(k - reach)]);
  const line = select({ id: "line", onchange: ({ target }) => change({ line: +target.value }) }, lines, state.line);
  fill(
    "position-form",
    playersPicker("players", state.distances.length, resize),
    el("div.seats", {}, ["Name", "To go", "Lock"].map((text) => el("b", {}, text)), state.distances.map(row)),
    reach > 0 && el("label.field", {}, "The finish line is", line),
  );
}
