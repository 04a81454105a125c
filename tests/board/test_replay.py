"""The replay of a race: its camera, and its page in a browser the size of a phone."""

import numpy as np
import pytest
from playwright.sync_api import expect

from wurmeln_theory import Rules, race, save_race
from wurmeln_theory.board.camera import following_views


@pytest.fixture(scope="module")
def played():
    return race(["uniform"] * 3, Rules(length=100), seed=1, steering="racer")


@pytest.fixture
def page(browser, played, tmp_path):
    save_race(played, tmp_path / "race.html")
    with browser.new_context(viewport={"width": 390, "height": 844}, reduced_motion="reduce") as context:
        errors = []
        context.on("weberror", lambda thrown: errors.append(thrown.error))
        page = context.new_page()
        page.clock.install(time=0)
        page.goto((tmp_path / "race.html").as_uri())
        page.clock.pause_at(3600)
        yield page
        assert errors == []


def test_the_camera_holds_every_worm_and_at_last_the_line_but_never_the_whole_course(played):
    views = following_views([frame.board for frame in played.frames])
    for frame, (low, high) in zip(played.frames, views, strict=True):
        assert (frame.board.worms - 1 > low).all() and (frame.board.worms + 1 < high).all()
    posts = played.frames[-1].board.posts
    assert (views[-1, 0] < posts).all() and (posts < views[-1, 1]).all()
    assert np.ptp(views, axis=1).max() < 150 and views[-1, 0, 0] > views[0, 1, 0]


def test_the_page_fits_a_phone_and_jumps_to_a_turn(page, played):
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    turns = page.locator("#turns button")
    expect(turns).to_have_count(len(played.turns))
    turns.nth(11).click()
    expect(page.locator("#caption")).to_contain_text(f"Turn 12. Bids {' '.join(played.turns[11].bids)}")
    expect(turns.nth(11)).to_have_attribute("aria-current", "true")


def test_the_speed_control_changes_the_frames_a_second(page):
    page.click("#play")
    page.clock.run_for(1010)
    assert page.input_value("#place") == "8"
    page.select_option("#speed", "0.5")
    page.clock.run_for(1010)
    assert page.input_value("#place") == "12"
