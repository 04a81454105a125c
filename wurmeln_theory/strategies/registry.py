"""From any way of naming a bot to its strategy. The names themselves are in `names.BOTS`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeAlias, cast

import numpy as np

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules, player_count
from wurmeln_theory.strategies import ordinary
from wurmeln_theory.strategies.fitted import Opponent
from wurmeln_theory.strategies.names import BOTS, Entry, Request
from wurmeln_theory.strategies.reply import Reply
from wurmeln_theory.strategies.scripted import Bot, Scripted, load_class
from wurmeln_theory.tables.best_reply import BestReply
from wurmeln_theory.track.strategy import Strategy

# A name, a mix, a ready strategy, a fitted player, or a user's class or object with a `bid` method.
BotSpec: TypeAlias = str | ordinary.MixSpec | Strategy | Opponent | Bot | type[Bot]


def bot(spec: BotSpec, rules: Rules | None = None, progress: bool = False) -> Strategy:
    """Make the strategy that a bot's name, mix or class stands for. A small table that it needs is solved now.

    Parameters
    ----------
    spec : str, mix, Strategy, Opponent or Bot
        A name such as ``"recommended"`` or ``"logit:2"``; six chances, or a mapping from faces to chances;
        a ready strategy; a fitted player; or your own `Bot`, as a class, an object or ``"FILE.py:CLASS"``.
    rules : Rules, optional
        By default those of a ready strategy, or else the standard rules for three.
    progress : bool, default False
        Whether a solve shows a progress bar.

    Returns
    -------
    Strategy

    Examples
    --------
    >>> wt.bot("level-2", wt.Rules(players=4))
    <strategy level-2>
    >>> wt.bot({7: 0.6, "X": 0.4}).mix.tolist()
    [0.0, 0.0, 0.0, 0.0, 0.6, 0.4]
    """
    rules = rules or rules_of([spec])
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
        return ordinary.Habit(rules, cast(ordinary.MixSpec, spec))
    raise WurmelnError(f"{spec!r} is not a bot: give a name, a mix, or a class with a bid method")


def rules_of(specs: Iterable[object], players: int | None = None) -> Rules:
    """The rules of the first ready strategy among `specs`, or else the standard ones, for that many `players`."""
    rules = next((spec.rules for spec in specs if isinstance(spec, Strategy)), Rules())
    return rules if players is None else replace(rules, players=players)


def _look_up(spec: str) -> tuple[Entry | None, str]:
    """The entry that a name stands for, and its detail."""
    name, _colon, detail = re.sub(r"^level-?(k:)?(?=\d|k$)", "level:", spec.strip().lower()).partition(":")
    entry = BOTS.get(name)
    if entry is None or (detail and entry.usage == name):
        return None, detail
    return entry, detail


def _named(spec: str, rules: Rules, progress: bool) -> Strategy:
    entry, detail = _look_up(spec)
    if entry is not None:
        return entry.make(Request(spec.lower(), detail, rules, progress))
    if spec.lower() == "reply":
        raise WurmelnError("the bot reply needs a fitted opponent in another seat (--opponents FILE)")
    source, _colon, attribute = spec.rpartition(":")
    if source and attribute.isidentifier():
        return bot(load_class(source, attribute), rules, progress)
    usages = ", ".join(entry.usage for entry in BOTS.values())
    raise WurmelnError(f"unknown bot {spec!r}: the bots are {usages} or FILE.py:CLASS")


def _solves(spec: BotSpec) -> bool:
    entry = _look_up(spec)[0] if isinstance(spec, str) else None
    return entry is not None and entry.solves


def _reply_at(seat: int, specs: Sequence[BotSpec], rules: Rules, progress: bool) -> BotSpec:
    """The bot in this seat. If it is "reply", it is made to reply to the fitted players in the others."""
    own, *others = [*specs[seat:], *specs[:seat]]
    known = [spec if isinstance(spec, Opponent) else None for spec in others]
    wanted = isinstance(own, str) and own.strip().lower() == "reply"
    return Reply(rules, known, progress=progress) if wanted and any(known) else own


def seat_bots(specs: Sequence[BotSpec], rules: Rules | None = None, progress: bool = False) -> list[Strategy]:
    """A strategy for each seat. Seats that name the same bot share one strategy."""
    if isinstance(specs, str):
        raise WurmelnError("give a list of bots, one for each seat")
    rules = rules or rules_of(specs, player_count(len(specs), "the number of bots"))
    if rules.players != len(specs):
        raise WurmelnError(f"the rules have {rules.players} players, but there are {len(specs)} bots")
    specs = [_reply_at(seat, specs, rules, progress) for seat in range(len(specs))]
    keys = [spec if isinstance(spec, str) else id(spec) for spec in specs]
    distinct = dict(zip(keys, specs, strict=True))
    # Those that solve come last, so that a bad name is refused before any solve.
    made = {
        key: bot(distinct[key], rules, progress)
        for key in sorted(distinct, key=lambda key: _solves(distinct[key]))
    }
    seated = [made[key] for key in keys]
    return [one.entered_as(seat) if isinstance(one, BestReply) else one for seat, one in enumerate(seated)]
