import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from wurmeln_theory.cli import main

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def table_cache(tmp_path_factory):
    """One empty table cache for the whole run, shared by its workers. The user's own is never touched."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "tables"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WURMELN_CACHE", str(folder))
        patch.setenv("WURMELN_DATA", str(base / "data"))  # nor are the user's rooms
        patch.setenv("MPLBACKEND", "Agg")
        yield folder


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WURMELN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def public_games():
    """Hard games from public sources, read in place. Their licences keep them out of this project."""
    folder = Path(os.environ.get("WURMELN_TEST_GAMES", Path(__file__).parents[2] / "shared" / "games"))
    if not folder.is_dir():
        pytest.skip("the public test games are not here (set WURMELN_TEST_GAMES)")
    return folder


@pytest.fixture
def run(capsys):
    """Run a command line, in one string or in words. Give its status, its output and its errors."""

    def run(*words):
        with pytest.raises(SystemExit) as stop:
            main(words[0].split() if len(words) == 1 else list(map(str, words)))
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def ask(run):
    """Run a command line with --json, and give what it prints."""

    def ask(line):
        status, out, errors = run(f"{line} --json")
        assert status == 0, errors
        return json.loads(out)

    return ask


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium."""
    from playwright.sync_api import sync_playwright

    path = os.environ.get("WURMELN_CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("WURMELN_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("the page was not tested in a browser: put chromium on PATH, or set WURMELN_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
