// The host's controls of one room.
//
// Every button keeps its place, and what cannot be undone asks first. So a double tap does no harm.

import { _, ngettext } from "../static/language.js";
import { byId, el, fill, select } from "../static/parts.js";
import { Refusal } from "../static/server.js";
import { Room, ask, explaining } from "./link.js";
import { button, countdown, invitationCard, progress, roundTitle, scoreText } from "./pieces.js";

const REST = 250; // milliseconds between redraws, while a class is bidding
const NO_ACCESS = 403;

/** Show the room of `key`. This ends when the room has been deleted. */
export async function control(key) {
  const room = new Room(key, (view) => {
    if (!byId("start")) layOut(room);
    update(room, view);
  });
  await room.follow(REST).catch(unlessGone);
}

/** Ask first, and say whether the room is now gone. It may have been deleted already, from another browser. */
export async function deleteRoom(key) {
  if (!confirm(_("Delete this room, with its names and bids, for good?"))) return false;
  await ask("delete", key, {}).catch(unlessGone);
  return true;
}

function unlessGone(error) {
  if (!(error instanceof Refusal && error.status === NO_ACCESS)) throw error;
}

/** The buttons are made once, so that none is replaced under a finger while the bids come in. */
function layOut(room) {
  const command = (name, content) => room.send(`host/${name}`, content);
  const asking = (question, action) => () => confirm(question) && action();
  const end = () => command("end", { round: room.view.round });
  const hurry = (event) => event.detail < 2 && command("hurry", { version: room.view.version });
  const start = (event) => event.detail < 2 && command("start", { round: room.view.round + 1 });
  const pause = (event) => event.detail < 2 && command("pause", { on: !room.view.paused });
  const door = (event) => event.detail < 2 && command("close-door", { on: !room.view.door_closed });
  fill("whereabouts", el("a", { href: "host" }, _("Your rooms")));
  fill(
    "room-controls",
    el("div.heading-row", { id: "state" }),
    el(
      "div.button-grid",
      {},
      button("start", "", start, ".main"),
      button("pause", "", pause),
      button("hurry", _("Let bots bid for the rest"), hurry),
      button("end", _("End the round"), asking(_("End this round now, at every table?"), end)),
    ),
  );
  fill("room-players", el("div.heading-row", {}, el("h2", { id: "count" }), button("door", "", door)), el("ul.roll", { id: "roll" }));
  fill(
    "room-closing",
    el(
      "div.button-grid",
      {},
      button("finish", _("Finish, and show the reviews"), asking(_("Finish the room? No more rounds can be played."), () => command("finish", {}))),
      button("log", _("Download the log"), () => explaining(() => download(room))),
      button("delete", _("Delete the room"), () => explaining(() => deleteRoom(room.key)), ".danger"),
    ),
    el("p.small", {}, _("To review the log:"), " ", el("code", {}, ["wurmeln review", logName(room), ...room.view.flags].join(" "))),
  );
  explaining(() => drawInvitation(room));
}

function set(id, enabled, label) {
  byId(id).disabled = !enabled;
  if (label && label !== byId(id).textContent) byId(id).textContent = label;
}

function update(room, view) {
  const { running, finished, paused, players, round } = view;
  const next = { round: round + 1 };
  const startLabel = view.activity === "races" ? _("Start race {round}", next) : _("Start round {round}", next);
  set("start", !running && !finished && players.length > 0, startLabel);
  set("pause", running, paused ? _("Resume") : _("Pause"));
  set("hurry", running);
  set("end", running);
  set("door", !finished, view.door_closed ? _("Open the door") : _("Close the door"));
  set("finish", !finished);
  set("log", view.has_log);
  const clock = view.activity === "turns" && running && view.tables.find((table) => table.seconds_left !== null);
  fill("state", el("h2", {}, state(view)), clock && countdown(clock.seconds_left, room.receivedAt));
  fill("count", ngettext("{count} player", "{count} players", players.length));
  updateRoll(room, view);
}

function state(view) {
  if (view.finished) return _("This room has finished.");
  if (!view.round) return _("Waiting for players to join");
  const doing = view.paused ? _("Paused") : view.running ? progress(view) : _("Over");
  return `${roundTitle(view)} · ${doing}`;
}

/** A row for each player, made once. Those who are awaited are moved to the top by the style sheet. */
function updateRoll(room, { players, running, finished }) {
  const roll = byId("roll");
  const ids = new Set(players.map(({ number }) => `player-${number}`));
  for (const row of [...roll.children]) if (!ids.has(row.id)) row.remove();
  for (const player of players) {
    const row = byId(`player-${player.number}`) ?? roll.appendChild(playerRow(room, player));
    const late = running && !player.seated;
    row.classList.toggle("awaited", player.awaited);
    row.querySelector(".doing").textContent = player.awaited ? _("yet to bid") : late ? _("next round") : "";
    row.querySelector(".score").textContent = scoreText(player.score);
    row.querySelector("button").disabled = finished;
  }
}

function playerRow(room, { number, name }) {
  const onclick = () => confirm(_("Remove {name} from the room?", { name })) && room.send("host/remove", { player: number });
  return el(
    "li",
    { id: `player-${number}` },
    el("bdi.who", {}, name),
    el("span.doing"),
    el("span.score", { title: _("Score") }),
    el("button", { ariaLabel: _("Remove {name}", { name }), onclick }, "×"),
  );
}

async function drawInvitation(room) {
  const { reachable, invitations } = await ask("invitations", room.key);
  const draw = (chosen) => {
    const hosts = invitations.map(({ host }, place) => [place, host]);
    const onchange = (event) => draw(Number(event.target.value));
    const projector = `projector?address=${encodeURIComponent(invitations[chosen].host)}#${room.view.projector_key}`;
    fill(
      "room-invitation",
      !reachable && el("p.notice", {}, _("Phones cannot reach this server. Start it with: {command}", { command: "wurmeln serve --host 0.0.0.0" })),
      invitationCard(invitations[chosen], room.view.code),
      hosts.length > 1 && el("label.field", {}, _("If phones cannot connect, try another address"), select({ id: "address", onchange }, hosts, chosen)),
      el("p", {}, el("a", { id: "projector", href: projector, target: "_blank" }, _("Open the projector view"))),
    );
  };
  draw(0);
}

const logName = (room) => `room-${room.view.code}.csv`;

async function download(room) {
  const href = URL.createObjectURL(await ask("log", room.key));
  el("a", { href, download: logName(room) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
