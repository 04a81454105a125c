"""The reader's language, and messages in it.

A message is a whole sentence with named blanks, such as ``_("Seat {seat} wins.").format(seat=2)``. No message is put
together from parts of sentences, since another language may want the parts in another order.

The language is English except inside ``with speaking("fr")``. Each thread has its own, so requests do not mix theirs.
Babel is slow to load, and English never loads it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from wurmeln_theory.errors import one_of

ENGLISH = "en"
LANGUAGES = (ENGLISH, "fr", "de")
CATALOGUES = Path(__file__).with_name("catalogues")  # a folder for each feature, with fr.po and de.po
CONTEXT_MARK = "\x04"  # gettext puts it between a context and its message

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    """The code of the reader's language."""
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Make messages and figures in the language `code`, until the block ends."""
    one_of("the language", code, LANGUAGES)
    before = _language.set(code)
    try:
        yield
    finally:
        _language.reset(before)


@cache
def translations(code: str) -> dict[str, tuple[str, ...]]:
    """Each English message with its translation, followed by the plural if it has one. Drafts are left out."""
    if code == ENGLISH:
        return {}
    from babel.messages.pofile import read_po

    found = {}
    for path in sorted(CATALOGUES.glob(f"*/{code}.po")):
        with path.open("rb") as file:
            catalogue = read_po(file)
        for entry in catalogue:
            english = forms(entry.id)[0]
            if english and all(forms(entry.string)) and not entry.fuzzy:
                found[_key(entry.context, english)] = forms(entry.string)
    return found


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A catalogue's text as a tuple, whether or not it has a plural."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _key(context: str | None, message: str) -> str:
    return f"{context}{CONTEXT_MARK}{message}" if context else message


def _(message: str) -> str:
    """`message` in the reader's language."""
    return translations(language()).get(message, (message,))[0]


def pgettext(context: str, message: str) -> str:
    """`message` in the reader's language, where the same English has several meanings."""
    return translations(language()).get(_key(context, message), (message,))[0]


def ngettext(singular: str, plural: str, count: float) -> str:
    """The form of a message that goes with `count`, in the reader's language. In French, 0 and 1.5 are singular."""
    translated = translations(language()).get(singular)
    if translated is None:
        return singular if count == 1 else plural
    from babel import Locale

    return translated[0] if Locale(language()).plural_form(count) == "one" else translated[-1]
