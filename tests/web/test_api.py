"""The page's questions and their answers, without a browser."""

import json

import pytest

from wurmeln_theory.advice.asking import advise
from wurmeln_theory.logs.live import verdict_on
from wurmeln_theory.logs.review import review
from wurmeln_theory.rules import Rules
from wurmeln_theory.tables import solving
from wurmeln_theory.text import coaching
from wurmeln_theory.track.state import State
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.app import create_app

LENGTH = 12
STATE = {"distances": [10, 6, 8], "locks": ["7", None, None], "line": -1}
RACE = {"bots": ["recommended", "population"], "seed": 5, "turns": []}
STALL = {"bids": [5, 5, 5]}


def client_for(*rules, prepare=True):
    advisers = Advisers(rules)
    if prepare:
        advisers.prepare()
    return create_app(advisers).test_client()


@pytest.fixture(scope="module")
def client():
    return client_for(Rules(2, LENGTH), Rules(3, LENGTH), Rules(4), Rules(5))


def ask(client, question, **body):
    response = client.post(f"/api/{question}", json=body)
    assert response.status_code == 200, response.json
    return response.json


def finished_race(client, bots, seed):
    """Bid X where that is allowed and otherwise 5, and take the last option offered."""
    race = {"bots": bots, "seed": seed, "turns": []}
    answer = ask(client, "race", **race)
    while answer["winner"] is None:
        bid = "5" if answer["state"]["locks"][0] or answer["stand_off"] == "X" else "X"
        answer = ask(client, "race", **race, bid=bid)
        if answer["pending"]:
            answer = ask(client, "race", **race, bid=bid, option=answer["pending"]["options"][-1])
        race["turns"] = answer["turns"]
    return race, answer["winner"]


def test_the_advice_is_that_of_the_command_line(client):
    found = ask(client, "advice", state=STATE)
    expected = advise(State(**STATE), Rules(3, LENGTH), explain=True)
    for got, seat in zip(found["seats"], json.loads(json.dumps(expected.to_dict()))["seats"], strict=True):
        for name in ("win", "recommended", "worth", "reasons", "x_plan"):
            assert got[name] == seat[name]
    assert found["exact"] and found["stand_off"] is None


@pytest.mark.parametrize("players", [4, 5])
def test_an_estimate_says_that_it_is_one(client, players):
    found = ask(client, "advice", state={"distances": [30, 9, 21, 35, 14][:players]})
    wins = [seat["win"] for seat in found["seats"]]
    assert not found["exact"] and sum(wins) == pytest.approx(1) and max(wins) == wins[1]


def test_a_level_duel_is_called_a_stand_off(client):
    found = ask(client, "advice", state={"distances": [1, 1]})
    assert found["is_stand_off"] and "for ever" in found["stand_off"]
    assert found["stand_off"] in found["notes"] and found["stand_off"] in found["seats"][0]["summary"]
    assert ask(client, "advice", state={"distances": [3, 12]})["stand_off"] is None


@pytest.mark.parametrize(("names", "rival"), [(None, "seat 2"), (["Anna", "Bruno", "Chloé"], "Bruno")])
def test_the_sentences_name_the_players(client, names, rival):
    seat = ask(client, "advice", state={"distances": [12, 7, 12]}, names=names)["seats"][0]
    (seven,) = [why["text"] for why in seat["why"] if why["bid"] == "7"]
    assert f"It blocks {rival}'s 7" in seven and "enough to finish" in seven


def test_a_turn_without_an_x_goes_one_way(client):
    (option,) = ask(client, "turn", state=STATE, bids=["4", "4", "7"])["options"]
    assert option["turn"]["after"] == {"distances": [10, 6, 1], "locks": [None, None, "7"], "line": -1}


