// The Play view. The device keeps the race, and sends all of it with each bid.

import { _, ngettext } from "./language.js";
import { Memory } from "./memory.js";
import { answer, xOptions } from "./mix.js";
import { explain } from "./notices.js";
import { button, byId, el, faceStyle, fill, legalFaces, nameInput, playersPicker, range, select } from "./parts.js";
import { drawReview } from "./review.js";
import { conversation, setup } from "./server.js";
import { drawTrack, story } from "./track.js";

const EVENING = 4; // earlier races against the same bots, which they and the hint remember

const askRace = conversation();
const askHint = conversation();
let memory;

const game = () => memory.game;

const newGame = (name, bots, last) => ({
  name,
  bots,
  last, // the race before, with its bots
  race: null, // { seed, turns, earlier, bid }: a bid stays here until its turn is over, so a reload cannot take it back
  ending: null, // "shared" or "stopped", if the race ended without a winner
  winner: null,
});

/** The person's name and the bots'. A log tells players apart by name, so the person's is never a bot's. */
function names({ name, bots } = game()) {
  const own = name.replace(/[\s\p{Cc}\p{Cs}\u200b]+/gu, " ").trim() || _("You");
  const others = bots.map((bot, k) => _("Bot {number}", { number: k + 1 }));
  return [others.some((other) => other.toLowerCase() === own.toLowerCase()) ? `${own} *` : own, ...others];
}

function update(changes) {
  Object.assign(game(), changes);
  memory.save();
}

function show(...shown) {
  for (const id of ["play-setup", "play-track", "play-move", "play-story", "review"]) byId(id).hidden = !shown.includes(id);
  const describe = (other) =>
    other.race?.turns.length > 0 &&
    (outcome(other) ?? ngettext("Unfinished after {count} turn", "Unfinished after {count} turns", other.race.turns.length));
  fill("play-earlier", memory.earlier("races", describe, resume));
}

/** Start the race that the form shows. A change while the server is getting ready starts it again with that change. */
function begin() {
  const { bots, last } = game();
  const earlier = `${last?.bots}` === `${bots}` ? [...last.earlier, last.turns].slice(-EVENING) : [];
  update({ race: { seed: crypto.getRandomValues(new Uint32Array(1))[0], turns: [], earlier } });
  refresh(true);
}

function drawSetup() {
  const setBots = (bots) => {
    update({ bots });
    drawSetup();
    if (game().race) begin();
  };
  const resize = (players) => setBots(range(players - 1).map((k) => game().bots[k] ?? game().bots.at(-1)));
  const choice = (bot, k) => {
    const onchange = ({ target }) => setBots(game().bots.with(k, target.value));
    return el("label.field", {}, names()[k + 1], select({ id: `bot-${k}`, onchange }, setup.bots, bot));
  };
  const oninput = ({ target }) => update({ name: target.value });
  show("play-setup");
  fill(
    "play-setup",
    el("h2", {}, _("Race against the bots")),
    el("label.field", {}, _("Your name"), nameInput({ id: "racer", value: game().name, placeholder: _("You"), oninput })),
    playersPicker("racers", game().bots.length + 1, resize),
    game().bots.map(choice),
    el("div.buttons", {}, button("button.main", "begin", _("Start the race"), begin)),
    el("p.small", {}, _("The bots pick their bids without seeing yours.")),
  );
}

/** The race that has ended stays among the earlier games, with its review. */
function newRace() {
  const { name, bots, race } = game();
  memory.begin(newGame(name, bots, { bots, turns: race.turns, earlier: race.earlier }));
  resume();
  byId("begin").focus({ preventScroll: true });
}

/** Send the race, with any bid and X's option that it holds, and show what comes back. */
async function refresh(takeFocus = false) {
  const { race, bots } = game();
  const found = await askRace("race", { bots, ...race }).catch((error) => explain(error, refresh, [_("New race"), newRace]));
  if (!found || race !== game().race) return;
  const turns = found.turns.map(({ bids, number, shift }) => ({ bids, number, shift }));
  update({ race: { seed: race.seed, earlier: race.earlier, turns, bid: found.pending?.bids[0] }, winner: found.winner });
  draw(found);
  if (takeFocus && !byId("play-move").contains(document.activeElement)) byId("play-prompt").focus({ preventScroll: true });
}

