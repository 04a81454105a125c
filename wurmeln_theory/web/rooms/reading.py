"""What the requests of the rooms hold."""

from typing import Annotated, Literal

from flask import request
from pydantic import Field

from wurmeln_theory._support.validation import Schema
from wurmeln_theory.rooms.limits import MAX_SECONDS, MIN_SECONDS

MAX_BYTES = 2000
VIEW_PATH = "/api/rooms/view"


class OpenRequest(Schema):
    key: str
    activity: Literal["turns", "races"]
    seats: int
    rematch: bool = True
    seconds: Annotated[int, Field(ge=MIN_SECONDS, le=MAX_SECONDS)] | None = None


class JoinRequest(Schema):
    key: str
    code: str
    name: str


class RoundRequest(Schema):
    round: int


class BidRequest(RoundRequest):
    turn: int
    face: str


class ChooseRequest(RoundRequest):
    turn: int
    number: int
    shift: int


class SwitchRequest(Schema):
    on: bool


class HurryRequest(Schema):
    version: int


class RemoveRequest(Schema):
    player: int


def presented_key() -> str:
    """The key in the request's Authorization header. Unlike a cookie, no other site can make a browser send it."""
    return request.headers.get("Authorization", "").removeprefix("Bearer ")
