"""Opponents who were fitted to a log, and the file that keeps them."""

import json
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from wurmeln_theory._support.files import replacing
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.rules import Rules
from wurmeln_theory.strategies.learner.guides import Guide, Kind
from wurmeln_theory.strategies.learner.player import GuidedPlayer
from wurmeln_theory.strategies.ordinary import Habit, checked_mix
from wurmeln_theory.strategies.recommended.strategy import recommended

FORMAT = "wurmeln-opponents"
VERSION = 2  # version 1 had only the `FIRST_MODELS`, so it reads as a file in which the others have no share
MAX_BYTES = 200 * 10**6
FIRST_MODELS = ("population", "habit", "logit", "level_k", "recommended")
MODELS = (*FIRST_MODELS, "quantal_level_k", "repeater", "switcher", "finisher")
MAX_PRECISION = 8.0
MAX_LEVEL = 3
GROUP = "group"
NAMES_SHOWN = 12  # in a message


@dataclass(frozen=True)
class Opponent:
    """A player who was fitted to a log. It can sit in a tournament, and `advise` can reply to it.

    Each turn it bids by one of the models, drawn by its `shares`.

    Parameters
    ----------
    name : str
        The player's name in the log.
    bids : int
        How many bids the fit rests on.
    shares : dict of str to float
        The chance of each model: "population", "habit", "logit", "level_k" and "recommended", and optionally
        "quantal_level_k", "repeater", "switcher" and "finisher". They add up to 1. A repeater who cannot repeat,
        and a finisher who cannot finish, bid by the habit.
    habit : tuple of float
        The mix of the model "habit".
    precision : float
        For the model "logit", the precision of the one-turn game's logit equilibrium, from 0 to 8.
    level : int
        For the model "level_k", the level of thinking, from 1 to 3.
    noise : float
        For the model "level_k", the chance that it bids evenly instead.
    quantal_level : int, default 1
        For the model "quantal_level_k", the level of thinking, from 1 to 3.
    quantal_precision : float, default 1
        For that model, the precision of each level's logit reply, from 0 to 8.

    Examples
    --------
    >>> shares = {"population": 0, "habit": 1, "logit": 0, "level_k": 0, "recommended": 0}
    >>> anna = wt.Opponent("Anna", 40, shares, habit=(0, 0, 0, 0.5, 0.5, 0), precision=1, level=1, noise=0)
    >>> strategy = anna.strategy(wt.Rules(players=2))
    >>> strategy.mixes(wt.States.of(wt.State((9, 12))))[0, 0].tolist()
    [0.0, 0.0, 0.0, 0.5, 0.5, 0.0]
    """

    name: str
    bids: int
    shares: dict[str, float]
    habit: tuple[float, ...]
    precision: float
    level: int
    noise: float
    quantal_level: int = 1
    quantal_precision: float = 1.0

    def __post_init__(self) -> None:
        from wurmeln_theory._support.validation import validated
        from wurmeln_theory.strategies.fitted_schema import PlayerSchema

        # Not strictly, since a caller may give tuples and numpy's numbers. What is kept is plain Python.
        for field, value in validated(PlayerSchema, vars(self), "a player", strict=False):
            object.__setattr__(self, field, value)
        object.__setattr__(self, "habit", tuple(self.habit))
        checked_mix(self.habit, "the habit")
        if not set(FIRST_MODELS) <= set(self.shares):
            raise WurmelnError(f"shares needs a number for each of {', '.join(FIRST_MODELS)}")
        if unknown := sorted(set(self.shares) - set(MODELS)):
            raise WurmelnError(f"shares names {unknown[0]!r:.40}, but the models are {', '.join(MODELS)}")
        if abs(sum(self.shares.values()) - 1) > 0.01:
            raise WurmelnError(f"the shares add up to {sum(self.shares.values()):.3g}, not 1")

    def strategy(self, rules: Rules, progress: bool = False) -> GuidedPlayer:
        """Make this player into a strategy.

        Parameters
        ----------
        rules : Rules
            Any rules, whatever those of the log were.
        progress : bool, default False
            Whether a solve shows a progress bar. Only the model "recommended" may need one.

        Returns
        -------
        Strategy
        """
        total = sum(self.shares.values())
        shares = {model: self.shares.get(model, 0) / total for model in MODELS}
        plain = (Kind.POPULATION, Kind.RECOMMENDED, Kind.REPEATER, Kind.SWITCHER, Kind.FINISHER)
        guides = {Guide(kind): shares[kind] for kind in plain}
        guides[Guide(Kind.LOGIT, precision=self.precision)] = shares["logit"]
        guides[Guide(Kind.LEVEL_K, self.level)] = shares["level_k"] * (1 - self.noise)
        guides[Guide(Kind.UNIFORM)] = shares["level_k"] * self.noise
        quantal = Guide(Kind.QUANTAL_LEVEL_K, self.quantal_level, self.quantal_precision)
        guides[quantal] = shares["quantal_level_k"]
        advised = recommended(rules, progress=progress) if shares["recommended"] else None
        return GuidedPlayer(self.name, guides, Habit(rules, self.habit), advised)