def test_an_x_is_told_to_slip_in_before_the_leader(client):
    found = ask(client, "turn", state={"distances": [4, 5, 9]}, bids=["X", "5", "7"])
    best = found["options"][0]
    assert (found["x_seat"], best["win"], best["turn"]["winner"]) == (0, 1, 0) and best["number"] < 5


def test_the_bots_bids_depend_on_neither_the_bid_nor_the_server(client):
    restarted = client_for(Rules(3, LENGTH))
    seen = set()
    for seed in range(8):
        answers = [
            ask(each, "race", **RACE | {"seed": seed}, bid=bid)
            for each in (client, restarted)
            for bid in "37X"
        ]
        (theirs,) = {tuple((answer["pending"] or answer["turns"][0])["bids"][1:]) for answer in answers}
        seen.add(theirs)
    assert len(seen) > 2


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_log_gives_the_same_review_and_winner(client, players):
    race, winner = finished_race(
        client, ["uniform", "recommended", "population", "uniform"][: players - 1], 1
    )
    names = ['Zoë, "Z"', "=1+1", "Bot 2", "Bot 3", "Bot 4"][:players]
    found = ask(client, "review", **race, names=names)
    again = review(found["log"].encode(), Rules(players, LENGTH if players < 4 else 35))
    assert found["mean_costs"] == pytest.approx([again.players.mean_cost[name] for name in names])
    assert [bid["bid"] for bid in found["bids"]] == [turn["bids"][0] for turn in race["turns"]]
    lessons = coaching.lessons(again.coaching[names[0]], with_game=False)
    assert found["lessons"] == [lesson._asdict() for lesson in lessons]
    verdict_on.cache_clear()  # as after a restart
    assert ask(client, "review", **race, names=names) == found
    assert list(again.games.winner) == [names[winner]]
    assert ",=1+1" not in found["log"]
    assert found["flags"] == (["--length", "12"] if players < 4 else [])


def test_a_race_thrown_away_by_an_x_leads_the_review(client):
    # With 6 to go, naming 6 would have won. The 3 let the rival's 7 finish.
    turns = [{"bids": [6, 5]}, {"bids": ["X", 7], "number": 3}]
    found = ask(client, "review", bots=["uniform"], seed=0, turns=turns, names=["Anna", "Ben"])
    assert found["lessons"][0]["what"] == "The wrong number for an X that stood."
    assert found["bids"][1]["x_cost"] == 1 and found["bids"][1]["better_option"].startswith("name 6")
    assert found["mean_costs"][0] >= 0.5


def test_the_page_offers_the_strongest_bot_first(client):
    offered = client.get("/api/setup").json["bots"]
    assert [name for name, _ in offered] == ["learner", "recommended", "population", "uniform"]


def test_a_position_beyond_the_tables_is_answered_and_marked(client):
    state = {"distances": [50, 45, 48], "line": 2}
    found = ask(client, "advice", state=state)
    assert not found["exact"] and "further out than our tables go" in " ".join(found["seats"][0]["summary"])
    assert "not exact" in ask(client, "turn", state=state, bids=["X", 5, 5])["about"]


def test_a_shift_beyond_the_rules_reach_can_be_recorded_but_is_never_advised(client):
    options = ask(client, "turn", state={"distances": [12, 3, 9], "line": 1}, bids=["X", 5, 5])["options"]
    assert {option["shift"] for option in options if option["win"] is None} == {1}
    assert options[0]["shift"] != 1 and options[-1]["turn"]["after"]["line"] == 2


def test_the_hint_and_the_master_remember_earlier_races(client):
    races = [[{"bids": [6, bid]} for bid in (3, 4)]] * 12
    start = {"distances": [LENGTH, LENGTH]}
    seen = ask(client, "race", bots=["learner"], seed=0, turns=[], earlier=races)["seen"]
    assert [len(race) for race in seen] == [2] * 12 + [0] and seen[0][1]["state"]["distances"] == [6, 9]
    found = ask(client, "advice", state=start, seen=seen, names=["Anna", "Ben"])
    assert "Anna has bid 6 in 24 of 24" in found["seats"][1]["reading"]

    def masters_bids(earlier):
        race = {"bots": ["learner", "uniform"], "turns": [], "earlier": earlier, "bid": "3"}
        return [ask(client, "race", **race, seed=seed)["turns"][0]["bids"][1] for seed in range(12)]

    stubborn = [[{"bids": [7, 7, 7]}] * 20]
    assert "7" in masters_bids([]) and "7" not in masters_bids(stubborn)


