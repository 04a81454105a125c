import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wurmeln_theory.rules import Rules
from wurmeln_theory.text.figures import listed, number, percent, points, share
from wurmeln_theory.text.language import language, speaking
from wurmeln_theory.web.advisers import Advisers
from wurmeln_theory.web.app import create_app

FIGURES = {
    "en": "1,234.5|12.5%|under 0.1%|0 points|1 point|1.5 points|2 points|6, 7 or X",
    "fr": "1 234,5|12,5 %|moins de 0,1 %|0 point|1 point|1,5 point|2 points|6, 7 ou X",
    "de": "1.234,5|12,5 %|unter 0,1 %|0 Punkte|1 Punkt|1,5 Punkte|2 Punkte|6, 7 oder X",
}


@pytest.mark.parametrize("code", FIGURES)
def test_figures_and_plurals(code):
    with speaking(code):
        changes = map(points, [0, 0.01, 0.015, 0.02])
        made = [number(1234.5, 1), percent(0.125, 1), share(0.0005), *changes, listed("67X", "or")]
    assert " ".join("|".join(made).split()) == FIGURES[code]  # whatever the kind of space


def test_a_language_holds_for_its_own_thread_and_block():
    with ThreadPoolExecutor() as pool:
        pool.submit(int).result()
        with speaking("fr"):
            assert (language(), pool.submit(language).result()) == ("fr", "en")
    assert language() == "en"


def test_english_does_not_load_babel():
    code = "import sys; from wurmeln_theory.text import figures as f; f.points(0.1); f.share(0.1); print(*sys.modules)"
    assert "babel" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


@pytest.mark.parametrize(
    ("query", "accepted", "code"),
    [
        ("", "", "en"),
        ("", "it, fr-CH;q=0.9, en;q=0.8", "fr"),
        ("?lang=de", "fr", "de"),
        ("?lang=..", "de;q=0", "en"),
    ],
)
def test_a_request_picks_its_language(query, accepted, code):
    client = create_app(Advisers([Rules()])).test_client()
    answer = client.get(f"/api/messages/de{query}", headers={"Accept-Language": accepted})
    assert answer.headers["Content-Language"] == code
    assert answer.json["{count} point"] == ["{count} Punkt", "{count} Punkte"]
    assert language() == "en"
