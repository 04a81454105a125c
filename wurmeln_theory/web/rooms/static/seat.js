// What a player sees: the race, the next move, the last turn and, at the end, the review.
//
// A move takes two taps, one to pick and one to send. So a double tap cannot bid in the next turn too.

import { _, ngettext, number, pieces } from "../static/language.js";
import { die, el, faceStyle, fill, lesson, picker, table as dataTable } from "../static/parts.js";
import { setup } from "../static/server.js";
import { ask, explaining } from "./link.js";
import { countdown, ending, isOver, lanes, nameOrBot, roundTitle, scoreText } from "./pieces.js";

let draft = {}; // what has been picked in the step in hand, and whether it is on its way
let reviewAsked = false;

export function drawSeat(room) {
  const { view } = room;
  const { table } = view;
  const step = table && `${view.round} ${table.turn} ${table.stage}`;
  if (draft.step !== step) {
    if (draft.step) fill("room-problem");
    draft = { step, shift: 0 };
  }
  fill("whereabouts", el("bdi", {}, view.name));
  const racing = view.activity === "races" && table && !view.finished;
  fill("room-race", racing && [lanes(table, view.rules), el("p.small", {}, _("Segments to go. A struck-out face is locked."))]);
  fill("room-move", move(room));
  fill("room-story", !view.removed && !view.finished && story(view));
  if (view.finished && !view.removed && !reviewAsked) showReview(room);
}

const heading = (...content) => el("h2", {}, content);
const note = (...content) => el("p", {}, content);

function move(room) {
  const { removed, finished, paused, table, round } = room.view;
  if (removed) return heading(_("The host has removed you from this room."));
  if (finished) return heading(_("This room has finished."));
  if (!table) {
    const wait = round ? _("You will get a seat in the next round.") : _("The host will start the first round.");
    return [heading(_("You are in!")), note(wait), rulesInBrief(room.view)];
  }
  const title = room.view.activity === "races" && !isOver(table) ? _("Race {round}, turn {turn}", { round, turn: table.turn }) : roundTitle(room.view);
  const top = el("div.heading-row", {}, heading(title), countdown(table.seconds_left, room.receivedAt));
  if (isOver(table)) return [top, result(room.view)];
  if (paused) return [top, el("p.notice", {}, _("The host has paused the game."))];
  if (table.options.length) return [top, chooser(room)];
  if (table.stage === "choosing") {
    const name = el("bdi", {}, nameOrBot(table.names[table.chooser]));
    return [top, note(pieces(_("{name} is choosing what X does."), { name }))];
  }
  if (table.bid) return [top, el("p.sent", { id: "sent" }, pieces(_("Your {bid} is in. Waiting for the others."), { bid: die(table.bid) }))];
  return [top, bidder(room)];
}

function rulesInBrief({ activity }) {
  const rules = [
    _("Everybody at your table picks a face in secret. Equal faces cancel, and the others move by their numbers."),
    ...(activity === "races"
      ? [
          _("The lowest number moves first, and the first worm to reach the line wins."),
          _("A lone X names a number that nobody picked. A face that is locked may not be bid in that turn."),
        ]
      : [_("A lone X moves by the highest number that nobody picked."), _("Move as many segments as you can.")]),
  ];
  return el("ul.small", {}, rules.map((rule) => el("li", {}, rule)));
}

function result({ activity, table, score }) {
  const total = activity === "races" ? _("Your wins so far: {score}.") : _("Your segments so far: {score}.");
  const end = table.winner === table.seat ? _("You win!") : ending(table);
  return [
    end && el("p.result", { id: "result" }, end),
    el("p", { id: "score" }, pieces(total, { score: el("b", {}, scoreText(score)) })),
    el("p.small", {}, _("The host will start the next round.")),
  ];
}

function sendButton(room, label, ready, path, content) {
  const onclick = async () => {
    const sending = Object.assign(draft, { sending: true });
    const { round, table } = room.view;
    drawSeat(room);
    await room.send(path, { round, turn: table.turn, ...content });
    sending.sending = false;
    room.draw(room.view);
  };
  return el("button.main.wide", { id: "send", disabled: !ready || Boolean(draft.sending), onclick }, draft.sending ? _("Sending…") : label);
}

