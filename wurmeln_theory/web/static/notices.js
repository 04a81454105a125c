// What the reader must not miss. It stays at the top of the screen, however far the page is scrolled.

import { _ } from "./language.js";
import { button, capital, el, fill } from "./parts.js";
import { Refusal } from "./server.js";

const SHOWN = 4000; // milliseconds
const OTHER_RULES = 412;

let timer;

/** Say something in passing. */
export function tell(sentence) {
  clearTimeout(timer);
  fill("news", sentence);
  timer = setTimeout(() => fill("news"), SHOWN);
}

/** Say something until its button is pressed. */
export function warn(sentence, label = _("OK"), action = null) {
  const dismiss = () => {
    fill("warning");
    action?.();
  };
  fill("warning", el("span", {}, sentence), button("button", "dismiss", label, dismiss));
}

/**
 * Show why a question had no answer, and offer to `retry`. Where that cannot help, offer any `wayOut`, which is a
 * label and an action. An error other than a refusal is a bug, and is passed on.
 */
export function explain(error, retry, wayOut = []) {
  if (!(error instanceof Refusal)) throw error;
  const sentence = `${capital(error.message)}.`;
  if (error.status === OTHER_RULES) warn(sentence, _("Reload"), () => location.reload());
  else if (error.status >= 500) warn(_("The server could not answer. Your game is safe."), _("Try again"), retry);
  else warn(sentence, ...wayOut);
}
