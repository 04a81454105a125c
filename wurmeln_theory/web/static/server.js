// Asking the server.

import { _, languageHeaders } from "./language.js";

const SLOW = 1500; // milliseconds until the reader is told to wait
const HOPELESS = 20_000; // and until the question is asked again
const RETRY = 500;
const NOT_READY = 503;

const status = document.getElementById("status");
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A question cannot be answered as it stands. The message names the cause. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** One attempt. It has no `answer` if the server was not reached. */
async function attempt(question, body) {
  const headers = { "Content-Type": "application/json", ...languageHeaders };
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal: AbortSignal.timeout(HOPELESS) };
  const slow = setTimeout(() => (status.textContent ||= _("Waiting for the server…")), SLOW);
  const response = await fetch(`api/${question}`, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  clearTimeout(slow);
  return { response, answer };
}

/**
 * Ask until there is an answer: no question changes anything on the server, so any may be repeated.
 * Gives null once the answer is no longer `wanted`.
 */
async function ask(question, body, wanted = () => true) {
  while (wanted()) {
    const { response, answer } = await attempt(question, body);
    if (!wanted()) break;
    if (answer && response.status !== NOT_READY) {
      status.textContent = "";
      if (!response.ok) throw new Refusal(answer.error, response.status);
      return answer;
    }
    status.textContent = answer
      ? _("Getting ready. The first time, this can take a minute.")
      : _("The server does not answer. Your game is safe, and goes on when the server is back.");
    await pause(RETRY);
  }
  status.textContent = "";
  return null;
}

/** The rules, the legal faces, the bots and the colours. */
export const setup = await ask("setup");

/**
 * A way to ask in which each question withdraws the one before, so that a late answer is never shown. Each names
 * the page's rules, in case the server has been started again with others.
 */
export function conversation() {
  let asked = 0;
  return (question, body) => {
    const turn = ++asked;
    return ask(question, { ...body, rules: setup.rules }, () => turn === asked);
  };
}
