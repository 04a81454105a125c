// The games that this device keeps.
//
// Each is a record in local storage, which outlives the tab. The tab also keeps a copy of the one that it is playing,
// in session storage. Every save stamps the record anew, so a tab that finds a stamp other than its own knows that
// another tab has played on. It then saves under a new key, and neither game is lost.

import { _, language } from "./language.js";
import { warn } from "./notices.js";
import { button, el, folded } from "./parts.js";
import { setup } from "./server.js";

const KEPT = 30; // records of each view
const EVENING = 12 * 3600 * 1000; // milliseconds; a new tab goes on with a game that is younger than this
const RULES = JSON.stringify(setup.rules);

const token = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

let hasWarned = false;

/** Storage may be blocked or full. The page works without it, and says so once. */
function guarded(use) {
  try {
    return use();
  } catch {
    if (!hasWarned) warn(_("This browser does not let the page save. Your game will be lost if you reload or close it."));
    hasWarned = true;
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** What one view keeps. Change `game`, and then `save`. */
export class Memory {
  constructor(view, fresh) {
    this.prefix = `wurmeln ${view} `;
    const own = guarded(() => parsed(sessionStorage.getItem(this.prefix)));
    const recent = this.#records().filter(({ saved }) => Date.now() - saved < EVENING);
    const latest = own ?? recent[0];
    if (latest && latest.rules !== RULES) {
      warn(_("The server now has other rules. Your game is kept for when it has the old ones again."));
    }
    this.record = [own, ...recent].find((record) => record?.rules === RULES) ?? { game: fresh };
  }

  get game() {
    return this.record.game;
  }

  /** Go on to another game. The present one stays on the device. */
  begin(game) {
    this.record = { game };
    this.save();
  }

  save() {
    guarded(() => {
      const { key, stamp, game } = this.record;
      const isOwn = key && parsed(localStorage.getItem(key))?.stamp === stamp;
      this.record = { key: isOwn ? key : this.prefix + token(), stamp: token(), saved: Date.now(), rules: RULES, game };
      const text = JSON.stringify(this.record);
      sessionStorage.setItem(this.prefix, text);
      localStorage.setItem(this.record.key, text);
      if (!isOwn) for (const old of this.#records().slice(KEPT)) localStorage.removeItem(old.key);
    });
  }

  /** A list of the other games. `describe` gives a game's label, or nothing to leave it out. */
  earlier(id, describe, onOpen) {
    const row = (record, place) => {
      const open = () => {
        this.record = record;
        this.save();
        onOpen();
      };
      const when = new Date(record.saved).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
      return button("button.earlier", `${id}-${place}`, [el("bdi", {}, describe(record.game)), el("span.small", {}, when)], open);
    };
    const others = this.#records().filter(({ stamp, rules, game }) => stamp !== this.record.stamp && rules === RULES && describe(game));
    return others.length > 0 && folded(id, _("Earlier games on this device"), others.map(row));
  }

  /** The newest first. */
  #records() {
    const keys = guarded(() => Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) ?? [];
    const records = keys.map((key) => parsed(localStorage.getItem(key))).filter((record) => record?.game);
    return records.sort((one, other) => other.saved - one.saved);
  }
}
