"""Gambit's .nfg files. Profiles are listed with the first player's action changing fastest."""

import re
from collections.abc import Callable
from fractions import Fraction
from math import prod
from pathlib import Path
from typing import NoReturn, TypeVar

import numpy as np

from wurmeln_theory._support.files import replacing
from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.games.checks import MAX_ACTIONS, check_size
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.rationals import as_meant

MAX_BYTES = 64_000_000
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}",]|[^\s{}",]+', re.DOTALL)
NUMBER = re.compile(r"[-+]?(\d++/\d++|(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?)", re.ASCII)

Item = TypeVar("Item")


def read_nfg(path: str | Path) -> NormalFormGame:
    """The game in a .nfg file, in either of its forms: a list of payoffs, or of outcomes."""
    from charset_normalizer import from_bytes

    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise WurmelnError(f"the file is larger than {MAX_BYTES // 10**6} MB")
        return parse(Tokens(str(from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")))
    except OSError as error:
        raise WurmelnError(f"cannot read {path}: {error.strerror}") from error
    except WurmelnError as error:
        raise WurmelnError(f"{path}: {error}") from None


class Tokens:
    """The words, braces and quoted labels of a file. `word` is the next of them, and is empty at the end."""

    def __init__(self, text: str) -> None:
        self.text, self.matches = text, TOKEN.finditer(text)
        self.word, self.place = "", 0
        self.take()

    def take(self) -> str:
        word, match = self.word, next(self.matches, None)
        self.word, self.place = (match[0], match.start()) if match else ("", self.place)
        return word

    def refuse(self, wanted: str) -> NoReturn:
        line = self.text.count("\n", 0, self.place) + 1
        found = repr(self.word[:30]) if self.word else "the end of the file"
        raise WurmelnError(f"line {line}: expected {wanted}, but found {found}")

    def expect(self, *words: str) -> None:
        if self.word not in words:
            self.refuse(" or ".join(map(repr, words)))
        self.take()

    def label(self) -> str:
        if len(self.word) < 2 or self.word[0] != '"':
            self.refuse("a label in double quotes")
        return re.sub(r'\\(["\\])', r"\1", self.take()[1:-1])

    def whole(self, name: str, most: int) -> int:
        if not re.fullmatch("[0-9]{1,18}", self.word) or int(self.word) > most:
            self.refuse(f"{name}, at most {most:,}")
        return int(self.take())

    def payoff(self) -> float:
        if not NUMBER.fullmatch(self.word):
            self.refuse("a payoff such as 2, -0.5 or 1/3")
        try:
            value = float(Fraction(self.word) if "/" in self.word else self.word)
        except (ArithmeticError, ValueError):
            self.refuse("a fraction with a finite value")
        self.take()
        return value

    def braced(self, item: Callable[[], Item]) -> list[Item]:
        self.expect("{")
        items = []
        while self.word != "}":
            items.append(item())
        self.take()
        return items


def parse(tokens: Tokens) -> NormalFormGame:
    """The header, the players, their actions, perhaps a comment, and the payoffs."""
    for words in ["NFG"], ["1"], ["R", "D"]:
        tokens.expect(*words)
    title, players = tokens.label(), tokens.braced(tokens.label)
    actions = tokens.braced(lambda: actions_of_one(tokens))
    if len(actions) != len(players):
        raise WurmelnError(f"it names {len(players)} players, but has actions for {len(actions)}")
    shape = [len(labels) for labels in actions]
    check_size(shape)
    if tokens.word.startswith('"'):
        tokens.label()
    if tokens.word == "{":
        outcomes = [[0.0] * len(players), *tokens.braced(lambda: outcome(tokens, len(players)))]
        cells = [outcomes[tokens.whole("an outcome's number", len(outcomes) - 1)] for _ in range(prod(shape))]
    else:
        cells = [[tokens.payoff() for _ in players] for _ in range(prod(shape))]
    if tokens.word:
        tokens.refuse(f"the end of the file after {prod(shape):,} profiles")
    return NormalFormGame(np.reshape(cells, (*shape[::-1], len(players))).T, actions, players, title)


def actions_of_one(tokens: Tokens) -> list[str] | range:
    """A player's actions are given by their labels, or only counted."""
    if tokens.word == "{":
        return tokens.braced(tokens.label)
    return range(1, 1 + tokens.whole("a number of actions", MAX_ACTIONS))


def outcome(tokens: Tokens, players: int) -> list[float]:
    """An outcome is a name and a payoff for each player, with or without commas."""
    tokens.expect("{")
    tokens.label()
    payoffs = []
    for _ in range(players):
        payoffs.append(tokens.payoff())
        if tokens.word == ",":
            tokens.take()
    tokens.expect("}")
    return payoffs


def write_nfg(game: NormalFormGame, path: str | Path) -> None:
    """Write `game` so that `read_nfg` gives back the very same payoffs and labels."""
    cells = game.payoffs.T.reshape(-1, len(game.shape)).tolist()
    texts = {value: payoff_text(value) for value in np.unique(game.payoffs).tolist()}
    lines = [
        f"NFG 1 R {quoted(game.title)} {{ {quoted(*game.players)} }}",
        "{ " + " ".join(f"{{ {quoted(*labels)} }}" for labels in game.actions) + " }",
        '""',
        "",
        *(" ".join(texts[value] for value in cell) for cell in cells),
    ]
    try:
        with replacing(path) as draft:
            draft.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="")
    except OSError as error:
        raise WurmelnError(f"cannot write {path}: {error.strerror}") from error


def quoted(*labels: str) -> str:
    return " ".join('"' + re.sub(r'(["\\])', r"\\\1", label) + '"' for label in labels)


def payoff_text(value: float) -> str:
    """The shortest decimal that reads back as `value`, or a fraction such as 1/3 if that is what it is."""
    meant = as_meant(value)
    return np.format_float_positional(value, trim="-") if meant == Fraction(repr(value)) else str(meant)