@pytest.mark.parametrize("question", ["advice", "turn", "race", "review"])
def test_a_page_with_other_rules_is_told_in_its_language(client, question):
    rules = client.get("/api/setup").json["rules"] | {"length": 20}
    body = RACE | STALL | {"state": STATE, "names": ["a", "b", "c"], "rules": rules}
    response = client.post(f"/api/{question}", json=body, headers={"Accept-Language": "de"})
    assert response.status_code == 412 and "mit anderen Regeln" in response.json["error"]


def test_other_rules_reach_the_page():
    client = client_for(Rules.edition("worm-up", players=2, length=9))
    assert client.get("/api/setup").json["legal"]["5"] == ["4", "6", "7", "X"]
    answer = ask(client, "race", bots=["uniform"], seed=0, turns=[{"bids": [4, 5]}])
    assert answer["state"] == {"distances": [5, 4], "locks": ["4", "5"], "line": 0}


@pytest.mark.parametrize(
    ("question", "body", "cause"),
    [
        ("advice", [], "the request must be an object"),
        ("advice", {}, "state is missing"),
        ("advice", {"state": {"distances": "12"}}, "state.distances must be a valid list"),
        ("advice", {"state": {"distances": [5]}}, "number of players"),
        ("advice", {"state": {"distances": [5, 0]}}, "a distance must be"),
        ("advice", {"state": {"distances": [5, 900]}}, "at most 50 to go"),
        ("advice", {"state": STATE | {"line": 26}}, "the line must be"),
        ("advice", {"state": STATE, "seen": [[{"state": STATE, "bids": [5]}]]}, "a bid for each of 3"),
        ("advice", {"state": STATE, "seen": [[{"state": {"distances": [5, 5]}} | STALL]]}, "2 players"),
        ("race", RACE | {"earlier": [[STALL] * 600] * 2}, "earlier turns"),
        ("advice", {"state": STATE | {"locks": ["7", "7", None]}}, "same lock"),
        ("advice", {"state": STATE | {"locks": ["5", None, None]}}, "not a lock"),
        ("turn", {"state": STATE, "bids": [7, 5, 4]}, "locked out"),
        ("turn", {"state": STATE, "bids": ["X", 5]}, "2 bids"),
        ("turn", {"state": STATE, "bids": [8, 5, 4]}, "not a face"),
        ("race", RACE | {"bots": []}, "number of bots"),
        ("race", RACE | {"bots": ["mine.py:Bot"]}, "a bot must be one of"),
        ("race", RACE | {"bots": ["recommended:3"]}, "a bot must be one of"),
        ("race", RACE | {"bots": ["equilibrium"]}, "a bot must be one of"),
        ("race", RACE | {"seed": -1}, "seed must be"),
        ("race", RACE | {"turns": [STALL] * 1001}, "turns must have at most 1,000"),
        ("race", RACE | {"turns": [STALL] * 1000, "bid": "3"}, "at most 1,000 turns"),
        ("race", RACE | {"turns": [{"bids": [7, 5, 4]}] * 2}, "turn 2: seat 1 cannot bid 7"),
        ("race", RACE | {"turns": [{"bids": [6, 5, 4]}] * 3}, "turn 3: the race is over"),
        ("race", RACE | {"turns": [{"bids": ["X", 5, 4], "number": 5}]}, "nobody picked"),
        ("race", RACE | {"bid": "3", "option": {"number": 6}}, "your own X"),
        ("review", RACE | {"names": ["a", "b", "c"]}, "no turn"),
        ("review", RACE | {"turns": [STALL], "names": ["a", "b", 3]}, "names[2] must be a valid string"),
        ("review", RACE | {"turns": [STALL], "names": ["a", "b"]}, "3 names"),
        ("advice", {"state": STATE, "names": ["a"]}, "3 names"),
        ("advice", {"state": {"distances": [5, True]}}, "distances[1] must be a valid integer"),
        ("race", RACE | {"turns": [STALL, {"bids": [5, 5, 5], "shift": 2}]}, "turns[1].shift must be"),
        ("review", RACE | {"turns": [STALL], "names": ["a", "b", "A"]}, "different names"),
    ],
)
def test_a_bad_request_is_told_the_cause(client, question, body, cause):
    response = client.post(f"/api/{question}", json=body)
    assert response.status_code == 400 and cause in response.json["error"]


