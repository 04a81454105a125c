"""The words on a blank sheet. The reader knows the titles in every language."""

from wurmeln_theory.text.language import _, pgettext


def titles() -> dict[str, str]:
    """The title of each column."""
    return {
        "game": pgettext("column of a log", "game"),
        "turn": pgettext("column of a log", "turn"),
        "player": pgettext("column of a log", "player"),
        "bid": pgettext("column of a log", "bid"),
        "number": pgettext("column of a log", "number"),
        "shift": pgettext("column of a log", "shift"),
        "winner": pgettext("column of a log", "winner"),
    }


def instructions() -> str:
    return _(
        "Würmeln: write each bid (3 to 7 or X). If an X stands alone: also the number that it names and"
        " its shift of the line (-1 nearer / 0 / 1 further). Write who won under winner in any row of that game."
        " Leave unused turns empty."
    )