const picking = (room, name) => (value) => {
  draft[name] = value;
  drawSeat(room);
};

function bidder(room) {
  const { table, activity } = room.view;
  const { face } = draft;
  const choices = setup.faces.map((value) => ({
    value,
    label: value,
    style: faceStyle(value),
    disabled: !table.legal.includes(value) || Boolean(draft.sending),
  }));
  const others = table.names.filter((name, seat) => seat !== table.seat).map((name) => el("bdi.chip", {}, nameOrBot(name)));
  return [
    activity === "turns" && el("p.small", {}, pieces(_("At your table: {names}"), { names: el("span", {}, others) })),
    el("div.faces", {}, picker("face", _("Pick a face, then send it."), choices, face, picking(room, "face"))),
    sendButton(room, face ? _("Send {face}", { face }) : _("Send"), face, "bid", { face }),
  ];
}

function chooser(room) {
  const { options } = room.view.table;
  const numbers = [...new Set(options.map((option) => option.number))].sort();
  if (numbers.length === 1) draft.number = numbers[0];
  const { number: named, shift } = draft;
  const numberChoices = numbers.map((value) => ({ value, label: `${value}` }));
  const shiftChoices = [[-1, _("Pull it nearer")], [0, _("Leave it")], [1, _("Push it away")]]
    .filter(([value]) => options.some((option) => option.shift === value))
    .map(([value, label]) => ({ value, label }));
  const legal = options.some((option) => option.number === named && option.shift === shift);
  return [
    numbers[0] > 0 && picker("number", _("Your X stands. How far do you move?"), numberChoices, named, picking(room, "number")),
    shiftChoices.length > 1 && picker("shift", _("And the finish line?"), shiftChoices, shift, picking(room, "shift")),
    sendButton(room, _("Send"), legal, "choose", { number: named, shift }),
  ];
}

/** The bids that X is choosing against, or else the last turn that was played. */
function story({ activity, table, last }) {
  const row = (names, own, fate) => (bid, seat) =>
    el(
      fate && !last.standing[seat] ? "li.cancelled" : "li",
      {},
      die(bid.face),
      el(seat === own ? "b.who" : "span.who", {}, el("bdi", {}, nameOrBot(names[seat]))),
      names[seat] !== null && bid.by_bot && el("span.chip", {}, _("bid by a bot")),
      fate && el("span.fate", {}, fate(seat)),
    );
  if (table?.revealed.length) {
    return [el("h3", {}, _("The bids of this turn")), el("ul.reveal", {}, table.revealed.map(row(table.names, table.seat)))];
  }
  if (!last) return null;
  const fate = (seat) => (last.standing[seat] ? ngettext("{count} segment", "{count} segments", last.moved[seat]) : _("cancelled"));
  const title = activity === "races" ? _("The bids of race {round}, turn {turn}", last) : _("The bids of round {round}", last);
  const xSeat = last.bids.findIndex((bid, seat) => bid.face === "X" && last.standing[seat]);
  const notes = [
    last.shift < 0 && _("X pulled the line nearer."),
    last.shift > 0 && _("X pushed the line away."),
    last.option_by_bot && !last.bids[xSeat].by_bot && _("Time ran out, so a bot chose for X."),
  ];
  return [
    el("h3", {}, title),
    el("ul.reveal", {}, last.bids.map(row(last.names, last.seat, fate))),
    notes.filter(Boolean).map((text) => el("p.small", {}, text)),
  ];
}

function showReview(room) {
  reviewAsked = true;
  fill("room-review", note(_("Working out your review…")));
  explaining(async () => {
    const { sentences, worths = {}, counts, lessons = [] } = await ask("review", room.key).finally(() => fill("room-review"));
    const rows = setup.faces.filter((face) => face in worths).map((face) => [die(face), number(counts[face] ?? 0), number(worths[face], 2)]);
    fill(
      "room-review",
      heading(_("Your review")),
      sentences.map((sentence) => note(sentence)),
      rows.length > 0 && dataTable([_("Face"), _("Times you bid it"), _("Segments a round, against the others")], rows),
      lessons.length > 0 && [el("h3", {}, _("What cost you most")), lessons.map(lesson)],
    );
  });
}