/** Commit to a `bid` or an `option`. A second tap, before the answer, changes nothing. */
function commit(name, value) {
  if (game().race[name]) return;
  update({ race: { ...game().race, [name]: value } });
  refresh(true);
}

function end(ending) {
  update({ ending });
  refresh(true);
}

/** How a game ended, or null if it has not. */
function outcome(played) {
  const { winner, ending } = played;
  if (winner !== null) return winner === 0 ? _("You win!") : _("{name} wins!", { name: names(played)[winner] });
  return { shared: _("A stand-off: the win is shared."), stopped: _("You stopped the race.") }[ending] ?? null;
}

function draw(found) {
  const { turns, state, winner, pending } = found;
  const over = outcome(game()) !== null;
  const last = turns.at(-1);
  show("play-track", "play-move", "play-story", over && "review");
  drawTrack("play-track", names(), winner === null ? state : last, pending ?? last);
  fill("play-story", last && !pending && [el("h3", {}, _("Last turn")), story(names(), last)]);
  fill("play-move", over ? result(winner) : pending ? xPrompt(state, pending) : bidPrompt(found));
  if (over) drawReview({ bots: game().bots, seed: game().race.seed, turns: game().race.turns, names: names() });
}

const prompt = (text) => el("h2", { id: "play-prompt", tabIndex: -1 }, text);

const result = (winner) => [
  prompt(outcome(game())),
  el(
    "div.buttons",
    {},
    button("button.main", "again", _("New race"), newRace),
    winner === null && button("button", "resume", _("Play on"), () => end(null)),
  ),
];

/** Ask for a hint. There is none if the race has gone on meanwhile. */
async function hint(question, body) {
  const { race } = game();
  const found = await askHint(question, body).catch((error) => explain(error, () => byId("hint")?.click()));
  return race === game().race ? found : null;
}

function xPrompt(state, { bids, options }) {
  const choose = ({ number, shift }) => commit("option", { number, shift });
  const rate = async () => {
    const found = await hint("turn", { state, bids });
    if (!found) return;
    fill("x-options", xOptions(found.options.filter(({ win }) => win !== null), choose));
    fill("hint-table", el("p.small", {}, found.about));
  };
  return [
    prompt(_("Your X stands. How far do you move?")),
    el("div", { id: "x-options" }, xOptions(options, choose)),
    el("div.buttons", {}, button("button", "hint", _("Hint"), rate)),
    el("div", { id: "hint-table", ariaLive: "polite" }),
  ];
}

/** In a stand-off, the face that stalls would do so for ever. So to bid it is to share the win. */
function bidPrompt({ state, turns, seen, stand_off: stalling }) {
  const legal = legalFaces(state.locks[0]);
  const faceButton = (face) => {
    const onclick = () => (face === stalling ? end("shared") : commit("bid", face));
    return el("button.die", { id: `face-${face}`, style: faceStyle(face), disabled: !legal.includes(face), onclick }, face);
  };
  const advise = async () => {
    const found = await hint("advice", { state, seen, names: names() });
    if (found) fill("hint-table", answer(found.seats[0]), el("p.small", {}, found.seats[0].summary[0]));
  };
  return [
    prompt(_("Turn {turn}: pick your bid", { turn: turns.length + 1 })),
    el("div.picks", {}, legalFaces().map(faceButton)),
    stalling && el("p.notice", {}, _("A stand-off: the {face} would be cancelled for ever. To bid it again is to share the win.", { face: stalling })),
    el(
      "div.buttons",
      {},
      button("button", "hint", _("Hint"), advise),
      stalling
        ? button("button", "share", _("Share the win"), () => end("shared"))
        : button("button", "stop", _("Stop the race"), () => (turns.length ? end("stopped") : newRace())),
    ),
    el("div", { id: "hint-table", ariaLive: "polite" }),
  ];
}

function resume() {
  scrollTo(0, 0);
  if (game().race) refresh();
  else drawSetup();
}

export function start() {
  const bots = Array(setup.players.includes(3) ? 2 : setup.players[0] - 1).fill(setup.bots[0][0]);
  memory = new Memory("play", newGame("", bots, null));
  resume();
}
