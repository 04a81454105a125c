// The review of a race against the bots, and its log.

import { _, number } from "./language.js";
import { explain } from "./notices.js";
import { button, die, el, fill, folded, lesson, nameTag, table } from "./parts.js";
import { conversation } from "./server.js";

const FILE = "wurmeln-race.csv";
const askReview = conversation();

const points = (cost) => number(100 * cost, 1);

function download(log) {
  // Excel needs the byte-order mark to show accents, but many scripts trip over it.
  const text = /[^\0-\x7f]/.test(log) ? `\ufeff${log}` : log;
  el("a", { href: `data:text/csv;charset=utf-8,${encodeURIComponent(text)}`, download: FILE }).click();
}

export async function drawReview(race) {
  fill("review");
  const found = await askReview("review", race).catch((error) => explain(error, () => drawReview(race)));
  if (!found) return;
  const { lessons, headline, bids, slip, mean_costs: costs, exact, log, flags } = found;
  const row = ({ bid, best, cost, x_cost: choiceCost, better_option: choice }, turn) => [
    `${turn + 1}`,
    die(bid),
    [cost >= slip && die(best), choice && el("div.small", {}, choice), Math.max(cost, choiceCost) < slip && "–"],
    points(cost + choiceCost),
  ];
  fill(
    "review",
    el("h2", {}, _("Your review")),
    lessons.map(lesson),
    el("p", { id: "headline" }, headline),
    table([_("Player"), _("Average cost")], costs.map((cost, seat) => [nameTag(race.names[seat], seat), points(cost)])),
    el(
      "p.small",
      {},
      _("A cost is the points of win chance (of 100) that a bid and its X's choice gave up. It is judged before the bids are shown, so luck has no part in it."),
      !exact && ` ${_("These costs are estimates.")}`,
    ),
    folded("turns", _("Turn by turn"), table([_("Turn"), _("Your bid"), _("Better"), _("Cost")], bids.map(row))),
    el("div.buttons", {}, button("button", "download", _("Download the log"), () => download(log))),
    el("p.small", {}, _("To review the log:"), " ", el("code", {}, ["wurmeln review", FILE, ...flags].join(" "))),
  );
}
