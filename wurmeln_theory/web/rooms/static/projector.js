// The projector: how to join, the class's mix or the races, and the scores. Its key can only look.

import { _, ngettext, number } from "../static/language.js";
import { el, fill } from "../static/parts.js";
import { Room, ask, explaining } from "./link.js";
import { classMix } from "./mix.js";
import { countdown, ending, invitationCard, lanes, progress, roundTitle, scoreText } from "./pieces.js";

const REST = 250; // milliseconds between redraws
const BEST_SHOWN = 8;
const NAMES_SHOWN = 60;
const LANES_SHOWN = 60; // a larger class's races are shown a page at a time
const PAGE_TIME = 8_000;

let page = 0;

function lobby({ players }) {
  return [
    el("h2", {}, ngettext("{count} player has joined", "{count} players have joined", players.length)),
    el("p.names", {}, players.slice(-NAMES_SHOWN).reverse().map(({ name }) => el("bdi.chip", {}, name))),
  ];
}

function races({ tables, rules }) {
  const perPage = 3 * Math.floor(LANES_SHOWN / (rules.players + 1) / 3);
  const first = (page % Math.ceil(tables.length / perPage)) * perPage;
  const card = (table) =>
    el(
      "div.race-card",
      {},
      el("div.heading-row", {}, el("h3", {}, _("Table {table}", { table: table.number + 1 })), el("span", {}, ending(table) ?? _("Turn {turn}", table))),
      lanes(table, rules),
    );
  const columns = tables.length > 4 ? 3 : Math.min(tables.length, 2);
  const rows = Math.ceil(Math.min(tables.length, perPage) / columns);
  const style = { "--columns": columns, "--lines": rows * (rules.players + 1.5) };
  return el("div.race-cards", { style }, tables.slice(first, first + perPage).map(card));
}

function scores({ players, activity }) {
  const ranked = players.filter(({ score }) => score > 0).sort((one, other) => other.score - one.score);
  const rank = (score) => ranked.findIndex((player) => player.score === score) + 1;
  const row = ({ name, score }) => el("li", {}, el("span.rank", {}, number(rank(score))), el("bdi.who", {}, name), el("b", {}, scoreText(score)));
  if (!ranked.length) return null;
  return [el("h2", {}, activity === "races" ? _("Wins") : _("Segments moved")), el("ol.scores", {}, ranked.slice(0, BEST_SHOWN).map(row))];
}

function draw(view) {
  const clock = view.activity === "turns" && view.tables.find((table) => table.seconds_left !== null);
  const doing = view.finished ? _("This room has finished.") : view.paused ? _("Paused") : view.running && progress(view);
  document.body.classList.toggle("lobby", !view.round);
  document.body.classList.toggle("shut", view.finished || view.door_closed);
  fill("whereabouts", [view.round > 0 && roundTitle(view), doing].filter(Boolean).join(" · "), clock && countdown(clock.seconds_left, room.receivedAt));
  fill("room-stage", !view.round ? lobby(view) : view.activity === "races" ? races(view) : classMix(view));
  fill("room-scores", scores(view));
}

const room = new Room(location.hash.slice(1), draw);

setInterval(() => {
  page += 1;
  if (room.view?.activity === "races") draw(room.view);
}, PAGE_TIME);

await explaining(async () => {
  const { invitations } = await ask("invitations", room.key);
  const address = new URLSearchParams(location.search).get("address");
  room.take(await ask("view", room.key));
  fill("room-invitation", invitationCard(invitations.find(({ host }) => host === address) ?? invitations[0], room.view.code));
  await room.follow(REST);
});
room.view = null; // the room has been deleted, and its names leave the screen
for (const id of ["whereabouts", "room-stage", "room-invitation", "room-scores"]) fill(id);
