// Show the view that the address names. A view starts when it is first shown.

import * as advise from "./advise.js";
import { _, language, languageSwitch } from "./language.js";
import { byId, fill } from "./parts.js";
import * as play from "./play.js";
import { setup } from "./server.js";
import { ignoreStrayTaps } from "./taps.js";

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
    _("This race is {length} segments long.", { length }),
    reach
      ? _("The line shifts by {step} at a time. The advice and the bots keep it within {reach} of where it began.", { step, reach: reach * step })
      : _("The line is fixed."),
    order === "last" && _("X moves after everyone else."),
    repeat === "joint" && _("Either lock bars both 7 and X."),
    repeat === "all" && _("Every face that stands is locked, not only 7 and X."),
    _("The lowest face is {lowest}.", { lowest }),
  ];
  return sentences.filter(Boolean).join(" ");
}

document.querySelector("header").append(languageSwitch());
byId("translators").hidden = language === "en";
fill("house-rules", houseRules(setup.rules));
ignoreStrayTaps();
addEventListener("hashchange", show);
show();
