// The review of a race against the bots, and its log.

import { die, el, explainRefusal, fill, nameTag, table } from "./parts.js";
import { conversation } from "./server.js";

const FILE = "wurmeln-race.csv";
const askReview = conversation();

const points = (cost) => (100 * cost).toFixed(1);

function download(log) {
  // Excel needs the byte-order mark to show accents, but many scripts trip over it.
  const text = /[^\0-\x7f]/.test(log) ? `\ufeff${log}` : log;
  el("a", { href: `data:text/csv;charset=utf-8,${encodeURIComponent(text)}`, download: FILE }).click();
}

function summary(bids, slip) {
  const worst = bids.reduce((a, b) => (b.cost > a.cost ? b : a));
  if (worst.cost < slip) return "Every bid of yours was as good as the best.";
  return `Your costliest bid was the ${worst.bid} on turn ${bids.indexOf(worst) + 1}: the ${worst.best} was worth ${points(worst.cost)} points more.`;
}

export async function drawReview(race) {
  fill("review");
  const answer = await askReview("review", race).catch((error) => explainRefusal("play-problem", error));
  if (!answer) return;
  const { bids, slip, mean_costs: costs, exact, log, flags } = answer;
  const row = ({ bid, best, cost, x_cost: choice }, turn) => [
    `${turn + 1}`,
    die(bid),
    cost < slip ? "none" : die(best),
    [points(cost), choice >= slip && el("div.small", {}, `X's choice: ${points(choice)}`)],
  ];
  fill(
    "review",
    el("h2", {}, exact ? "Review" : "Review (an estimate)"),
    el("p", {}, summary(bids, slip)),
    table(["Turn", "Your bid", "Better bid", "Cost"], bids.map(row)),
    el(
      "p.small",
      {},
      "A bid's cost is the points of win chance that it gave up. It is judged before the bids are shown, so luck has no part in it.",
    ),
    table(["Player", "Average cost"], costs.map((cost, seat) => [nameTag(race.names[seat], seat), points(cost)])),
    el("div.buttons", {}, el("button", { id: "download", onclick: () => download(log) }, "Download the game")),
    el("p.small", {}, "For more about it: ", el("code", {}, ["wurmeln review", FILE, ...flags].join(" "))),
  );
}
