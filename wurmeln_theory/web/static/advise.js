// The Advise view, which follows a race at a real table.

import * as evening from "./evening.js";
import { _, listed, ngettext, pieces } from "./language.js";
import { Memory } from "./memory.js";
import { answer, explanation, roll, xOptions } from "./mix.js";
import { explain, tell } from "./notices.js";
import { button, byId, die, el, faceStyle, fill, folded, legalFaces, nameTag, picker, select } from "./parts.js";
import { drawPosition } from "./position.js";
import { conversation, setup } from "./server.js";
import { drawTrack, story } from "./track.js";

const GLIMPSE = 2500; // milliseconds for which a rolled bid is shown, before the phone is passed on

const askAdvice = conversation();
const askTurn = conversation();
let memory;
let advice = null; // always for the last step
let xChoice = null; // the answer about the bids that are tapped in, while their X has yet to choose
let hiding;

const game = () => memory.game;
const step = () => evening.lastStep(game());
const names = () => evening.names(game());

function changed() {
  memory.save();
  refresh();
}

function correct(correction) {
  evening.addStep(game(), correction);
  changed();
}

/** Take a step by any way but the form, which then has to show it. */
function advance(next) {
  correct(next);
  drawForm();
}

function showAfresh() {
  drawForm();
  refresh();
  scrollTo(0, 0);
}

function drawForm() {
  const rename = (seat, name) => {
    game().names[seat] = name;
    changed(); // the server's sentences name the players
  };
  drawPosition(game(), correct, rename);
}

/** Draw the last step, and ask about it. Until the answer is in, the old advice is out of reach. */
async function refresh() {
  const asked = step();
  advice = null;
  xChoice = null;
  draw();
  if (evening.isOver(game())) return;
  const question = { state: asked.state, names: names(), seen: evening.seen(game()) };
  const found = await askAdvice("advice", question).catch((error) => explain(error, refresh));
  if (!found || asked !== step()) return;
  advice = found;
  drawRace();
  drawAdvice();
}

function draw() {
  const over = evening.isOver(game());
  for (const id of ["advice", "explanation"]) Object.assign(byId(id), { inert: true, hidden: over });
  byId("undo").ariaDisabled = game().steps.length === 1;
  byId("redo").ariaDisabled = game().undone.length === 0;
  drawRace();
  drawNextTap();
  drawEndings();
  fill("advise-earlier", memory.earlier("evenings", describe, showAfresh));
}

function describe(other) {
  const turns = other.steps.filter(({ turn }) => turn).length;
  return turns > 0 && ngettext("{names}: {count} turn", "{names}: {count} turns", turns, { names: listed(evening.names(other)) });
}

function drawRace() {
  const { state, turn } = step();
  const shown = evening.winner(game()) === null ? state : turn;
  const forecast = advice?.seats.map((seat) => seat.forecast);
  drawTrack("advise-track", names(), shown, xChoice ? { bids: game().bids } : turn, forecast);
}

function drawAdvice() {
  const own = advice.seats[game().seat];
  const { turn } = step();
  const onchange = ({ target }) => {
    game().seat = +target.value;
    memory.save();
    drawAdvice();
  };
  const seats = names().map((name, seat) => [seat, _("Advice for {name}", { name })]);
  const who = select({ id: "seat", ariaLabel: _("Who is asking?"), onchange }, seats, game().seat);
  const rollNow = () => {
    fill("roll", pieces(_("Bid {face}"), { face: die(roll(own.recommended)) }));
    clearTimeout(hiding);
    hiding = setTimeout(() => fill("roll", _("Roll for me")), GLIMPSE);
  };
  const roller = Object.assign(button("button.main", "roll", _("Roll for me"), rollNow), { ariaLive: "polite" });
  fill("advice", el("div.asking", {}, who, roller), answer(own));
  fill("explanation", explanation(own), turn && folded("last-turn", _("Last turn"), story(names(), turn)));
  for (const id of ["advice", "explanation"]) byId(id).inert = false;
}

const heading = (selector, text) => el(selector, { id: "advise-prompt", tabIndex: -1 }, text);

function drawNextTap() {
  const winner = evening.winner(game());
  const over = evening.isOver(game());
  byId("move").hidden = over || xChoice !== null;
  byId("advice").hidden = byId("move").hidden;
  if (xChoice) {
    fill(
      "bids",
      heading("h2", _("What does {name} do with the X?", { name: names()[xChoice.x_seat] })),
      xOptions(xChoice.options, take),
      el("p.small", {}, xChoice.about),
    );
  } else if (over) {
    const result = winner === null ? _("A stand-off: the win is shared.") : _("{name} wins!", { name: names()[winner] });
    fill("bids", heading("h2.result", result));
  } else {
    fill("bids", names().map(bidRow));
  }
}

function bidRow(name, seat) {
  const legal = legalFaces(step().state.locks[seat]);
  const face = (value) => ({ value, label: value, disabled: !legal.includes(value), style: faceStyle(value) });
  const tapIn = (bid) => {
    game().bids[seat] = bid;
    memory.save();
  };
  return el("div.bid-row", {}, picker(`bid-${seat}`, nameTag(name, seat), legalFaces().map(face), game().bids[seat], tapIn));
}

function drawEndings() {
  const { state, turn } = step();
  const players = names().length;
  const newRace = () => {
    advance({ kind: "race", state: evening.opening(players) });
    scrollTo(0, 0);
  };
  const forget = () => {
    memory.begin(evening.newEvening(players, game().names));
    showAfresh();
    tell(_("The advice has forgotten everybody's habits."));
  };
  fill(
    "advise-endings",
    turn?.cancelled.every(Boolean) && button("button", "advise-share", _("Share the win"), () => advance({ kind: "shared", state })),
    button("button", "advise-new", _("New race"), newRace),
    evening.seen(game()).flat().length > 0 && button("button", "forget", _("New players"), forget),
  );
}

function take({ turn }) {
  const wasChoosing = xChoice !== null;
  advance({ kind: "turn", state: turn.after ?? step().state, turn });
  if (wasChoosing || evening.isOver(game())) (byId("advise-prompt") ?? byId("move")).focus({ preventScroll: true });
}

async function move() {
  const asked = step();
  const bids = [...game().bids];
  const missing = names().filter((name, seat) => !bids[seat]);
  if (missing.length) return tell(_("Tap in a bid for {names}.", { names: listed(missing) }));
  const found = await askTurn("turn", { state: asked.state, bids }).catch((error) => explain(error, move));
  if (!found || asked !== step() || `${bids}` !== `${game().bids}`) return;
  if (found.options.length === 1) return take(found.options[0]);
  xChoice = found;
  byId("undo").ariaDisabled = false;
  drawRace();
  drawNextTap();
  byId("advise-prompt").focus({ preventScroll: true });
}

function undo() {
  if (xChoice) return refresh(); // back to the bids
  if (game().steps.length === 1) return;
  tell(_("Undone: {step}.", { step: evening.stepInWords(game(), evening.undo(game())) }));
  changed();
  drawForm();
}

function redo() {
  if (game().undone.length === 0) return;
  tell(_("Redone: {step}.", { step: evening.stepInWords(game(), evening.redo(game())) }));
  changed();
  drawForm();
}

export function start() {
  memory = new Memory("advise", evening.newEvening(setup.players.includes(3) ? 3 : setup.players[0]));
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  byId("move").onclick = move;
  showAfresh();
}
