// The link to the server, and the keys that this browser keeps.

import { _, languageHeaders, languageSwitch } from "../static/language.js";
import { byId, fill } from "../static/parts.js";
import { Refusal, pause } from "../static/server.js";

const PATIENCE = 8_000; // milliseconds until a request is sent again
const WATCH_PATIENCE = 30_000; // the server answers a watch within 20 seconds
const RETRY = 1_000;

export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** What this browser keeps under `name`. Where storage is blocked, the tab's history keeps it over a reload. */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`rooms ${name}`)) ?? history.state?.[name] ?? null;
  } catch {
    return history.state?.[name] ?? null;
  }
}

export function keep(name, value) {
  try {
    localStorage.setItem(`rooms ${name}`, JSON.stringify(value));
  } catch {
    history.replaceState({ ...history.state, [name]: value }, "");
  }
}

/** Change the part of the address after the #, without leaving the page. */
export const setFragment = (text) =>
  history.replaceState(history.state, "", location.pathname + location.search + (text && `#${text}`));

/** One try. Gives the answer, or null after saying on screen why there is none yet. */
async function attempt(path, { key, body, patience = PATIENCE, controller = new AbortController() }) {
  const headers = { ...languageHeaders, "Content-Type": "application/json", Authorization: `Bearer ${key ?? ""}` };
  const request = { headers, signal: controller.signal, ...(body && { method: "POST", body: JSON.stringify(body) }) };
  const timer = setTimeout(() => controller.abort(), patience);
  let response, answer;
  try {
    response = await fetch(`api/rooms/${path}`, request);
    answer = await (response.headers.get("Content-Type").startsWith("text/csv") ? response.blob() : response.json());
  } catch {
    if (controller.signal.reason !== "awake") fill("status", _("No connection to the server. Trying again…"));
    return null;
  } finally {
    clearTimeout(timer);
  }
  const mayPass = response.status === 503 || (response.status === 429 && path !== "join");
  fill("status", mayPass && answer.error);
  if (mayPass) return null;
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** Ask until there is an answer. The server carries out a request once, however often it comes. */
export async function ask(path, key, body) {
  for (;;) {
    const answer = await attempt(path, { key, body });
    if (answer) return answer;
    await pause(RETRY);
  }
}

/** Run `action`, and show a refusal at the top of the page. Any other error is a bug, and is passed on. */
export async function explaining(action) {
  fill("room-problem");
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill("room-problem", error.message);
    byId("room-problem").scrollIntoView({ block: "nearest" });
  }
}

/** A room as one key sees it. `draw` is called with each new view, and never with an older one. */
export class Room {
  view = null;

  constructor(key, draw) {
    this.key = key;
    this.draw = draw;
  }

  take(view) {
    if (this.view && view.version < this.view.version) return;
    this.view = view;
    this.receivedAt = performance.now();
    this.draw(view);
  }

  send = (path, body) => explaining(async () => this.take(await ask(path, this.key, body)));

  /** Follow the news, `rest` milliseconds apart. Ends with a `Refusal` when the key opens the room no longer. */
  async follow(rest) {
    let controller;
    let current = false;
    // A phone that wakes may hold a dead connection.
    document.addEventListener("visibilitychange", () => document.hidden || controller.abort("awake"));
    for (;;) {
      controller = new AbortController();
      const since = current ? this.view.version : null;
      const asked = performance.now();
      const shown = this.view;
      const [path, patience] = current ? [`view?since=${since}`, WATCH_PATIENCE] : ["view", PATIENCE];
      const view = await attempt(path, { key: this.key, patience, controller });
      current = view !== null;
      if (view && since === null && this.view === shown) this.view = null; // after a power cut, the room may have gone back
      if (view && view.version !== since) this.take(view);
      const hadNews = view ? view.version !== since : controller.signal.reason === "awake";
      await pause(hadNews ? rest : RETRY - (performance.now() - asked));
    }
  }
}

fill("switch", languageSwitch());
addEventListener("hashchange", () => location.reload());
