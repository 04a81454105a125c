"""The page from end to end: ``wurmeln serve`` in its own process, and headless Chromium the size of a phone."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from wurmeln_theory.advice.asking import Adviser
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.track.state import State

PATIENCE = 180_000  # milliseconds; a first start compiles the kernels
MARKUP = "<img src=x><b>Ö&amp;"


@pytest.fixture(scope="module")
def url(browser):
    command = [sys.executable, "-m", "wurmeln_theory", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            yield address
        finally:
            server.terminate()


@pytest.fixture
def page(browser, url):
    """The Advise view. No test may make the page throw, or load anything from elsewhere."""
    with browser.new_context(viewport={"width": 360, "height": 740}, reduced_motion="reduce") as context:
        errors, loaded = [], []
        context.on("weberror", lambda thrown: errors.append(thrown.error))
        context.on("console", lambda note: "Content Security" in note.text and errors.append(note.text))
        context.on("request", lambda request: loaded.append(request.url))
        page = context.new_page()
        page.goto(url)
        page.locator("#roll").wait_for(timeout=PATIENCE)
        yield page
    assert not errors and all(address.startswith(url) for address in loaded)


def expect_to_go(page, *texts):
    expect(page.locator(".view:visible .to-go")).to_have_text(list(texts))


def set_distances(page, *distances):
    page.click("#position summary")
    page.check(f"#players-{len(distances)}")
    for seat, distance in enumerate(distances, 1):
        page.get_by_label(f"Distance of player {seat}").fill(str(distance))
    expect(page.locator(".to-go")).to_have_text([f"{d} to go" for d in distances], timeout=PATIENCE)


def tap_in(page, bids):
    for seat, bid in enumerate(bids):
        page.check(f"#bid-{seat}-{bid}")
    page.click("#move")


@contextmanager
def answered(page):
    """Wait until the Play view has drawn the answer to what is done in the block."""
    page.evaluate("document.querySelector('#play-prompt')?.classList.add('old')")
    yield
    page.locator("#play-prompt:not(.old)").wait_for(timeout=PATIENCE)


def resume_race(page, **race):
    """Open Play on a race with a known seed, by changing what the tab remembers."""
    page.get_by_role("link", name="Play").click()
    with answered(page):
        page.click("#begin")
    page.evaluate(
        """race => {
            const key = Object.keys(sessionStorage).find((key) => key.startsWith("play"));
            const game = JSON.parse(sessionStorage[key]);
            sessionStorage[key] = JSON.stringify({ ...game, bots: race.bots, race });
        }""",
        race,
    )
    with answered(page):
        page.reload()


def expect_a_fit(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    boxes = page.locator(
        "button:visible, a:visible, input:visible, select:visible, summary:visible"
    ).evaluate_all("(all) => all.map((control) => control.getBoundingClientRect().toJSON())")
    assert boxes and all(min(box["width"], box["height"]) >= 43.5 for box in boxes)


def test_the_advice_shown_is_the_librarys(page):
    set_distances(page, 9, 4, 7)
    page.get_by_label("Lock of player 2").select_option("X")
    page.check("#seat-1")
    seats = Adviser(Rules(), solve=False).advise(State((9, 4, 7), (None, "X", None))).seats
    expect(page.locator(".mix tbody th")).to_have_text(list("34567"))
    expect(page.locator(".mix td:last-child")).to_have_text([f"{worth:.0%}" for worth in seats[1].worth[:5]])
    expect(page.locator(".win")).to_have_text([f"{seat.win:.0%} to win" for seat in seats])
    expect(page.locator("#bid-1-X")).to_be_disabled()


def test_a_threat_names_the_rival_as_the_name_is_typed(page):
    set_distances(page, 12, 7, 12)
    page.click("#why summary")
    expect(page.locator("#why")).to_contain_text("It blocks Player 2's 7")
    page.get_by_label("Name of player 2").press_sequentially("{seat} 3")
    expect(page.locator("#why")).to_contain_text("It blocks {seat} 3's 7")


def test_roll_for_me_draws_from_the_mix(page):
    mix = Adviser(Rules(), solve=False).advise(State.start(Rules())).seats[0].recommended
    rolls = page.evaluate(
        """() => [...Array(200).keys()].map((k) => {
            Math.random = () => (k + 0.5) / 200;
            document.querySelector("#roll").click();
            return document.querySelector("#rolled .die").textContent;
        })"""
    )
    assert [rolls.count(face) / 200 for face in FACES] == pytest.approx(mix, abs=0.006)


def test_turns_are_kept_through_a_reload_and_undone(page):
    set_distances(page, 10, 10, 10)
    tap_in(page, "744")
    expect_to_go(page, "3 to go, 7 locked", "10 to go", "10 to go")
    tap_in(page, "5X5")
    page.get_by_role("button", name="Name 6 and push the line away").click()
    page.reload()
    expect_to_go(page, "5 to go", "6 to go, X locked", "12 to go")
    tap_in(page, "563")
    expect(page.locator(".result")).to_have_text("Player 1 wins!")
    page.click("#advise-new")
    for _ in range(3):
        page.click("#undo")
    expect_to_go(page, "3 to go, 7 locked", "10 to go", "10 to go")
    expect(page.locator("#bid-1-X")).to_be_checked()


def test_a_copy_of_the_tab_goes_its_own_way(page):
    tap_in(page, "344")
    expect_to_go(page, "32 to go", "35 to go", "35 to go")
    with page.expect_popup() as opened:
        page.evaluate("open(location.href)")  # which copies what the tab remembers, as duplicating it does
    tap_in(opened.value, "454")
    expect_to_go(opened.value, "32 to go", "30 to go", "35 to go")
    page.reload()
    expect_to_go(page, "32 to go", "35 to go", "35 to go")


def test_a_slip_is_explained_and_puts_the_old_advice_out_of_reach(page):
    page.click("#position summary")
    for typed, cause in (("", "how far Player 2 has to go"), ("99", "at most 35 to go")):
        page.get_by_label("Distance of player 2").fill(typed)
        expect(page.locator("#advise-problem")).to_contain_text(cause)
        expect(page.locator("#advice")).to_have_attribute("inert", "")
    page.click("#undo")
    tap_in(page, "5")
    expect(page.locator("#outcome")).to_have_text("Tap in a bid for Player 2 and Player 3.")


def test_the_keyboard_alone_will_do(page):
    def press_on(control, *keys):
        for _ in range(40):
            if page.locator(f"{control}:focus").count():
                break
            page.keyboard.press("Tab")
        ring = page.locator(f"button{control}:focus, a:focus, {control}:focus + span")
        expect(ring).to_have_css("outline-width", "3px")
        for key in keys:
            page.keyboard.press(key)

    press_on("#roll", "Enter")
    expect(page.locator("#roll")).to_be_focused()
    press_on("#bid-0-3", "ArrowRight", "Tab", "Space", "Tab", "Space", "Tab", "Enter")
    expect_to_go(page, "31 to go", "35 to go", "35 to go")
    press_on("[href='#play']", "Enter")
    with answered(page):
        press_on("#begin", "Enter")
    with answered(page):
        press_on("#face-3", "Enter")
    expect(page.locator("#face-3")).to_be_focused()


def test_five_long_names_fit_a_phone_and_stay_text(page):
    set_distances(page, 9, 4, 7, 10, 6)
    for seat, name in enumerate([MARKUP, *["W" * 20] * 4], 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    tap_in(page, "X3344")
    page.click("#why summary")
    expect(page.locator("#outcome h3")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0
    expect_a_fit(page)


def test_a_whole_race_ends_in_a_log_that_the_command_reads(page, tmp_path, run):
    page.get_by_role("link", name="Play").click()
    page.get_by_label("Your name").fill(MARKUP)
    resume_race(page, bots=["recommended", "uniform"], seed=3, turns=[])
    expect(page.locator("#play-track .worm")).to_have_count(3)
    page.click("#hint")
    expect(page.locator("#hint-table tbody tr")).to_have_count(6)
    while not page.locator("#again").count():
        expect_a_fit(page)
        with answered(page):
            page.locator("#play-move .option, button.die:enabled").last.click()
    with page.expect_download() as download:
        page.click("#download")
    expect_a_fit(page)
    download.value.save_as(tmp_path / "race.csv")
    _, out, _ = run("review", tmp_path / "race.csv", "--json")
    own = json.loads(out)["players"][MARKUP]
    turns, costs = page.locator("#review tbody").all()
    expect(turns.locator("tr")).to_have_count(own["bids"])
    expect(costs.locator("tr").first).to_have_text(f"{MARKUP}{100 * own['mean_cost']:.1f}")


def test_a_reload_neither_takes_back_an_x_nor_changes_the_bots_bids(page):
    resume_race(page, bots=["uniform", "uniform"], seed=1, turns=[])
    with answered(page):
        page.click("#face-X")
    shown = page.locator("#play-story .die").all_inner_texts()
    page.reload()
    expect(page.locator("#play-prompt")).to_contain_text("Your X stands")
    with answered(page):
        page.locator("#play-move .option").first.click()
    expect(page.locator("#play-story .die")).to_have_text(shown)


def test_a_stand_off_ends_in_a_shared_win(page):
    # Both are 3 short, so that the bot must go on bidding the lowest face.
    turns = [{"bids": bids} for bids in [[3, 4], [4, 3], [4, 5], [5, 4]] * 2 + [[3, 3]]]
    resume_race(page, bots=["recommended"], seed=0, turns=turns)
    expect(page.locator("#face-3")).to_be_disabled()
    page.get_by_role("button", name="Share the win").click()
    expect(page.locator("#play-prompt")).to_contain_text("the win is shared")
    expect(page.locator("#download")).to_be_visible()


@pytest.mark.parametrize(
    ("hitch", "notice"),
    [
        (lambda route: route.fulfill(status=503, json={"error": "getting ready"}), "Getting ready"),
        (lambda route: route.abort(), "does not answer"),
    ],
)
def test_the_page_waits_for_the_server(page, hitch, notice):
    page.route("**/api/turn", hitch)
    tap_in(page, "344")
    expect(page.locator("#status")).to_contain_text(notice)
    page.unroute("**/api/turn")
    expect_to_go(page, "32 to go", "35 to go", "35 to go")
    expect(page.locator("#status")).to_be_empty()
