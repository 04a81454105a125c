"""Checking JSON against a pydantic model. pydantic is slow to load, so import this only where it is needed."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from wurmeln_theory.errors import WurmelnError


class Schema(BaseModel):
    """A JSON object. Text is not taken for a number, and entries that it does not name are ignored."""

    model_config = ConfigDict(strict=True)


Checked = TypeVar("Checked", bound=Schema)


def validated(schema: type[Checked], content: object, whole: str, strict: bool | None = None) -> Checked:
    """`content` as a `schema`, or an error of one line about its first fault. `whole` is what to call all of it."""
    try:
        return schema.model_validate(content, strict=strict)
    except ValidationError as error:
        fault = error.errors()[0]
    steps = [f"[{step}]" if isinstance(step, int) else f".{step:.30}" for step in fault["loc"]]
    place = "".join(steps).removeprefix(".") or whole
    match fault["type"]:
        case "missing":
            raise WurmelnError(f"{place} is missing")
        case "model_type" | "dict_type":
            raise WurmelnError(f"{place} must be an object")
        case "too_long":
            raise WurmelnError(f"{place} must have at most {fault['ctx']['max_length']:,} entries")
    demand = fault["msg"].replace("Input should", "must").replace("String should", "must")
    raise WurmelnError(f"{place} {demand}, not {fault['input']!r:.30}")
