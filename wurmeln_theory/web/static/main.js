// Show the view that the address names. A view starts when it is first shown.

import * as advise from "./advise.js";
import { byId, fill } from "./parts.js";
import * as play from "./play.js";
import { setup } from "./server.js";

const waiting = new Map(Object.entries({ advise, play }));

function show() {
  const shown = location.hash === "#play" ? "play" : "advise";
  for (const link of document.querySelectorAll("nav a")) {
    const name = link.hash.slice(1);
    link.ariaCurrent = name === shown ? "page" : null;
    byId(`${name}-view`).hidden = name !== shown;
  }
  waiting.get(shown)?.start();
  waiting.delete(shown);
}

function houseRules({ length, line_step: step, line_reach: reach, x_order: order, repeat, lowest }) {
  const sentences = [
    `This race is ${length} segments long.`,
    reach ? `The line shifts in steps of ${step}, at most ${reach} from where it began.` : "The line is fixed.",
    order === "last" && "X moves after everyone else.",
    repeat === "joint" && "Either lock bars both 7 and X.",
    repeat === "all" && "Every face that succeeds is locked, not only 7 and X.",
    `The lowest face is ${lowest}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

fill("house-rules", houseRules(setup.rules));
addEventListener("hashchange", show);
show();
