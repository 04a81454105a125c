"""What a file of opponents holds. It stands apart so that pydantic is loaded only once there is a fitted player."""

from typing import Annotated

from pydantic import Field

from wurmeln_theory._support.validation import Schema
from wurmeln_theory.strategies.fitted import MAX_LEVEL, MAX_PRECISION

Chance = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False)]


class PlayerSchema(Schema):
    name: str
    bids: int = Field(ge=0, le=10**9)
    shares: dict[str, Chance]
    habit: list[Annotated[float, Field(strict=False)]]
    precision: float = Field(ge=0, le=MAX_PRECISION, allow_inf_nan=False)
    level: int = Field(ge=1, le=MAX_LEVEL)
    noise: Chance
    quantal_level: int = Field(1, ge=1, le=MAX_LEVEL)
    quantal_precision: float = Field(1.0, ge=0, le=MAX_PRECISION, allow_inf_nan=False)


class FileSchema(Schema):
    """Each player is checked apart, so that an error can name them."""

    group: dict[str, object]
    players: list[dict[str, object]]
