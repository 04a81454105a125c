// Asking the server, and what this tab remembers.

const status = document.getElementById("status");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A question cannot be answered as it stands. The message names the cause. */
export class Refusal extends Error {}

/**
 * Ask until there is an answer: no question changes anything on the server, so any may be repeated.
 * Gives null once the answer is no longer `wanted`.
 */
export async function ask(question, body, wanted = () => true) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  while (wanted()) {
    const response = await fetch(`api/${question}`, request).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (!wanted()) break;
    if (answer && response.status !== 503) {
      status.textContent = "";
      if (!response.ok) throw new Refusal(answer.error);
      return answer;
    }
    status.textContent = answer
      ? "Getting ready. The first time, this can take a minute."
      : "The server does not answer. Your game is safe, and goes on when the server is back.";
    await pause(500);
  }
  return null;
}

/** A way to ask in which each question withdraws the one before, so that a late answer is never shown. */
export function conversation() {
  let asked = 0;
  return (question, body) => {
    const turn = ++asked;
    return ask(question, body, () => turn === asked);
  };
}

/** The rules, the legal faces, the bots and the colours. */
export const setup = await ask("setup");

/** Something that outlives a reload. Each tab has its own, and so has each set of rules. */
export function remembered(name, fresh) {
  const key = `${name} ${JSON.stringify(setup.rules)}`;
  const memory = JSON.parse(sessionStorage.getItem(key)) ?? fresh;
  return [memory, () => sessionStorage.setItem(key, JSON.stringify(memory))];
}