def spoilt(value, junk):
    """Copies of some JSON, each with `junk` in one place."""
    yield junk
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for inner in spoilt(value[key], junk):
            copy = value.copy()
            copy[key] = inner
            yield copy


@pytest.mark.parametrize(
    "junk",
    [None, True, -1, 1.5, float("nan"), 10**30, "", "\ud800", "x" * 999, [[]], {}],
    ids=lambda junk: ascii(junk)[:9],
)
def test_junk_anywhere_never_breaks_the_server(client, junk):
    race = RACE | {"turns": [{"bids": ["X", 5, 5], "number": 3, "shift": 1}]}
    sound = {
        "advice": {"state": STATE, "names": ["a", "b", "c"], "seen": [[{"state": STATE} | STALL]]},
        "turn": {"state": STATE, "bids": ["X", 5, 4]},
        "race": race | {"bid": "4", "option": None, "earlier": [[STALL]]},
        "review": race | {"names": ["a", "b", "c"]},
    }
    for question, body in sound.items():
        ask(client, question, **body)
        for variant in spoilt(body, junk):
            response = client.post(
                f"/api/{question}", data=json.dumps(variant), content_type="application/json"
            )
            assert response.status_code in (200, 400) and len(response.json.get("error", "")) <= 300, variant


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"data": "{", "content_type": "application/json"}, 400, "not valid JSON"),
        ({"data": b"\xff{", "content_type": "application/json"}, 400, "not valid JSON"),
        ({"data": "[" * 100_000, "content_type": "application/json"}, 400, "not valid JSON"),
        ({"data": "{}"}, 400, "application/json"),
        ({"json": {"state": "x" * 200_000}}, 413, "200,000 bytes"),
        ({"method": "GET"}, 405, "not allowed"),
        ({"path": "/api/solve"}, 404, "no such question"),
        ({"path": "/static/../app.py", "method": "GET"}, 404, "not found"),
    ],
)
def test_a_malformed_request_gets_json(client, request_, status, cause):
    response = client.open(**{"path": "/api/advice", "method": "POST"} | request_)
    assert response.status_code == status and cause in response.json["error"]


def test_no_request_solves_anything(client, empty_cache, monkeypatch):
    monkeypatch.setattr(solving, "sweep", lambda *_: pytest.fail("a request started a solve"))
    early = client_for(Rules(3, LENGTH), prepare=False).post("/api/advice", json={"state": STATE})
    assert (early.status_code, early.headers["Retry-After"]) == (503, "1")
    race, _ = finished_race(client, RACE["bots"], 2)
    ask(client, "review", **race, names=["a", "b", "c"])
    assert not list(empty_cache.rglob("*.f32"))


def test_rules_that_are_out_of_reach_are_named():
    rules = Rules(3, 1000, line_step=100, line_reach=50)
    response = client_for(rules).post("/api/advice", json={"state": STATE})
    assert response.status_code == 409 and "no advice for 3 players" in response.json["error"]
