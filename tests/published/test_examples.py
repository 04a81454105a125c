"""The README and the docs do what they show.

A ``pycon`` block is a doctest. In an ``sh`` block, each ``wurmeln`` line must succeed. A ``console`` block is a
command and the start of what it prints, figures and all. Only on lines that speak of an equilibrium or give a time
may the figures differ: another processor may reach another equilibrium, and at another speed.
"""

import doctest
import re
import shlex
import shutil
from itertools import islice
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WRITTEN_PAGES = [page for page in PAGES if page.name != "api.md"]  # whose examples are the docstrings'
VARYING = re.compile(r"equilibri|regret|\d (ms|s|min|h|days)\b", re.IGNORECASE)
FIGURE = re.compile(r"\d[\d,.]*(e[-+]\d+)?")


def by_name(path):
    return path.name


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def printed_by(run, line):
    status, out, errors = run(*shlex.split(line, comments=True)[1:])
    assert status == 0, f"{line}\n{errors}"
    return out


def stale_lines(shown, printed):
    """The lines of `shown` that `printed` does not bear out. How they are spaced and wrapped does not matter."""
    words = iter(printed.split())
    stale = []
    for line in shown.removesuffix("...\n").splitlines():
        expected = " ".join(line.split())
        found = " ".join(islice(words, len(line.split())))
        if VARYING.search(line):
            expected = FIGURE.sub("0", expected)
            found = FIGURE.sub("0", found)
        if found != expected:
            stale.append(line)
    return stale


@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        ("29.26%", "29.27%", ["7  29.26%"]),
        ("1,200", "1,300", ["1,200 states"]),
        ("3.2%", "41.0%", []),
        ("0.4 s", "12.5 s", []),
        ("wins", "loses", ["wins 3.2% in equilibrium"]),
        ("solved in 0.4 s\n", "", ["solved in 0.4 s"]),
    ],
)
def test_a_stale_figure_is_caught_unless_it_may_vary(old, new, stale):
    shown = "7  29.26%\n1,200 states\nwins 3.2% in equilibrium\nsolved in 0.4 s\n"
    assert stale_lines(shown, shown.replace(old, new)) == stale


@pytest.mark.parametrize("page", WRITTEN_PAGES, ids=by_name)
def test_a_page_does_what_it_shows(page, run, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(examples).failed == 0
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("wurmeln ") and not line.startswith("wurmeln serve"):
            printed_by(run, line)
    for block in blocks(page, "console"):
        line, shown = block.removeprefix("$ ").split("\n", 1)
        printed = printed_by(run, line)
        assert stale_lines(shown, printed) == [], printed


def anchors(page):
    """Those that are written out, and those that GitHub makes of the headings."""
    text = page.read_text(encoding="utf-8")
    headings = [re.sub(r"\]\(.*?\)", "", heading) for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE)]
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {*slugs, *re.findall(r'<a id="(.*?)"', text)}


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
