// The Play view. The tab keeps the race, and sends all of it with each bid.

import { mixTable, worthInWords } from "./mix.js";
import {
  byId, el, explainRefusal, faceStyle, fill, legalFaces, nameInput, once, playersPicker, range, select, xOptions,
} from "./parts.js";
import { drawReview } from "./review.js";
import { conversation, remembered, setup } from "./server.js";
import { drawTrack, story } from "./track.js";

const [game, save] = remembered("play", {
  name: "",
  bots: Array(setup.players.includes(3) ? 2 : setup.players[0] - 1).fill(setup.bots[0][0]),
  race: null, // { seed, turns, bid }: a bid stays here until its turn is over, so a reload cannot take it back
  ending: null, // "shared" or "stopped", if the race ended without a winner
});
const askRace = conversation();
const askHint = conversation();

const button = (selector, id, label, action) => el(selector, { id, onclick: once(action) }, label);

/** The person's name and the bots'. A log tells players apart by name, so the person's is never a bot's. */
function names() {
  const own = game.name.replace(/[\s\p{Cc}\p{Cs}\u200b]+/gu, " ").trim() || "You";
  return [/^bot \d$/i.test(own) ? `${own} (you)` : own, ...game.bots.map((_, k) => `Bot ${k + 1}`)];
}

function update(changes) {
  Object.assign(game, changes);
  save();
}

function drawSetup() {
  const resize = (players) => {
    update({ bots: range(players - 1).map((k) => game.bots[k] ?? game.bots.at(-1)) });
    drawSetup();
  };
  const choice = (bot, k) => {
    const onchange = ({ target }) => update({ bots: game.bots.with(k, target.value) });
    return el("label.field", {}, `Bot ${k + 1}`, select({ id: `bot-${k}`, onchange }, setup.bots, bot));
  };
  const begin = () => {
    update({ race: { seed: crypto.getRandomValues(new Uint32Array(1))[0], turns: [] }, ending: null });
    refresh(true);
  };
  const name = nameInput({ value: game.name, placeholder: "You", oninput: ({ target }) => update({ name: target.value }) });
  for (const id of ["play-race", "play-move", "review"]) byId(id).hidden = true;
  byId("play-setup").hidden = false;
  fill(
    "play-setup",
    el("h2", {}, "Race against the bots"),
    el("label.field", {}, "Your name", name),
    playersPicker("racers", game.bots.length + 1, resize),
    game.bots.map(choice),
    el("div.buttons", {}, button("button.main", "begin", "Start the race", begin)),
    el("p.small", {}, "The bots pick their bids without seeing yours."),
  );
}

function newRace() {
  update({ race: null });
  fill("play-problem");
  drawSetup();
  byId("begin").focus();
}

/** Send the race, with any bid and X's option that it holds, and show what comes back. */
async function refresh(takeFocus = false) {
  const { race, bots } = game;
  fill("play-problem");
  try {
    const answer = await askRace("race", { bots, ...race });
    if (!answer || race !== game.race || bots !== game.bots) return;
    const turns = answer.turns.map(({ bids, number, shift }) => ({ bids, number, shift }));
    update({ race: { seed: race.seed, turns, bid: answer.pending?.bids[0] } });
    draw(answer);
    if (takeFocus && !byId("play-move").contains(document.activeElement)) byId("play-prompt").focus({ preventScroll: true });
  } catch (error) {
    explainRefusal("play-problem", error);
    byId("play-problem").append(" ", button("button", "start-again", "New race", newRace));
  }
}

/** Commit to a `bid` or an `option`. A second tap, before the answer, changes nothing. */
function commit(name, value) {
  if (game.race[name]) return;
  update({ race: { ...game.race, [name]: value } });
  refresh(true);
}

function draw(answer) {
  const { turns, state, winner, pending } = answer;
  const over = winner !== null || game.ending !== null;
  const last = turns.at(-1);
  for (const id of ["play-race", "play-move"]) byId(id).hidden = false;
  byId("play-setup").hidden = true;
  byId("review").hidden = !over;
  fill("play-title", over ? "The finish" : `Turn ${turns.length + 1}`);
  drawTrack("play-track", names(), winner === null ? state : last);
  fill("play-story", pending ? story("The bids", names(), pending) : last && story("Last turn", names(), last));
  fill("play-move", over ? result(winner) : pending ? xPrompt(pending) : bidPrompt(answer));
  if (over) drawReview({ bots: game.bots, ...game.race, names: names() });
}

const prompt = (...text) => el("h2", { id: "play-prompt", tabIndex: -1 }, text);

function end(ending) {
  update({ ending });
  refresh(true);
}

function result(winner) {
  const unwon = { shared: "A stand-off: the win is shared", stopped: "You stopped the race" };
  return [
    prompt(winner === null ? unwon[game.ending] : winner === 0 ? "You win!" : `${names()[winner]} wins`),
    el(
      "div.buttons",
      {},
      button("button.main", "again", "New race", newRace),
      winner === null && button("button", "resume", "Play on", () => end(null)),
    ),
  ];
}

const xPrompt = ({ options }) => [
  prompt("Your X stands: name a number"),
  xOptions(options, ({ number, shift }) => commit("option", { number, shift })),
];

function bidPrompt({ state, turns, stand_off: stalling }) {
  const legal = legalFaces(state.locks[0]).filter((face) => face !== stalling);
  const faceButton = (face) => {
    const onclick = once(() => commit("bid", face));
    return el("button.die", { id: `face-${face}`, style: faceStyle(face), disabled: !legal.includes(face), onclick }, face);
  };
  const standOff = `A stand-off: another ${stalling} would be cancelled again, for ever. Bid something else, or share the win.`;
  return [
    prompt("Pick your bid"),
    stalling && el("p.notice", {}, standOff),
    el("div.picks", {}, legalFaces().map(faceButton)),
    el(
      "div.buttons",
      {},
      button("button", "hint", "Hint", () => showHint(state)),
      stalling
        ? button("button", "share", "Share the win", () => end("shared"))
        : button("button", "stop", "Stop the race", () => (turns.length ? end("stopped") : newRace())),
    ),
    el("div", { id: "hint-table", ariaLive: "polite" }),
  ];
}

async function showHint(state) {
  const { race } = game;
  const advice = await askHint("advice", { state }).catch((error) => explainRefusal("play-problem", error));
  if (!advice || race !== game.race) return;
  const note = [worthInWords(advice.seats.length), !advice.exact && " These figures are estimates."];
  fill("hint-table", mixTable(advice.seats[0]), el("p.small", {}, note));
}

export const start = () => (game.race ? refresh() : drawSetup());
