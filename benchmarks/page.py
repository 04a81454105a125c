"""Time the page's warm answers: ``python -m benchmarks page``.

Every question of a long evening of simulated races goes through the Flask application, in this process and with no
network. The times are processor time, so that other programs disturb them less.

The server judges each turn as it is played. "Reopened" is the review of a game that it has not seen being played, as
after a restart. That answer is not a warm one, so it is shown but has no target.
"""

import random
import sys
import time
from collections import defaultdict
from statistics import median

from _common import empty_cache, show
from flask.testing import FlaskClient

from wurmeln_theory.logs.live import verdict_on
from wurmeln_theory.rules import Rules
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.app import QUESTIONS, create_app

RACES = 20
EVENING = 4  # earlier races that the Play view sends with each request
REMEMBERED = 150  # earlier turns that the Advise view sends
TARGET = 100  # milliseconds, for every warm answer
PLAYERS = (2, 3, 4, 5)


def latest(races: list[list[object]]) -> list[list[object]]:
    """The last races, back to the one that makes up the `REMEMBERED` turns."""
    while sum(map(len, races[1:])) >= REMEMBERED:
        races = races[1:]
    return races


def timed_races(client: FlaskClient, players: int) -> dict[str, list[float]]:
    """The milliseconds that each answer took, by question."""
    times = defaultdict(list)
    rng = random.Random(0)

    def ask(question: str, label: str = "", **body: object) -> dict:
        start = time.process_time()
        answer = client.post(f"/api/{question}", json=body).get_json()
        times[label or question].append(1000 * (time.process_time() - start))
        assert "error" not in answer, answer
        return answer

    earlier: list[object] = []
    seen: list[list[object]] = []
    for seed in range(RACES):
        race = {"bots": ["learner"] * (players - 1), "seed": seed, "turns": [], "earlier": earlier[-EVENING:]}
        answer = ask("race", **race)
        while answer["winner"] is None:
            state = answer["state"]
            ask("advice", state=state, seen=latest([*seen, answer["seen"][-1]]))
            bid = rng.choice(
                [face for face in "567X" if face not in (state["locks"][0], answer["stand_off"])]
            )
            answer = ask("race", **race, bid=bid)
            if answer["pending"]:
                answer = ask("race", **race, bid=bid, option=answer["pending"]["options"][0])
            race["turns"] = answer["turns"]
            ask("turn", state=state, bids=answer["turns"][-1]["bids"])
        earlier.append(race["turns"])
        seen.append(answer["seen"][-1])
        names = list("ABCDE"[:players])
        ask("review", **race, names=names)
        verdict_on.cache_clear()
        ask("review", "reopened", **race, names=names)
    return times


def main() -> bool:
    advisers = Advisers([Rules(players) for players in PLAYERS])
    advisers.prepare()
    client = create_app(advisers).test_client()
    columns = [*QUESTIONS, "reopened"]
    rows = []
    slowest = 0.0
    for players in PLAYERS:
        times = timed_races(client, players)
        rows.append([players, *(f"{median(times[name]):.0f} ({max(times[name]):.0f})" for name in columns)])
        slowest = max(slowest, *(max(times[name]) for name in QUESTIONS))
    show(rows, ["players; median (slowest) ms", *columns])
    return slowest > TARGET


if __name__ == "__main__":
    with empty_cache():
        sys.exit(main())
