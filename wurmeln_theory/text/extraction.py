"""Bring the catalogues up to date with the messages in the source. `make messages` runs this.

Each feature has a folder in `CATALOGUES`. Its sources.txt lists the files that must be translated, one pattern a
line, from the top of the package. A catalogue is sorted and has no line numbers, so that changes to it merge.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from bs4 import BeautifulSoup

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.text.language import CATALOGUES, ENGLISH, LANGUAGES, forms

PACKAGE = CATALOGUES.parents[1]
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
KEYWORDS = {"_": (1,), "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}

# Babel's reader of JavaScript loses a call that stands among the arguments of another.
STRING = r'"(?:[^"\\\n]|\\.)*"'
STRINGS = rf"{STRING}(?:\s*\+\s*{STRING})*"
CALL = re.compile(rf"(?<![\w$])(_|ngettext|pgettext)\(\s*({STRINGS})?(?:\s*,\s*({STRINGS}))?")

PLURALS = {"fr": "nplurals=2; plural=(n > 1);", "de": "nplurals=2; plural=(n != 1);"}
HEADER = r"""# These translations are model-made. No native speaker has checked them.
msgid ""
msgstr ""
"Language: {code}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plurals}\n"

"""


class Message(NamedTuple):
    english: tuple[str, ...]  # with the plural, if there is one
    context: str = ""


def features() -> list[Path]:
    return sorted(listing.parent for listing in CATALOGUES.glob("*/sources.txt"))


def sources(feature: Path) -> Iterator[Path]:
    for pattern in (feature / "sources.txt").read_text("utf-8").split():
        files = sorted(PACKAGE.glob(pattern))
        if not files:
            raise WurmelnError(f"{feature.name}/sources.txt lists {pattern}, which is not there")
        yield from files


def messages_in(file: Path) -> set[Message]:
    """The messages of a Python module, a JavaScript module, or a page, which may be a Jinja template."""
    if file.suffix == ".js":
        return set(_in_script(file))
    if file.suffix == ".py":
        return set(_by_babel("python", file))
    return {*_by_babel("jinja2.ext:babel_extract", file), *_in_markup(file)}


def _by_babel(method: str, file: Path) -> Iterator[Message]:
    for _line, english, _comments, context in extract_from_file(method, file, KEYWORDS):
        yield Message(forms(english), context or "")


def _in_script(file: Path) -> Iterator[Message]:
    for function, *arguments in CALL.findall(file.read_text("utf-8")):
        first, second = ("".join(map(json.loads, re.findall(STRING, each))) for each in arguments)
        if not first or (function != "_" and not second):
            raise WurmelnError(f"{file.name}: write out each message of {function}(), in double quotes")
        if function == "pgettext":
            yield Message((second,), context=first)
        else:
            yield Message((first, second) if function == "ngettext" else (first,))


def _in_markup(file: Path) -> Iterator[Message]:
    """What language.js translates: the text of each element with `data-translate`, or the attribute that it names."""
    for element in BeautifulSoup(file.read_text("utf-8"), "html.parser").select("[data-translate]"):
        attribute = str(element["data-translate"])
        english = str(element[attribute]) if attribute else element.get_text()
        yield Message((" ".join(english.split()),))


def needed(feature: Path) -> set[Message]:
    return {message for file in sources(feature) for message in messages_in(file)}


def stored(feature: Path, code: str) -> Catalog:
    path = feature / f"{code}.po"
    if not path.exists():
        return Catalog()
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def refresh(feature: Path, code: str) -> int:
    """Add the new messages and drop the unused. Give the number that are still to translate.

    A message that another feature has translated already gets that translation.
    """
    known = {
        Message(forms(entry.id), entry.context or ""): entry
        for folder in [*features(), feature]
        for entry in stored(folder, code)
        if all(forms(entry.string))
    }
    catalogue = Catalog()  # with two plural forms; Babel would give French a third, for millions
    missing = 0
    for message in sorted(needed(feature)):
        english = message.english if len(message.english) > 1 else message.english[0]
        entry = catalogue.add(english, context=message.context or None)
        entry.flags.clear()  # Babel takes the sign in "5% or so" for a blank
        if message in known:
            entry.string = known[message].string
            entry.flags = known[message].flags & {"fuzzy"}
        if message not in known or entry.fuzzy:
            missing += 1
    with (feature / f"{code}.po").open("wb") as file:
        file.write(HEADER.format(code=code, plurals=PLURALS[code]).encode())
        write_po(file, catalogue, width=0, omit_header=True)
    return missing


if __name__ == "__main__":
    for folder in features():
        for code in TRANSLATED:
            print(f"{folder.name}/{code}.po: {refresh(folder, code)} to translate")
