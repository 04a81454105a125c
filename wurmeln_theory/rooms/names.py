"""Players' names. A name must be told apart from every other, on a screen and in the log."""

import re
import unicodedata

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.logs.reading.cells import read_name
from wurmeln_theory.rooms.limits import LONGEST_NAME
from wurmeln_theory.text.language import _

JOINERS = "\u200c\u200d"  # unseen, but Persian and emoji need them
BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that show nothing
NOT_TEXT = ("Cc", "Cf", "Cs", "Co")  # Unicode's controls, format marks, surrogates and private signs
BOT_NAME = re.compile(r"(ro)?bot ?\d*")


def bot_name(seat: int) -> str:
    """What the log calls the bot in an empty seat."""
    return f"Bot {seat + 1}"


def likeness(name: str) -> str:
    """What two names have in common if they differ only in case, or in what cannot be seen."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(letter for letter in plain if letter not in JOINERS + BLANK_LETTERS).split())


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not likeness(name) or len(name) > LONGEST_NAME:
        raise WurmelnError(_("Type a name of 1 to {limit} letters.").format(limit=LONGEST_NAME))
    hidden = any(unicodedata.category(letter) in NOT_TEXT and letter not in JOINERS for letter in name)
    if hidden or read_name(name) != name:
        raise WurmelnError(_("This name has a sign that cannot be used."))
    if BOT_NAME.fullmatch(likeness(name)):
        raise WurmelnError(_("This name is kept for the bots. Choose another."))
    return name
