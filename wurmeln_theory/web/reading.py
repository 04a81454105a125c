"""What each request holds. Whatever does not fit is a `WurmelnError`.

These schemas check the shape of the JSON. Whether it makes sense in the game is for the game's own types to say.
"""

from typing import Annotated

from flask import request
from pydantic import Field

from wurmeln_theory._support.validation import Checked, Schema, validated
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import FACES, LONGEST_MOVE, MAX_PLAYERS, Option, parse_face
from wurmeln_theory.track.state import State

MAX_BYTES = 200_000
MAX_TURNS = 1000
MAX_RACES = 200  # earlier ones, from which the advice and the bots learn
MAX_SEED = 2**53 - 1  # the largest whole number that JavaScript keeps exactly


class StateSchema(Schema):
    distances: list[int]
    locks: list[object] | None = None
    line: int | None = None

    def to_state(self) -> State:
        return State(self.distances, self.locks, self.line or 0)


class OptionSchema(Schema):
    number: Annotated[int, Field(ge=0, le=LONGEST_MOVE)] | None = None
    shift: Annotated[int, Field(ge=-1, le=1)] | None = None

    def to_option(self) -> Option:
        return Option(self.number or 0, self.shift or 0)


class BidsSchema(Schema):
    bids: list[object] = Field(max_length=MAX_PLAYERS)

    def faces(self) -> list[str]:
        """The bids as text, whether they came as text or as numbers."""
        return [FACES[parse_face(bid)] for bid in self.bids]


class TurnSchema(BidsSchema, OptionSchema):
    """A turn that has been played: the bids, and what any X chose."""


class SeenTurn(BidsSchema):
    state: StateSchema


class Question(Schema):
    rules: dict[str, int | str] | None = None  # those that the page was given, if it wants them checked


class AdviceRequest(Question):
    state: StateSchema
    names: list[str] | None = None
    seen: list[list[SeenTurn]] = Field([], max_length=MAX_RACES)  # by race; the last is the present one


class TurnRequest(Question, SeenTurn):
    """The revealed bids of a turn that has yet to be played."""


class RaceSoFar(Question):
    bots: list[str]
    seed: int = Field(ge=0, le=MAX_SEED)
    turns: list[TurnSchema] = Field(max_length=MAX_TURNS)


class RaceRequest(RaceSoFar):
    earlier: list[list[TurnSchema]] = Field([], max_length=MAX_RACES)  # the evening's races before this one
    bid: str | None = None
    option: OptionSchema | None = None


class ReviewRequest(RaceSoFar):
    names: list[str]


def read(schema: type[Checked]) -> Checked:
    """The body of the request that is being answered."""
    if not request.is_json:
        raise WurmelnError("send the request as application/json")
    try:
        content = request.json_module.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise WurmelnError(f"the request is not valid JSON: {error}") from None
    return validated(schema, content, "the request")
