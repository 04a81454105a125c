// A player's phone: joining, and then following the room.

import { _ } from "../static/language.js";
import { byId, el, fill } from "../static/parts.js";
import { setup } from "../static/server.js";
import { Room, ask, explaining, keep, newKey, recall, setFragment } from "./link.js";
import { button } from "./pieces.js";
import { drawSeat } from "./seat.js";

const REST = 100; // milliseconds between requests for news
const invitation = location.hash.slice(1);

// The key of each room that this browser has joined, by the code or invitation that it used, and the latest of all.
const keys = () => recall("seats") ?? {};

/** A seat is kept for a return to the room, unless the host has taken it away. */
function leave({ key, view }) {
  if (view.removed) keep("seats", Object.fromEntries(Object.entries(keys()).filter(([, kept]) => kept !== key)));
  keep("seat", null);
  setFragment("");
  location.reload();
}

async function play(key) {
  keep("seat", key);
  const room = new Room(key, () => {
    drawSeat(room);
    fill("room-exit", button("leave", _("Join another room"), (event) => event.detail < 2 && leave(room)));
  });
  await explaining(() => room.follow(REST));
  room.draw = () => {}; // the room has been deleted, and a late answer must not bring it back
  for (const id of ["whereabouts", "room-race", "room-story", "room-review", "room-exit"]) fill(id);
  keep("seat", null);
  askForName();
}

/** Enter a room. The key is kept before it is sent, so that a second try cannot take a second seat. */
async function enter(code, name) {
  const key = keys()[code] ?? newKey();
  keep("seats", { ...keys(), [code]: key });
  const view = await ask("join", null, { code, name, key });
  const kept = view.removed ? undefined : key;
  keep("seats", { ...keys(), [view.code]: kept, [code]: kept });
  if (view.removed) return enter(code, name);
  keep("name", view.name);
  fill("room-move");
  play(key);
}

function askForName() {
  const field = (label, properties) =>
    el("label.field", {}, label, el("input", { type: "text", required: true, autocomplete: "off", ...properties }));
  const onsubmit = async (event) => {
    event.preventDefault();
    const submit = byId("enter");
    submit.disabled = true;
    const code = invitation || byId("typed-code").value.replace(/[\s-]/g, "").toUpperCase();
    await explaining(() => enter(code, byId("name").value));
    submit.disabled = false;
  };
  fill(
    "room-move",
    el("h2", {}, _("Join a room")),
    el(
      "form",
      { onsubmit },
      !invitation && field(_("The room's code"), { id: "typed-code", maxLength: 12, autocapitalize: "characters", spellcheck: false }),
      field(_("Your name, which the others will see"), { id: "name", maxLength: setup.longest_name, value: recall("name") ?? "" }),
      el("button.main.wide", { id: "enter" }, _("Join")),
    ),
  );
  fill("room-exit", el("a", { href: "host" }, _("Open a room of your own")));
}

/** The seat that this browser has in the room of the invitation, if it has one by whatever way it joined. */
async function seatFor(code) {
  const known = await ask("invited", code).catch(() => null);
  const key = known && (keys()[known.code] ?? keys()[code]);
  const view = key && (await ask("view", key).catch(() => null));
  return view ? key : null;
}

const key = invitation ? await seatFor(invitation) : recall("seat");
if (key) play(key);
else askForName();
