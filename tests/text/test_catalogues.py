"""Every message of the listed files is translated, and well formed."""

from collections import defaultdict
from string import Formatter

import pytest

from wurmeln_theory.errors import WurmelnError
from wurmeln_theory.text.extraction import TRANSLATED, Message, features, messages_in, needed, refresh, stored
from wurmeln_theory.text.language import forms


def entries(feature, code):
    return {Message(forms(each.id), each.context or ""): each for each in stored(feature, code) if each.id}


def blanks(text):
    return {(name, style) for _, name, style, _ in Formatter().parse(text) if name is not None}


def faults(feature, code):
    found = entries(feature, code)
    wanted = needed(feature)
    yield from (("missing", message.english[0]) for message in wanted - found.keys())
    yield from (("unused", message.english[0]) for message in found.keys() - wanted)
    for message, entry in found.items():
        translated = forms(entry.string)
        if not all(translated) or len(translated) != len(message.english):
            yield "missing", message.english[0]
        elif entry.fuzzy:
            yield "fuzzy", message.english[0]
        elif list(map(blanks, translated)) != list(map(blanks, message.english)):
            yield "other blanks", message.english[0]


@pytest.mark.parametrize("code", TRANSLATED)
@pytest.mark.parametrize("feature", features(), ids=lambda folder: folder.name)
def test_every_message_is_translated(feature, code):
    assert sorted(faults(feature, code)) == [], "run `make messages`, and fill in the catalogue"
    assert "model-made" in stored(feature, code).header_comment


@pytest.mark.parametrize("code", TRANSLATED)
def test_features_agree_on_the_messages_that_they_share(code):
    versions = defaultdict(set)
    for feature in features():
        for message, entry in entries(feature, code).items():
            versions[message.context, message.english[0]].add(forms(entry.string))
    assert {message: found for message, found in versions.items() if len(found) > 1} == {}


def test_each_kind_of_fault_is_found(tmp_path):
    (tmp_path / "sources.txt").write_text("text/figures.py")
    assert refresh(tmp_path, "de") == 0  # another feature has them all
    catalogue = tmp_path / "de.po"
    text = catalogue.read_text("utf-8")
    text = text.replace('msgid "over {share}"', '#, fuzzy\nmsgid "over {share}"')
    text = text.replace("unter {share}", "unter {Anteil}")
    text = text.replace("{count} Punkte", "")
    catalogue.write_text(text.replace("{most} or {last}", "{most}, or {last}"), "utf-8")
    assert sorted(faults(tmp_path, "de")) == [
        ("fuzzy", "over {share}"),
        ("missing", "{count} point"),
        ("missing", "{most} or {last}"),
        ("other blanks", "under {share}"),
        ("unused", "{most}, or {last}"),
    ]


def test_messages_are_found_in_scripts_and_pages(tmp_path):
    script = tmp_path / "a.js"
    script.write_text('`${_("a {b}", { b: ngettext("c", "d" + "e", 2) })}`; pgettext("verb", "f"); to_("g")')
    assert messages_in(script) == {Message(("a {b}",)), Message(("c", "de")), Message(("f",), "verb")}
    page = tmp_path / "a.html"
    page.write_text('<p data-translate> a\n b</p><a title="c" data-translate="title">d</a>{{ _("e") }}')
    assert messages_in(page) == {Message(("a b",)), Message(("c",)), Message(("e",))}
    script.write_text("_(`a ${b}`)")
    with pytest.raises(WurmelnError, match="double quotes"):
        messages_in(script)
