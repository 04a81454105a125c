"""Labels that Gambit reads, and the way back to those that the user gave.

Gambit 16.7 takes printable ASCII only, with no space at either end and no two in a row. The names of the players,
and the labels of one player's actions, must all differ, and none may be empty. A backslash escapes a quotation
mark but not itself, so it cannot stand last, nor before either of the two. Gambit starts from the labels 1, 2, 3...
and replaces them in order, so it also refuses a label that is the number of a later place.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote, unquote

MARK = "labels="  # begins a comment that holds the user's labels, as percent-encoded JSON


class Labels(NamedTuple):
    """All the text of a game."""

    title: str
    players: tuple[str, ...]
    actions: tuple[tuple[str, ...], ...]

    def for_gambit(self) -> "Labels":
        """The nearest labels that Gambit allows."""
        return Labels(plain(self.title), distinct(self.players), tuple(map(distinct, self.actions)))

    def as_comment(self) -> str:
        """These labels in characters that any comment may hold."""
        return MARK + quote(json.dumps(self), safe="[], ")

    def restored(self, comment: str) -> "Labels":
        """The labels in `comment`, if these were made from them. Labels that were edited since then stay."""
        if not comment.startswith(MARK):
            return self
        try:
            title, players, actions = json.loads(unquote(comment.removeprefix(MARK)))
            original = Labels(title, tuple(players), tuple(map(tuple, actions)))
            return original if original.for_gambit() == self else self
        except (AttributeError, RecursionError, TypeError, ValueError):  # somebody else's comment
            return self


def plain(label: str) -> str:
    """`label` in the characters that Gambit allows."""
    from anyascii import anyascii

    words = re.findall("[!-~]+", anyascii(label))
    return re.sub(r'\\(?=[\\"]|$)', "/", " ".join(words))


def distinct(labels: Sequence[str]) -> tuple[str, ...]:
    """Plain labels, of which an empty or repeated one gets its number, and an early "3" becomes "03"."""
    places = {str(number): number for number in range(1, len(labels) + 1)}
    taken: dict[str, None] = {}
    for number, label in enumerate(map(plain, labels), start=1):
        if places.get(label, 0) > number:
            label = f"0{label}"
        while not label or label in taken:
            label += f"_{number}"
        taken[label] = None
    return tuple(taken)
