// An evening at a real table, as a list of steps that can be undone.
//
// A step is a `state` with the `kind` of thing that led to it: a "turn", a "race" begun, a "shared" win, or a
// correction of the "players", the "line", or one `seat`'s "distance" or "lock".

import { _, listed } from "./language.js";
import { legalFaces, range } from "./parts.js";
import { setup } from "./server.js";

const REMEMBERED = 150; // steps from which the advice learns

export const opening = (players) => ({
  distances: Array(players).fill(setup.rules.length),
  locks: Array(players).fill(null),
  line: 0,
});

export const newEvening = (players, names = Array(Math.max(...setup.players)).fill("")) => ({
  steps: [{ kind: "race", state: opening(players) }],
  undone: [], // the steps that Redo brings back, the next one last
  names: [...names],
  seat: 0, // whose advice is shown
  bids: [], // tapped in so far
});

export const lastStep = (game) => game.steps.at(-1);
export const playerCount = (game) => lastStep(game).state.distances.length;
export const winner = (game) => lastStep(game).turn?.winner ?? null;
export const isOver = (game) => winner(game) !== null || lastStep(game).kind === "shared";

export const names = (game) =>
  range(playerCount(game)).map((seat) => game.names[seat].trim() || _("Player {seat}", { seat: seat + 1 }));

/** Keep those of the `bids` that can still be made, and a seat that is still at the table. */
function settle(game, bids) {
  const { locks } = lastStep(game).state;
  game.bids = locks.map((lock, seat) => (legalFaces(lock).includes(bids[seat]) ? bids[seat] : null));
  if (game.seat >= locks.length) game.seat = 0;
}

const isCorrection = ({ kind }) => !["turn", "race", "shared"].includes(kind);

export function addStep(game, step) {
  game.steps.push(step);
  game.undone = [];
  settle(game, isCorrection(step) ? game.bids : []);
}

/** Take the last step back, and give it. A turn's bids are then tapped in again, ready to be corrected. */
export function undo(game) {
  const step = game.steps.pop();
  game.undone.push(step);
  settle(game, step.turn?.bids ?? game.bids);
  return step;
}

export function redo(game) {
  const step = game.undone.pop();
  game.steps.push(step);
  settle(game, isCorrection(step) ? game.bids : []);
  return step;
}

export function stepInWords(game, { kind, turn, seat, state }) {
  const name = names(game)[seat];
  return {
    turn: () => _("the turn with the bids {bids}", { bids: listed(turn.bids) }),
    race: () => _("the start of a new race"),
    shared: () => _("the shared win"),
    players: () => _("the change to {players} players", { players: state.distances.length }),
    line: () => _("the change of the line"),
    distance: () => _("the distance {distance} for {name}", { name, distance: state.distances[seat] }),
    lock: () => _("the change of lock for {name}", { name }),
  }[kind]();
}

/** The present state with so many players. A worm that was taken out of this race comes back where it was. */
export function resized(game, players) {
  const { state } = lastStep(game);
  const race = game.steps.slice(game.steps.findLastIndex(({ kind }) => kind === "race"));
  const start = Math.max(1, setup.rules.length + state.line * setup.rules.line_step);
  const distance = (seat) => race.findLast((step) => seat < step.state.distances.length)?.state.distances[seat] ?? start;
  return { ...state, distances: range(players).map(distance), locks: range(players).map((seat) => state.locks[seat] ?? null) };
}

/** The latest races of this many players, each as its turns with the states in which they were bid. */
export function seen(game) {
  const races = [[]];
  for (const [k, { kind, turn }] of [...game.steps.entries()].slice(-REMEMBERED)) {
    if (kind === "race") races.push([]);
    if (turn?.bids.length === playerCount(game)) races.at(-1).push({ state: game.steps[k - 1].state, bids: turn.bids });
  }
  return races.filter((race) => race.length > 0 || race === races.at(-1));
}
