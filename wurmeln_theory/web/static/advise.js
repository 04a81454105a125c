// The Advise view. Its history is a list of steps, each a state with the turn or the edit that led to it.

import { explanations, mixTable, roll, worthInWords } from "./mix.js";
import { byId, die, el, explainRefusal, faceStyle, fill, legalFaces, nameTag, picker, xOptions } from "./parts.js";
import { drawPosition, opening, requireDistances } from "./position.js";
import { conversation, remembered, setup } from "./server.js";
import { drawTrack, story } from "./track.js";

const PANELS = ["advise-track", "advise-story", "advice", "bids"]; // those that show the last step

const [game, save] = remembered("advise", {
  steps: [{ state: opening(setup.players.includes(3) ? 3 : setup.players[0]) }],
  names: Array(Math.max(...setup.players)).fill(""),
  seat: 0, // whose advice is shown
  bids: [], // tapped in so far
  rolled: {}, // by seat
});
const askAdvice = conversation();
const askTurn = conversation();
let advice = null; // always for the last step

const step = () => game.steps.at(-1);
const names = () => step().state.distances.map((_, seat) => game.names[seat].trim() || `Player ${seat + 1}`);
const winner = () => step().turn?.winner ?? null;

function setSteps(steps, bids = []) {
  Object.assign(game, { steps, bids, rolled: {} });
  if (game.seat >= names().length) game.seat = 0;
  save();
  refresh();
}

/** Move to another step by any way but the form, which then has to show it. */
function goTo(steps, bids) {
  setSteps(steps, bids);
  drawForm();
}

function drawForm() {
  // A run of edits is one step, so that one Undo takes it back.
  const edit = (state) => setSteps([...game.steps.slice(0, step().edited ? -1 : undefined), { state, edited: true }]);
  const rename = (seat, name) => {
    game.names[seat] = name;
    save();
    refresh(); // the server's sentences name the players
  };
  drawPosition(step().state, game.names, edit, rename);
}

/** Ask about the last step. Until the answer is in, what is on the page is out of date and cannot be used. */
async function refresh() {
  const { state } = step();
  advice = null;
  fill("advise-problem");
  byId("undo").ariaDisabled = game.steps.length === 1;
  for (const id of PANELS) byId(id).inert = true;
  if (winner() !== null) return draw();
  try {
    requireDistances(state, names());
    const answer = await askAdvice("advice", { state, names: names() });
    if (!answer || state !== step().state) return;
    advice = answer;
    draw();
  } catch (error) {
    if (state !== step().state) return;
    explainRefusal("advise-problem", error);
    byId("position").open = true;
  }
}

function draw() {
  const { state, turn } = step();
  const over = winner() !== null;
  const result = over && el("p.result", {}, el("bdi", {}, names()[winner()]), " wins!");
  for (const id of PANELS) byId(id).inert = false;
  byId("advice").hidden = byId("bids").hidden = over;
  drawTrack("advise-track", names(), over ? turn : state, advice?.seats.map(({ win }) => win));
  fill("advise-story", result, turn && story("Last turn", names(), turn));
  if (over) return;
  drawAdvice();
  drawBids();
}

function drawAdvice() {
  const { seat, rolled } = game;
  const update = (changes) => {
    Object.assign(game, changes);
    save();
    drawAdvice();
  };
  const seats = names().map((name, value) => ({ value, label: nameTag(name, value) }));
  const { recommended } = advice.seats[seat];
  const mixed = Math.max(...recommended) < 0.99;
  const rollNow = () => update({ rolled: { ...rolled, [seat]: roll(recommended) } });
  fill(
    "advice",
    el("h2", {}, advice.exact ? "Advice" : "Advice (an estimate)"),
    picker("seat", "Who is asking?", seats, seat, (seat) => update({ seat })),
    advice.stand_off && el("p.notice", {}, advice.stand_off),
    el(
      "div.buttons",
      {},
      el("button.main", { id: "roll", onclick: rollNow }, "Roll for me"),
      el("output", { id: "rolled" }, rolled[seat] && ["Bid ", die(rolled[seat])]),
    ),
    mixTable(advice.seats[seat]),
    el("p.small", {}, worthInWords(seats.length), mixed && " Vary your bids, or others will learn to cancel them."),
    explanations(advice.seats[seat]),
  );
}

function drawBids() {
  const { state } = step();
  const row = (name, seat) => {
    const legal = legalFaces(state.locks[seat]);
    const face = (value) => ({ value, label: value, disabled: !legal.includes(value), style: faceStyle(value) });
    return picker(`bid-${seat}`, nameTag(name, seat), legalFaces().map(face), game.bids[seat], (bid) => {
      game.bids[seat] = bid;
      save();
      fill("outcome");
    });
  };
  fill(
    "bids",
    el("h2", {}, "What did everyone bid?"),
    names().map(row),
    el("div.buttons", {}, el("button.main", { id: "move", onclick: move }, "Move the worms")),
    el("div", { id: "outcome", ariaLive: "polite" }),
  );
}

async function move() {
  const { state } = step();
  const bids = [...game.bids];
  const missing = names().filter((_, seat) => !bids[seat]);
  if (missing.length) return fill("outcome", el("p.problem", {}, `Tap in a bid for ${missing.join(" and ")}.`));
  const answer = await askTurn("turn", { state, bids }).catch((error) => explainRefusal("advise-problem", error));
  if (!answer || state !== step().state || `${bids}` !== `${game.bids}`) return;
  const take = ({ turn }) => {
    byId("position").open = false;
    byId("advise-race").focus();
    goTo([...game.steps, { state: turn.after ?? state, turn }]);
  };
  if (answer.options.length === 1) return take(answer.options[0]);
  const heading = el("h3", { tabIndex: -1 }, el("bdi", {}, names()[answer.x_seat]), "'s X stands. What does it do?");
  const hint = el("p", {}, `Best: ${answer.options[0].text}. Tap what the X chose. Each choice shows its worth.`);
  fill("outcome", heading, hint, xOptions(answer.options, take));
  heading.focus({ preventScroll: true });
  heading.scrollIntoView({ block: "center" });
}

export function start() {
  byId("undo").onclick = () => game.steps.length > 1 && goTo(game.steps.slice(0, -1), step().turn?.bids);
  byId("advise-new").onclick = () => goTo([...game.steps, { state: opening(names().length) }]);
  drawForm();
  refresh();
}
