"""Bots by name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.fitted import Opponent
from wurmeln_theory.strategies.ordinary import (
    Finisher,
    Habit,
    level_k_thinker,
    logit_thinker,
    one_turn_equilibrium,
    uniform,
)
from wurmeln_theory.strategies.population import HIGH, Settings, population
from wurmeln_theory.strategies.recommended.strategy import recommended
from wurmeln_theory.strategies.reply import Reply
from wurmeln_theory.strategies.scripted import Scripted, load_class
from wurmeln_theory.tables.equilibrium import open_table
from wurmeln_theory.tables.maximin import maximin_table
from wurmeln_theory.track.strategy import Strategy, TableStrategy

BotSpec = Any  # a name, a mix, a Strategy, a fitted Opponent, or a user's class or object with a `bid` method

NAMES = (
    "recommended[:CAUTION], equilibrium, maximin, uniform, finisher, one-turn, level-K, logit[:PRECISION],"
    " population, mix:P3,P4,P5,P6,P7,PX or FILE.py:CLASS"
)


def bot(spec: BotSpec, rules: Rules, progress: bool = False) -> Strategy:
    """The strategy that `spec` stands for. A small table that it needs is solved now."""
    if isinstance(spec, Strategy):
        if spec.rules != rules:
            raise WurmelnError(
                f"the bot {spec.name} plays by other rules ({spec.rules.flags}, not {rules.flags})"
            )
        return spec
    if isinstance(spec, Opponent):
        return spec.strategy(rules, progress)
    if isinstance(spec, str):
        return _named(spec.strip(), rules, progress)
    if hasattr(spec, "bid"):
        return Scripted(rules, spec)
    if isinstance(spec, Mapping | Sequence | np.ndarray):
        return Habit(rules, spec)
    raise WurmelnError(f"{spec!r} is not a bot: give a name, a mix, or a class with a bid method")


def _named(spec: str, rules: Rules, progress: bool) -> Strategy:
    name, _, detail = spec.lower().partition(":")
    match name, detail:
        case "recommended", _:
            strategy = recommended(rules, Settings(_number(spec, detail)) if detail else Settings(), progress)
            strategy.name = spec.lower() + ("" if strategy.exact else " (estimate)")
            return strategy
        case "reply", "":
            raise WurmelnError("the bot reply needs a fitted opponent in another seat (--opponents FILE)")
        case "equilibrium", "":
            return TableStrategy(open_table(rules, progress=progress), name)
        case "maximin", "":
            return TableStrategy(maximin_table(rules, progress), name)
        case "uniform", "":
            return uniform(rules)
        case "finisher", "":
            return Finisher(Habit(rules, HIGH))
        case "one-turn", "":
            return one_turn_equilibrium(rules)
        case "population", "":
            return population(rules)
        case "logit", _:
            return logit_thinker(rules, _number(spec, detail or "1"))
        case "mix", _:
            return Habit(rules, [_number(spec, chance) for chance in detail.split(",")], spec)
    if level := re.fullmatch(r"level-?(?:k:)?(\d{1,9}|k)", spec.lower()):
        return level_k_thinker(rules, 1 if level[1] == "k" else int(level[1]))
    source, _, attribute = spec.rpartition(":")
    if source and attribute.isidentifier():
        return bot(load_class(source, attribute), rules, progress)
    raise WurmelnError(f"unknown bot {spec!r}: the bots are {NAMES}")


def _number(spec: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise WurmelnError(f"in the bot {spec!r}, {text!r} is not a number") from None


def _reply_at(seat: int, specs: Sequence[BotSpec], rules: Rules, progress: bool) -> Reply | None:
    """The bot "reply", if it sits in this seat and has a fitted opponent to reply to."""
    own, *others = [*specs[seat:], *specs[:seat]]
    known = [spec if isinstance(spec, Opponent) else None for spec in others]
    wanted = isinstance(own, str) and own.strip().lower() == "reply"
    return Reply(rules, known, progress=progress) if wanted and any(known) else None


def seat_bots(specs: Sequence[BotSpec], rules: Rules | None = None, progress: bool = False) -> list[Strategy]:
    """A strategy for each seat. Without `rules`, those of any ready strategy apply, or else the defaults."""
    if isinstance(specs, str) or not 2 <= len(specs) <= 5:
        raise WurmelnError("give one bot for each of 2 to 5 seats")
    ready = [spec.rules for spec in specs if isinstance(spec, Strategy)]
    rules = rules or replace(ready[0] if ready else Rules(), players=len(specs))
    if rules.players != len(specs):
        raise WurmelnError(f"the rules have {rules.players} players, but there are {len(specs)} bots")
    specs = [_reply_at(seat, specs, rules, progress) or spec for seat, spec in enumerate(specs)]
    keys = [spec if isinstance(spec, str) else id(spec) for spec in specs]
    distinct = dict(zip(keys, specs, strict=True))
    slow_last = sorted(
        distinct, key=lambda key: str(key).startswith(("recommended", "equilibrium", "maximin"))
    )
    made = {
        key: bot(distinct[key], rules, progress) for key in slow_last
    }  # a bad name is refused before any solve
    return [made[key] for key in keys]
