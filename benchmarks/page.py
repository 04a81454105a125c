"""Time the page's warm answers: ``python -m benchmarks page``.

Every question of ten simulated races goes through the Flask application, in this process and with no
network. The times are processor time, so that other programs disturb them less.
"""

import random
import sys
import time
from collections import defaultdict
from statistics import median

from _common import empty_cache, show
from flask.testing import FlaskClient

from wurmeln_theory.rules import Rules
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.app import QUESTIONS, create_app

RACES = 10
EVENING = 4  # earlier races that the page sends with each request
TARGET = 100  # milliseconds, for each answer during a race. A review judges a whole race at once
PLAYERS = (2, 3, 4, 5)


def timed_races(client: FlaskClient, players: int) -> dict[str, list[float]]:
    """The milliseconds that each answer took, by question."""
    times, rng = defaultdict(list), random.Random(0)

    def ask(question: str, **body: object) -> dict:
        start = time.process_time()
        answer = client.post(f"/api/{question}", json=body).get_json()
        times[question].append(1000 * (time.process_time() - start))
        assert "error" not in answer, answer
        return answer

    earlier: list[object] = []
    for seed in range(RACES):
        race = {"bots": ["learner"] * (players - 1), "seed": seed, "turns": [], "earlier": earlier[-EVENING:]}
        answer = ask("race", **race)
        while answer["winner"] is None:
            state = answer["state"]
            ask("advice", state=state, seen=answer["seen"])
            bid = rng.choice(
                [face for face in "567X" if face not in (state["locks"][0], answer["stand_off"])]
            )
            answer = ask("race", **race, bid=bid)
            if answer["pending"]:
                answer = ask("race", **race, bid=bid, option=answer["pending"]["options"][0])
            race["turns"] = answer["turns"]
            ask("turn", state=state, bids=answer["turns"][-1]["bids"])
        earlier.append(race["turns"])
        ask("review", **race, names=list("ABCDE"[:players]))
    return times


def main() -> bool:
    advisers = Advisers([Rules(players) for players in PLAYERS])
    advisers.prepare()
    client, rows, slowest = create_app(advisers).test_client(), [], 0.0
    for players in PLAYERS:
        times = timed_races(client, players)
        rows.append([players, *(f"{median(times[name]):.0f} ({max(times[name]):.0f})" for name in QUESTIONS)])
        slowest = max(slowest, *times["advice"], *times["turn"], *times["race"])
    show(rows, ["players; median (slowest) ms", *QUESTIONS])
    return slowest > TARGET


if __name__ == "__main__":
    with empty_cache():
        sys.exit(main())
