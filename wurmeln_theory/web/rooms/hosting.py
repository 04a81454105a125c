"""What the routes of the rooms share, and the slow work that must not hold up the rooms."""

import secrets
import time
from dataclasses import asdict
from threading import Lock
from weakref import WeakKeyDictionary

from werkzeug.exceptions import Conflict, ServiceUnavailable

from wurmeln_theory.errors import one_of
from wurmeln_theory.rooms.events import Activity, Setup
from wurmeln_theory.rooms.house import House
from wurmeln_theory.rooms.review import RacesReview, TurnsReview, review_races, review_turns
from wurmeln_theory.rooms.room import Player, Room
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.recommended.strategy import Recommended
from wurmeln_theory.strategies.registry import bot
from wurmeln_theory.text import rooms as words
from wurmeln_theory.text.coaching import lessons
from wurmeln_theory.text.language import _
from wurmeln_theory.track.state import State, States
from wurmeln_theory.web.addresses import Addresses
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.rooms.reading import OpenRequest

TICK = 0.2  # seconds between looks at the tables' clocks

Reviews = dict[int, TurnsReview] | dict[int, RacesReview]


class Hosting:
    """The `owner_key` is for whoever started the server: it opens rooms from any device, and finds them all again."""

    def __init__(self, house: House, advisers: Advisers, addresses: Addresses):
        self.house = house
        self.advisers = advisers
        self.addresses = addresses
        self.owner_key = secrets.token_hex(16)
        self._equilibria: dict[int, tuple[float, ...]] = {}
        self._reviews: WeakKeyDictionary[Room, Reviews] = WeakKeyDictionary()
        self._reviewing = Lock()

    def prepare(self) -> None:
        """Solve the one-turn games, so that no request has to."""
        for players, rules in self.advisers.rules.items():
            mix = bot("one-turn", rules).mixes(States.of(State.start(rules)))[0, 0]
            self._equilibria[players] = tuple(round(chance, 6) for chance in mix.tolist())

    def run_clocks(self) -> None:
        while True:
            time.sleep(TICK)
            self.house.tick()

    def is_owner(self, key: str) -> bool:
        return key.isascii() and secrets.compare_digest(key, self.owner_key)

    def setup_for(self, asked: OpenRequest) -> Setup:
        one_of("the number of seats", asked.seats, self.advisers.rules)
        if asked.seats not in self._equilibria:
            raise _getting_ready()
        rules = self.advisers.rules[asked.seats]
        if asked.activity == Activity.RACES:
            self._judge(rules)  # once it is ready, so are the kernels that a race needs
        return Setup(
            rules, Activity(asked.activity), asked.rematch, asked.seconds, self._equilibria[asked.seats]
        )

    def review(self, room: Room, player: Player) -> dict[str, object]:
        review = self._reviews_of(room).get(player.number)
        if isinstance(review, TurnsReview):
            return asdict(review) | {"sentences": list(words.turns_review(review))}
        if isinstance(review, RacesReview):
            found = [lesson._asdict() for lesson in lessons(review.coaching)]
            return asdict(review) | {"sentences": list(words.races_review(review)), "lessons": found}
        return {"sentences": [words.nothing_to_review()]}

    def _reviews_of(self, room: Room) -> Reviews:
        """A whole finished room is reviewed at once, for the first player who asks. The others ask again."""
        if room in self._reviews:
            return self._reviews[room]
        if not self._reviewing.acquire(blocking=False):
            raise ServiceUnavailable(_("Working out your review…"), retry_after=1)
        try:
            if room not in self._reviews:
                self._reviews[room] = self._worked_out(room)
            return self._reviews[room]
        finally:
            self._reviewing.release()

    def _worked_out(self, room: Room) -> Reviews:
        if room.setup.activity == Activity.RACES:
            return review_races(room, self._judge(room.setup.rules))
        return review_turns(room)

    def _judge(self, rules: Rules) -> Recommended:
        if self.advisers.rules.get(rules.players) != rules:
            raise Conflict(_("The server now has other rules than this room, and cannot review it."))
        try:
            return self.advisers[rules.players].strategy
        except ServiceUnavailable:
            raise _getting_ready() from None
        except Conflict:
            raise Conflict(_("The server cannot judge races with these rules.")) from None


def _getting_ready() -> ServiceUnavailable:
    return ServiceUnavailable(_("The server is getting ready. This can take a minute."), retry_after=1)
