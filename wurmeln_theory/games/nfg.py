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
from wurmeln_theory.games.gambit_labels import Labels
from wurmeln_theory.games.normal_form import NormalFormGame
from wurmeln_theory.games.rationals import as_meant, parse_number

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}",]|[^\s{}",]+', re.DOTALL)

Item = TypeVar("Item")


class Tokens:
    """The words, braces and quoted labels of a file. `word` is the next of them, and is empty at the end."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.matches = TOKEN.finditer(text)
        self.word = ""
        self.place = 0
        self.take()

    def take(self) -> str:
        """Move on by one word, and give the word that was passed."""
        passed = self.word
        self.word = ""
        if match := next(self.matches, None):
            self.word = match[0]
            self.place = match.start()
        return passed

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
        try:
            value = parse_number(self.word)
        except ValueError:
            self.refuse("a payoff such as 2, -0.5 or 1/3")
        self.take()
        return value

    def braced(self, item: Callable[[], Item]) -> list[Item]:
        self.expect("{")
        items = []
        while self.word != "}":
            items.append(item())
        self.take()
        return items


def parse_nfg(text: str) -> NormalFormGame:
    """The header, the players, their actions, perhaps a comment, and the payoffs."""
    tokens = Tokens(text)
    tokens.expect("NFG")
    tokens.expect("1")
    tokens.expect("R", "D")
    title = tokens.label()
    players = tuple(tokens.braced(tokens.label))
    actions = tuple(tokens.braced(lambda: actions_of_one(tokens)))
    if len(actions) != len(players):
        raise WurmelnError(f"it names {len(players)} players, but has actions for {len(actions)}")
    shape = list(map(len, actions))
    check_size(shape)
    labels = Labels(title, players, actions)
    if tokens.word.startswith('"'):
        labels = labels.restored(comment=tokens.label())
    if tokens.word == "{":
        outcomes = [[0.0] * len(players), *tokens.braced(lambda: outcome(tokens, len(players)))]
        cells = [outcomes[tokens.whole("an outcome's number", len(outcomes) - 1)] for _ in range(prod(shape))]
    else:
        cells = [[tokens.payoff() for _ in players] for _ in range(prod(shape))]
    if tokens.word:
        tokens.refuse(f"the end of the file after {prod(shape):,} profiles")
    payoffs = np.reshape(cells, (*shape[::-1], len(players))).T
    return NormalFormGame(payoffs, labels.actions, labels.players, labels.title)


def actions_of_one(tokens: Tokens) -> tuple[str, ...]:
    """A player's actions are given by their labels, or only counted."""
    if tokens.word == "{":
        return tuple(tokens.braced(tokens.label))
    count = tokens.whole("a number of actions", MAX_ACTIONS)
    return tuple(str(number) for number in range(1, count + 1))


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
    """Write a .nfg file that Gambit 16 reads, and from which `read_nfg` gives back the very same game.

    Gambit allows only some labels, so "€5" is written as "EUR5". The labels as they were go in the file's comment.

    Parameters
    ----------
    game : NormalFormGame
        Any game.
    path : str or Path
        The file to write, or to replace.

    Examples
    --------
    >>> game = wt.NormalFormGame([[[5], [0]], [[5], [10]]], actions=[["€5", "nothing"], ["accept"]])
    >>> wt.write_nfg(game, "offer.nfg")
    >>> wt.read_nfg("offer.nfg").actions
    (('€5', 'nothing'), ('accept',))
    """
    labels = Labels(game.title, game.players, game.actions)
    written = labels.for_gambit()
    cells = game.payoffs.T.reshape(-1, len(game.shape)).tolist()
    texts = {value: payoff_text(value) for value in np.unique(game.payoffs).tolist()}
    lines = [
        f"NFG 1 R {quoted(written.title)} {{ {quoted(*written.players)} }}",
        "{ " + " ".join(f"{{ {quoted(*actions)} }}" for actions in written.actions) + " }",
        quoted("" if written == labels else labels.as_comment()),
        "",
        *(" ".join(texts[value] for value in cell) for cell in cells),
    ]
    try:
        with replacing(path) as draft:
            draft.write_text("\n".join(lines) + "\n", encoding="ascii", newline="")
    except OSError as error:
        raise WurmelnError(f"cannot write {path}: {error.strerror}") from error


def quoted(*labels: str) -> str:
    return " ".join('"' + label.replace('"', '\\"') + '"' for label in labels)


def payoff_text(value: float) -> str:
    """The shortest decimal that reads back as `value`, or a fraction such as 1/3 if that is what it is."""
    meant = as_meant(value)
    return np.format_float_positional(value, trim="-") if meant == Fraction(repr(value)) else str(meant)
