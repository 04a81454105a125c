"""The README, the docs and the notebooks do what they show.

A ``pycon`` block is a doctest. In an ``sh`` block, each ``wurmeln`` line must succeed. A ``console`` block is a
command and the start of what it prints; figures may differ, since another processor may reach another equilibrium.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pytest

import wurmeln_theory as wt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def by_name(path):
    return path.name


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def wurmeln(line):
    command = [sys.executable, "-X", "utf8", "-m", "wurmeln_theory", *shlex.split(line, comments=True)[1:]]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, f"{line}\n{done.stderr}"
    return done.stdout


def wording(text):
    return re.sub(r"[\d.]+", "0", " ".join(text.split()))


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_a_page_does_what_it_shows(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert (
        not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
        .run(examples)
        .failed
    )
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("wurmeln ") and not line.startswith("wurmeln serve"):
            wurmeln(line)
    for block in blocks(page, "console"):
        line, shown = block.removeprefix("$ ").split("\n", 1)
        assert wording(wurmeln(line)).startswith(wording(shown.removesuffix("...\n")))


@pytest.mark.parametrize("page", PAGES, ids=by_name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_api_page_lists_every_public_name():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [
        name for name in wt.__all__ if not (getattr(wt, name) is not None and re.search(rf"`{name}\b", page))
    ] == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=by_name)
def test_a_notebook_is_stored_with_its_outputs_and_runs(path, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    notebook = nbformat.read(path, as_version=4)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    nbclient.NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
