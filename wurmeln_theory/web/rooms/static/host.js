// The host's page: opening a room, and finding an old one again. The address names the room, and never its key.

import { _, language } from "../static/language.js";
import { byId, el, fill, picker, select } from "../static/parts.js";
import { setup } from "../static/server.js";
import { control, deleteRoom } from "./controls.js";
import { ask, explaining, keep, newKey, recall, setFragment } from "./link.js";
import { button } from "./pieces.js";

const TIME_LIMITS = [10, 20, 30, 60, 120]; // seconds

const myRooms = () => recall("hosted") ?? {};
const choices = { activity: "turns", seats: 3, rematch: true, seconds: 30 };
const newRoomKey = newKey(); // one for the page, so that a double tap opens one room

/** Show a room for as long as it is there, and then go back to the list. */
async function show(code) {
  setFragment(code);
  const { key } = myRooms()[code];
  fill("room-list");
  await control(key);
  forget(code);
  setFragment("");
  location.reload();
}

function forget(code) {
  keep("hosted", Object.fromEntries(Object.entries(myRooms()).filter(([kept]) => kept !== code)));
}

async function erase(code) {
  await explaining(() => deleteRoom(myRooms()[code].key).then((deleted) => deleted && forget(code)));
  drawList();
}

async function open() {
  byId("open").disabled = true;
  await explaining(async () => {
    const { code } = await ask("open", recall("owner"), { ...choices, key: newRoomKey });
    keep("hosted", { ...myRooms(), [code]: { key: newRoomKey, date: new Date().toISOString() } });
    show(code);
  });
  if (byId("open")) byId("open").disabled = false;
}

function drawForm() {
  const pick = (name, legend, pairs) =>
    picker(name, legend, pairs.map(([value, label]) => ({ value, label })), choices[name], (value) => {
      choices[name] = value;
    });
  const limits = [...TIME_LIMITS.map((seconds) => [seconds, _("{seconds} s", { seconds })]), [0, _("No limit")]];
  const onchange = (event) => (choices.seconds = Number(event.target.value) || null);
  fill(
    "room-controls",
    el("h2", {}, _("Open a room")),
    pick("activity", _("What is a round?"), [["turns", _("One turn")], ["races", _("A whole race")]]),
    pick("seats", _("Seats at a table"), setup.players.map((seats) => [seats, `${seats}`])),
    pick("rematch", _("Who sits together?"), [[true, _("Drawn anew each round")], [false, _("Fixed tables")]]),
    el("label.field", {}, _("Time for a bid, before a bot makes it"), select({ id: "seconds", onchange }, limits, choices.seconds)),
    button("open", _("Open the room"), open, ".main.wide"),
  );
}

function drawList() {
  const newestFirst = Object.entries(myRooms()).sort(([, one], [, other]) => new Date(other.date) - new Date(one.date));
  const when = (date) => new Date(date).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const item = ([code, { date }]) =>
    el(
      "div.old-room",
      {},
      button(`show-${code}`, code, () => show(code)),
      el("span", {}, when(date)),
      button(`delete-${code}`, _("Delete the room"), () => erase(code), ".danger"),
    );
  fill("room-list", newestFirst.length > 0 && [el("h2", {}, _("Your rooms")), newestFirst.map(item)]);
}

const fragment = location.hash.slice(1);
if (fragment.startsWith("owner=")) {
  keep("owner", fragment.slice("owner=".length));
  setFragment("");
}
if (Object.hasOwn(myRooms(), fragment)) {
  show(fragment);
} else {
  const { may_open: mayOpen, rooms } = await ask("hosting", recall("owner"));
  keep("hosted", { ...myRooms(), ...Object.fromEntries(rooms.map(({ code, ...room }) => [code, room])) });
  if (mayOpen) drawForm();
  else fill("room-controls", el("p", {}, _("To open a room, use the host's link that the server printed when it started.")));
  drawList();
}
