"""Who may do what in a room, without a browser. Addresses and names are only written into mock requests."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor, wait
from types import SimpleNamespace

import psutil
import pytest
from classroom import Server, new_key

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rooms import limits
from wurmeln_theory.rooms.house import House
from wurmeln_theory.rules import Rules
from wurmeln_theory.web.addresses import Addresses
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.app import create_app
from wurmeln_theory.web.rooms.hosting import Hosting
from wurmeln_theory.web.rooms.routes import HOST_COMMANDS

PHONE = {"REMOTE_ADDR": "192.168.1.77", "HTTP_HOST": "192.168.1.5:8357"}
SETUP = {"activity": "turns", "seats": 2}


@pytest.fixture(autouse=True)
def network_cards(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5", "eth0": "169.254.3.3"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=own)] for name, own in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", dict)


class Site:
    """The application as if on 0.0.0.0, with a room and two players. Its advisers are never prepared."""

    def __init__(self, folder):
        self.now = 0.0
        advisers = Advisers([Rules(2, 10)])
        self.hosting = Hosting(House(folder, lambda: self.now), advisers, Addresses("0.0.0.0", 8357))
        self.hosting.prepare()
        self.app = create_app(advisers, self.hosting)
        self.host = new_key()
        view = self.post("open", self.hosting.owner_key, key=self.host, **SETUP).json
        self.code = view["code"]
        self.projector = view["projector_key"]
        self.invitation = self.get("invitations", self.host).json["invitations"][0]["link"].split("#")[1]
        self.anna = new_key()
        self.bruno = new_key()
        self.post("join", code=self.code, name="Anna", key=self.anna)
        self.post("join", code=self.invitation, name="Bruno", key=self.bruno)

    def get(self, path, bearer="", sender=PHONE, **options):
        sender = sender | {"HTTP_AUTHORIZATION": f"Bearer {bearer}"}
        return self.app.test_client().open(f"/api/rooms/{path}", environ_overrides=sender, **options)

    def post(self, path, bearer="", sender=PHONE, **body):
        return self.get(path, bearer, sender, method="POST", json=body)

    def join(self, code, sender=PHONE):
        return self.post("join", sender=sender, code=code, name=new_key()[:8], key=new_key()).status_code


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.hosting.house.close()


def test_only_this_computer_or_the_owner_opens_a_room(site):
    for bearer in ["", site.host, site.anna, "é"]:
        assert site.post("open", bearer, key=new_key(), **SETUP).status_code == 403
    assert (
        site.post("open", "", PHONE | {"HTTP_HOST": "localhost"}, key=new_key(), **SETUP).status_code == 403
    )
    assert site.get("hosting", sender={}).json == {"may_open": True, "rooms": []}
    assert site.get("hosting", site.hosting.owner_key).json["rooms"][0]["key"] == site.host
    assert site.post("open", sender={}, key=new_key(), **SETUP).status_code == 200
    assert not Addresses(allowed=["proxy.example"]).is_this_computer("127.0.0.1", "localhost")


def test_each_key_does_only_its_own_job(site):
    site.post("host/start", site.host, round=1)
    outsiders = ["", site.code, site.invitation, new_key(), "é"]
    for key in [*outsiders, site.anna, site.projector]:
        for path in ["delete", *(f"host/{name}" for name in HOST_COMMANDS)]:
            assert site.post(path, key, round=1, on=True, version=9, player=0).status_code == 403
        assert site.get("log", key).status_code == 403
    for key in [*outsiders, site.host, site.projector]:
        assert site.post("bid", key, round=1, turn=1, face="7").status_code == 403
    assert {site.get("view", key).status_code for key in outsiders} == {403}
    assert {site.join(key) for key in [site.host, site.anna, site.projector]} == {400}
    assert site.post("join", code=site.code, name="Eve", key=site.invitation).status_code == 400
    assert site.post("join", code=site.code, name="Eve", key="short").status_code == 400


def test_no_answer_holds_anothers_key(site):
    site.post("host/start", site.host, round=1)
    shown = site.get("view", site.projector).text + site.get("invitations", site.projector).text
    assert not any(key in shown for key in [site.host, site.anna, site.bruno])
    assert not any(key in site.get("view", site.anna).text for key in [site.host, site.projector, site.bruno])
    assert site.anna not in site.get("view", site.host).text


def test_the_log_and_the_review_wait_for_the_reveal_and_the_end(site):
    site.post("host/start", site.host, round=1)
    site.post("bid", site.anna, round=1, turn=1, face="7")
    assert site.get("log", site.host).text == "game,turn,player,bid,number,shift,winner,bot\n"
    assert site.get("review", site.anna).status_code == 400
    site.post("host/finish", site.host)
    assert "R1 T1,1,Anna,7,,,,\n" in site.get("log", site.host).text
    assert site.get("review?lang=de", site.bruno).json["sentences"][0].startswith("Du hast nicht geboten")


def test_joining_twice_takes_one_seat_and_a_code_may_be_typed_loosely(site):
    key = new_key()
    for _ in range(2):
        typed = f" {site.code[:3].lower()}-{site.code[3:]}"
        assert site.post("join", code=typed, name="Chloé", key=key).json["name"] == "Chloé"
    assert len(site.get("view", site.host).json["players"]) == 3


def test_guessing_stops_but_a_class_behind_the_same_address_plays_on(site):
    burst, rate = limits.WRONG_CODES_FROM_ONE_ADDRESS
    assert {site.join("AAAAAA") for _ in range(burst)} == {400}
    assert [site.join("AAAAAA"), site.join(site.code), site.get("invited", site.code).status_code] == [
        429
    ] * 3
    assert site.join(site.invitation) == site.get("view", site.anna).status_code == 200
    assert site.join(site.code, PHONE | {"REMOTE_ADDR": "192.168.1.78"}) == 200
    site.now += 1 / rate
    assert {site.join(site.code) for _ in range(burst + 1)} == {200}  # right codes cost nothing


def test_guessing_from_many_addresses_stops_too(site):
    burst = limits.WRONG_CODES_IN_ALL[0]
    statuses = [site.join("AAAAAA", PHONE | {"REMOTE_ADDR": f"fd00::{n}"}) for n in range(burst + 1)]
    assert statuses == [400] * burst + [429]


def test_one_phone_cannot_flood_the_room(site):
    statuses = [site.get("view", site.anna).status_code for _ in range(limits.REQUESTS_WITH_ONE_KEY[0] + 1)]
    assert (statuses[0], statuses[-1], site.get("view", site.bruno).status_code) == (200, 429, 200)


@pytest.mark.parametrize(
    "change",
    [{"seats": 6}, {"seats": "2"}, {"seconds": 1}, {"activity": "chess"}, {"key": None}, {"key": "\ud800"}],
)
def test_a_bad_setup_is_refused(site, change):
    assert site.post("open", sender={}, **{"key": new_key(), **SETUP, **change}).status_code == 400


def test_a_large_request_is_refused_in_the_readers_language(site):
    answer = site.post("join?lang=de", code=site.code, name="x" * 3000, key=new_key())
    assert (answer.status_code, answer.json["error"]) == (413, "eine Anfrage hat höchstens 2.000 Bytes")


def test_races_wait_for_the_advisers_and_start_no_solve(site, empty_cache):
    assert site.post("open", sender={}, key=new_key(), activity="races", seats=2).status_code == 503
    assert not empty_cache.exists()


def test_unknown_host_headers_are_refused(site):
    def status(host):
        return site.app.test_client().get("/api/setup", environ_overrides={"HTTP_HOST": host}).status_code

    own = socket.gethostname()
    assert {status(host) for host in ["localhost:1", "[::1]:80", "192.168.1.5", own.upper()]} == {200}
    foreign = [
        "",
        "other.example",
        "192.168.1.6",
        f"{own}.other.example",
        "other.example@localhost",
        "[",
        "localhost/a",
    ]
    assert {status(host) for host in foreign} == {400}
    assert Addresses(allowed=["Games.example:443"]).knows("games.example")
    assert not Addresses().knows("192.168.1.5")
    with pytest.raises(WurmelnError, match="--allow-host"):
        Addresses(allowed=["http://games.example"])


def test_the_invitation_has_an_address_that_phones_can_reach(site):
    found = site.get("invitations", site.host, sender={}).json
    assert found["reachable"]
    assert [each["host"] for each in found["invitations"]] == ["192.168.1.5:8357", "172.17.0.1:8357"]
    assert Addresses().for_phones() == []


def test_a_killed_server_loses_no_accepted_bid_and_plays_none_twice(tmp_path):
    server = Server(tmp_path)
    try:
        host = new_key()
        while (opened := server.ask("open", key=host, **SETUP))[0] == 503:
            time.sleep(0.2)
        faces = {new_key(): "34567X"[number % 6] for number in range(40)}
        for number, key in enumerate(faces):
            server.ask("join", code=opened[1]["code"], name=f"P{number}", key=key)
        server.ask("host/start", host, round=1)

        def bid(key):
            return server.ask("bid", key, round=1, turn=1, face=faces[key])[0]

        with ThreadPoolExecutor(4) as pool:
            sent = {key: pool.submit(bid, key) for key in faces}
            list(sent.values())[15].result()
            server.kill()
        accepted = [key for key in faces if not sent[key].exception()]
        server.start()
        for key in accepted:
            view = server.ask("view", key)[1]
            kept = view["table"]["bid"] or view["last"]["bids"][view["table"]["seat"]]["face"]
            assert kept == faces[key]
        assert {bid(key) for key in faces} == {200}
        assert server.ask("view", host)[1]["counts"] == [[7, 7, 7, 7, 6, 6]]

        # Forty phones can wait for news at once, and the server still answers the host.
        seen = server.ask("view", host)[1]["version"]
        with ThreadPoolExecutor(len(faces)) as pool:
            watches = [pool.submit(server.ask, f"view?since={seen}", key) for key in faces]
            assert not wait(watches, timeout=0.5).done
            server.ask("host/start", host, round=2)
            assert {watch.result(10)[1]["round"] for watch in watches} == {2}
        assert server.ask(f"view?since={seen}", new_key())[0] == 403
    finally:
        server.kill()