Seating = Sequence[Opponent | None]  # by seat. None is a player of whom nothing is known beforehand


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


class Opponents:
    """The fitted players of a log. ``opponents[name]`` gives one, and the name may be in any letter case.

    Parameters
    ----------
    players : list of Opponent
        A fit to each player.
    group : Opponent
        The fit to all of them together. It goes by the name "group".

    Examples
    --------
    >>> shares = {"population": 1, "habit": 0, "logit": 0, "level_k": 0, "recommended": 0}
    >>> anna = wt.Opponent("Anna", 40, shares, habit=(0, 0, 0, 0.5, 0.5, 0), precision=1, level=1, noise=0)
    >>> opponents = wt.Opponents([anna], group=anna)
    >>> opponents["ANNA"].bids, "Bruno" in opponents
    (40, False)
    """

    def __init__(self, players: list[Opponent], group: Opponent):
        self.players = players
        self.group = group
        self._named = {GROUP: group} | {_key(player.name): player for player in players}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._named

    def __getitem__(self, name: str) -> Opponent:
        if name not in self:
            raise WurmelnError(f"{name!r} is not among the fitted opponents: {self._names()}")
        return self._named[_key(name)]

    def among(self, bots: Sequence[str]) -> tuple[Opponent | str, ...]:
        """Seat the fitted players among a tournament's bots.

        Parameters
        ----------
        bots : sequence of str
            A name for each seat. At least one must be a fitted player's.

        Returns
        -------
        tuple of Opponent or str
            The same bots, with each fitted player in the place of their name.
        """
        if not any(name in self for name in bots):
            raise WurmelnError(
                f"none of the bots is a fitted player: name {GROUP}, or some of {self._names()}"
            )
        return tuple(self._named.get(_key(name), name) for name in bots)

    def _names(self) -> str:
        names = [player.name for player in self.players[:NAMES_SHOWN]]
        if len(self.players) > NAMES_SHOWN:
            names.append("...")
        return ", ".join(names)

    def __repr__(self) -> str:
        return f"<fitted opponents: {self._names()}>"

    def to_dict(self) -> dict[str, object]:
        """Give the players as plain data.

        Returns
        -------
        dict
            What `save` writes.
        """
        players = [asdict(player) for player in self.players]
        return {"format": FORMAT, "version": VERSION, "group": asdict(self.group), "players": players}

    def save(self, path: str | Path) -> None:
        """Write the players to a JSON file, for `read_opponents` and ``--opponents``.

        Parameters
        ----------
        path : str or Path
            The file. One that is there already is replaced.
        """
        with replacing(path) as draft:
            draft.write_text(json.dumps(self.to_dict(), indent=1, ensure_ascii=False) + "\n", "utf-8")


def read_opponents(path: str | Path) -> Opponents:
    """Read the file that `Opponents.save` or ``wurmeln review --save-opponents`` wrote.

    Parameters
    ----------
    path : str or Path
        The JSON file.

    Returns
    -------
    Opponents

    Examples
    --------
    >>> shares = {"population": 1, "habit": 0, "logit": 0, "level_k": 0, "recommended": 0}
    >>> anna = wt.Opponent("Anna", 40, shares, habit=(0, 0, 0, 0.5, 0.5, 0), precision=1, level=1, noise=0)
    >>> wt.Opponents([anna], group=anna).save("friends.json")
    >>> wt.read_opponents("friends.json")
    <fitted opponents: Anna>
    """
    from wurmeln_theory._support.validation import validated
    from wurmeln_theory.strategies.fitted_schema import FileSchema, PlayerSchema

    content = _content(Path(path))
    place = str(path)
    try:
        file = validated(FileSchema, content, "the file")
        fits = []
        for number, entry in enumerate([file.group, *file.players]):
            place = f"{path}, player {entry.get('name', number or GROUP)!r:.40}"
            fits.append(Opponent(**dict(validated(PlayerSchema, entry, "a player"))))
    except WurmelnError as error:
        raise WurmelnError(f"{place}: {error}") from None
    group, *players = fits
    counts = Counter(_key(player.name) for player in players)
    repeated = [name for name, count in counts.items() if count > 1]
    if repeated:
        raise WurmelnError(f"{path}: the player {repeated[0]!r} is there twice")
    return Opponents(players, group)


def _content(path: Path) -> dict[str, object]:
    """The JSON in a file, if it is one of opponents and of a version that can be read."""
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(MAX_BYTES))
    except OSError as error:
        raise WurmelnError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise WurmelnError(
            f"{path} is not a file of opponents (JSON in UTF-8): make one with"
            " `wurmeln review LOG --save-opponents FILE`"
        )
    if content.get("version") not in range(1, VERSION + 1):
        raise WurmelnError(
            f"{path} is of version {content.get('version')!r:.20}, but this program reads up to version {VERSION}:"
            " fit the opponents again, or upgrade"
        )
    return content
