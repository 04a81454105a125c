"""The page from end to end: ``wurmeln serve`` in its own process, and headless Chromium the size of a phone."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from wurmeln_theory.advice.adviser import Adviser
from wurmeln_theory.rules import FACES, Rules
from wurmeln_theory.track.state import State

PHONE = {"width": 390, "height": 720}
DOUBLE_TAP = 520  # milliseconds after which a tap in the same place is a new one
PATIENCE = 180_000  # milliseconds; a first start compiles the kernels
MARKUP = "<img src=x><b>Ö&amp;"


@pytest.fixture
def phone(browser, page_address):
    """Open the Advise view on a new phone. No test may make the page throw, or load anything from elsewhere."""
    contexts = []
    errors = []
    loaded = []

    def phone(script="", **options):
        context = browser.new_context(viewport=PHONE, reduced_motion="reduce", has_touch=True, **options)
        contexts.append(context)
        context.add_init_script(script)
        context.on("weberror", lambda thrown: errors.append(thrown.error))
        context.on("console", lambda note: "Content Security" in note.text and errors.append(note.text))
        context.on("request", lambda request: loaded.append(request.url))
        return new_tab(context, page_address)

    yield phone
    for context in contexts:
        context.close()
    assert not errors and all(address.startswith(page_address) for address in loaded)


@pytest.fixture
def page(phone):
    return phone()


def new_tab(context, address):
    page = context.new_page()
    page.goto(address)
    advised(page)
    return page


def advised(page):
    page.locator("#advice:not([inert]) #roll").wait_for(timeout=PATIENCE)


def press(page, selector):
    """Press a button as the keyboard does, which is never taken for the second half of a double tap."""
    page.locator(selector).first.dispatch_event("click")


def double_tap(page, selector):
    page.wait_for_timeout(DOUBLE_TAP)
    box = page.locator(selector).first.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)


def expect_to_go(page, *distances):
    expect(page.locator(".view:visible .lane:not(.headings) .to-go")).to_have_text(list(map(str, distances)))


def correct(page, seat, distance):
    page.fill(f"#distance-{seat}", str(distance))
    page.locator(f"#distance-{seat}").blur()


def set_distances(page, *distances):
    page.evaluate("document.querySelector('#position').open = true")
    page.check(f"#players-{len(distances)}")
    for seat, distance in enumerate(distances):
        correct(page, seat, distance)
    expect_to_go(page, *distances)
    advised(page)


def tap_in(page, bids):
    for seat, bid in enumerate(bids):
        press(page, f"#bid-{seat}-{bid}")


def play_turn(page, bids):
    page.evaluate("document.querySelector('#bids > *').classList.add('old')")
    tap_in(page, bids)
    press(page, "#move")
    expect(page.locator("#bids > .old")).to_have_count(0)


@contextmanager
def answered(page):
    """Wait until the Play view has drawn the answer to what is done in the block."""
    page.evaluate("document.querySelector('#play-prompt')?.classList.add('old')")
    yield
    page.locator("#play-prompt:not(.old)").wait_for(timeout=PATIENCE)


def resume_race(page, bots, seed, turns=()):
    """Open Play on a race with a known seed, by changing what the tab remembers."""
    press(page, "[href='#play']")
    with answered(page):
        press(page, "#begin")
    page.evaluate(
        """([bots, race]) => {
            const record = JSON.parse(sessionStorage["wurmeln play "]);
            Object.assign(record.game, { bots, race });
            sessionStorage["wurmeln play "] = JSON.stringify(record);
        }""",
        [bots, {"seed": seed, "turns": list(turns), "earlier": []}],
    )
    with answered(page):
        page.reload()


def finish_race(page):
    while not page.locator("#again").count():
        with answered(page):
            page.locator("#play-move .option, button.die:enabled").last.dispatch_event("click")


def expect_a_fit(page, *selectors):
    """Nothing is too wide or too small to tap, and these parts are on the first screen."""
    page.evaluate("scrollTo(0, 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    controls = page.locator("button:visible, a:visible, input:visible, select:visible, summary:visible")
    boxes = controls.evaluate_all("(all) => all.map((control) => control.getBoundingClientRect().toJSON())")
    assert boxes and all(min(box["width"], box["height"]) >= 43.5 for box in boxes)
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_the_advice_shown_is_the_librarys(page):
    set_distances(page, 9, 4, 7)
    page.get_by_label("Lock of player 2").select_option("X")
    advised(page)
    page.select_option("#seat", "1")
    seats = Adviser(Rules(), solve=False).advise(State((9, 4, 7), (None, "X", None))).seats
    expect(page.locator(".worths tbody th")).to_have_text(list("34567"))
    worths = [f"{worth:.0%}" for worth in seats[1].worth[:5]]
    expect(page.locator(".worths td:nth-child(2)")).to_have_text(worths)
    expect(page.locator(".lane:not(.headings) .win")).to_have_text([f"{seat.forecast:.0%}" for seat in seats])
    expect(page.locator(".verdict")).to_contain_text(f"you win {seats[1].against_ordinary:.0%}")
    expect(page.locator("#bid-1-X")).to_be_disabled()


def test_a_threat_names_the_rival_as_the_name_is_typed(page):
    set_distances(page, 12, 7, 12)
    expect(page.locator("#why")).to_contain_text("It blocks Player 2's 7")
    page.get_by_label("Name of player 2").press_sequentially("{seat} 3")
    expect(page.locator("#why")).to_contain_text("It blocks {seat} 3's 7")


def test_roll_for_me_draws_from_the_mix_and_soon_hides_the_bid(page):
    mix = Adviser(Rules(), solve=False).advise(State.start(Rules())).seats[0].recommended
    rolls = page.evaluate(
        """() => [...Array(200).keys()].map((k) => {
            Math.random = () => (k + 0.5) / 200;
            document.querySelector("#roll").click();
            return document.querySelector("#roll .die").textContent;
        })"""
    )
    assert [rolls.count(face) / 200 for face in FACES] == pytest.approx(mix, abs=0.006)
    expect(page.locator("#roll")).to_have_text("Roll for me")


def test_the_advice_learns_over_the_races_of_an_evening(page):
    for bids in ["364", "465", "563"]:
        play_turn(page, bids)
    press(page, "#advise-new")
    for bids in ["765", "467", "563"]:
        play_turn(page, bids)
    expect(page.locator(".reading")).to_contain_text("Player 2 has bid 6 in 6 of 6 possible turns.")
    press(page, "#forget")
    advised(page)
    expect(page.locator(".reading")).to_have_count(0)


def test_each_step_is_undone_and_redone_by_name(page):
    set_distances(page, 10, 10, 10)
    play_turn(page, "744")
    play_turn(page, "5X5")
    press(page, "[aria-label^='Name 6 and push the line away']")
    page.reload()
    expect_to_go(page, 5, 6, 12)
    play_turn(page, "563")
    expect(page.locator(".result")).to_have_text("Player 1 wins!")
    press(page, "#advise-new")
    for _ in range(3):
        press(page, "#undo")
    expect_to_go(page, 3, 10, 10)
    expect(page.locator("#news")).to_have_text("Undone: the turn with the bids 5, X and 5.")
    expect(page.locator("#bid-1-X")).to_be_checked()
    press(page, "#undo")
    press(page, "#undo")
    expect(page.locator("#news")).to_have_text("Undone: the distance 10 for Player 3.")
    expect_to_go(page, 10, 10, 35)
    press(page, "#redo")
    press(page, "#redo")
    expect_to_go(page, 3, 10, 10)


def test_a_correction_loses_nothing_else(page):
    set_distances(page, 35, 20, 9)
    tap_in(page, "57")
    correct(page, 1, 48)
    page.check("#players-2")
    page.select_option("#line", "-3")
    page.check("#players-3")
    expect_to_go(page, 35, 48, 9)
    expect(page.locator("#bid-1-7")).to_be_checked()
    expect(page.locator("#explanation")).to_contain_text(
        "The line has been shifted further than our tables go"
    )
    for typed in ("", "99"):
        correct(page, 1, typed)
        expect(page.locator("#news")).to_contain_text("how far Player 2 has to go")
        expect(page.locator("#distance-1")).to_have_value("48")
    press(page, "#move")
    expect(page.locator("#news")).to_have_text("Tap in a bid for Player 3.")


def test_the_line_can_be_pushed_more_than_once(page):
    for bids in ["X55", "5X5"]:
        play_turn(page, bids)
        press(page, "[aria-label^='Name 3 and push the line away']")
    expect_to_go(page, 36, 36, 39)
    expect(page.locator("#advise-track")).to_contain_text("2 steps further")
    expect(page.locator(".verdict").first).to_contain_text("you win about")


def test_a_race_at_the_table_can_end_in_a_shared_win(page):
    set_distances(page, 3, 3)
    play_turn(page, "33")
    press(page, "#advise-share")
    expect(page.locator(".result")).to_contain_text("the win is shared")


def test_a_race_outlives_its_tab_and_two_tabs_stay_apart(page, page_address):
    play_turn(page, "344")
    other = new_tab(page.context, page_address)
    play_turn(other, "454")
    expect_to_go(other, 32, 30, 35)
    page.reload()
    advised(page)
    play_turn(page, "446")
    expect_to_go(page, 32, 35, 29)
    other.close()
    page.close()
    again = new_tab(page.context, page_address)
    expect_to_go(again, 32, 35, 29)
    press(again, "#evenings-0")
    expect_to_go(again, 32, 30, 35)


def test_a_double_tap_counts_once(page):
    tap_in(page, "X55")
    double_tap(page, "#move")
    expect(page.locator("#advise-prompt")).to_contain_text("do with the X")
    double_tap(page, ".option:last-child")
    expect_to_go(page, 34, 37, 37)
    expect(page.locator("#bids :checked")).to_have_count(0)
    resume_race(page, ["uniform", "uniform"], seed=1)
    double_tap(page, "#face-3")
    expect(page.locator("#play-prompt")).to_contain_text("Turn 2")


def test_the_keyboard_alone_will_do_and_a_held_key_counts_once(page):
    def press_on(control, *keys):
        for _ in range(60):
            if page.locator(f"{control}:focus").count():
                break
            page.keyboard.press("Tab")
        ring = page.locator(f"button{control}:focus, a:focus, {control}:focus + span")
        expect(ring).to_have_css("outline-width", "3px")
        for key in keys:
            page.keyboard.press(key)

    press_on("#roll", "Enter")
    expect(page.locator("#roll")).to_be_focused()
    press_on("#bid-0-3", "ArrowRight", "Tab", "Space", "Tab", "Space")
    press_on("#move", "Enter")
    expect_to_go(page, 31, 35, 35)
    press_on("[href='#play']", "Enter")
    with answered(page):
        press_on("#begin", "Enter")
    press_on("#face-3")
    with answered(page):
        page.keyboard.down("Enter")
    for _ in range(3):
        page.keyboard.down("Enter")
        page.wait_for_timeout(100)
    expect(page.locator("#face-3")).to_be_focused()
    expect(page.locator("#play-prompt")).to_contain_text("Turn 2")


@pytest.mark.parametrize(("players", "locale"), [(2, "en-GB"), (5, "en-GB"), (5, "de-DE"), (5, "fr-CH")])
def test_the_position_the_advice_and_the_next_tap_fit_one_screen(phone, players, locale):
    page = phone(locale=locale)
    set_distances(page, *[45] * players)
    for seat, name in enumerate([MARKUP, *["W" * 20] * (players - 1)]):
        page.fill(f"#name-{seat}", name)
    for bids in ["36457", "46573", "56734", "76345", "36457", "46573"]:
        play_turn(page, bids[:players])
    advised(page)
    expect(page.locator(".reading")).to_be_visible()
    expect_a_fit(page, "#advise-track", "#advice", "#move")
    play_turn(page, "X3333"[:players])
    expect_a_fit(page, "#advise-track", "#bids")
    assert page.locator("img").count() == 0
    resume_race(page, ["learner"] * (players - 1), seed=3)
    press(page, "#hint")
    expect(page.locator("#hint-table li")).to_have_count(6)
    expect_a_fit(page, "#play-track", "#play-move")
    assert not re.search(r"wurmeln \w+|\bMB\b", page.locator("main").text_content())


def test_the_page_follows_the_browser_and_has_a_switch(phone):
    page = phone(locale="de-AT")
    expect(page.locator("#move")).to_have_text("Würmer ziehen")
    expect(page.locator(".verdict")).to_contain_text(re.compile(r"gewinnst du zu \d+\s%"))
    page.select_option("#language", "fr")
    expect(page.locator(".verdict")).to_contain_text("Avec ce conseil")
    press(page, "[href='#play']")
    expect(page.locator("#bot-0")).to_contain_text("Maître")


def test_a_whole_race_ends_in_a_review_that_is_kept_and_a_log_that_the_command_reads(page, tmp_path, run):
    press(page, "[href='#play']")
    page.get_by_label("Your name").fill(MARKUP)
    resume_race(page, ["recommended", "uniform"], seed=3)
    finish_race(page)
    headline = page.locator("#headline").inner_text()
    expect(page.locator("#review code")).to_have_text("wurmeln review wurmeln-race.csv")
    expect_a_fit(page, "#play-move", ".lesson >> nth=0")
    press(page, "#again")
    with answered(page):
        press(page, "#races button:has-text('win')")
    expect(page.locator("#headline")).to_have_text(headline)
    with page.expect_download() as download:
        press(page, "#download")
    download.value.save_as(tmp_path / "race.csv")
    _, out, _ = run("review", tmp_path / "race.csv", "--json")
    own = json.loads(out)["players"][MARKUP]
    costs, turns = page.locator("#review tbody").all()
    expect(turns.locator("tr")).to_have_count(own["bids"])
    expect(costs.locator("tr").first).to_have_text(f"{MARKUP}{100 * own['mean_cost']:.1f}")


def test_a_reload_does_not_take_back_an_x_and_its_choice_has_a_hint(page):
    resume_race(page, ["uniform", "uniform"], seed=1)
    with answered(page):
        press(page, "#face-X")
    shown = page.locator("#play-track .die").all_inner_texts()
    page.reload()
    expect(page.locator("#play-prompt")).to_contain_text("Your X stands")
    press(page, "#hint")
    expect(page.locator(".option.main")).to_contain_text("%")
    with answered(page):
        press(page, ".option.main")
    expect(page.locator("#play-story .die")).to_have_text(shown)


def test_in_a_stand_off_the_hinted_face_shares_the_win(page):
    # Both are 3 short, so that the bot must go on bidding the lowest face.
    turns = [{"bids": bids} for bids in [[3, 4], [4, 3], [4, 5], [5, 4]] * 2 + [[3, 3]]]
    resume_race(page, ["recommended"], seed=0, turns=turns)
    press(page, "#hint")
    expect(page.locator("#hint-table li:not(.unused) .die")).to_have_text("3")
    page.click("#face-3")
    expect(page.locator("#play-prompt")).to_contain_text("the win is shared")
    expect(page.locator("#download")).to_be_visible()


def getting_ready(route):
    route.fulfill(status=503, json={"error": "getting ready"})


@pytest.mark.parametrize(
    ("hitch", "notice"), [(getting_ready, "Getting ready"), (lambda route: route.abort(), "does not answer")]
)
def test_the_page_waits_for_the_server(page, hitch, notice):
    page.route("**/api/turn", hitch)
    tap_in(page, "344")
    press(page, "#move")
    page.evaluate("scrollTo(0, 999)")
    expect(page.locator("#status")).to_contain_text(notice)
    expect(page.locator("#status")).to_be_in_viewport()
    page.unroute("**/api/turn")
    expect_to_go(page, 32, 35, 35)
    expect(page.locator("#status")).to_be_empty()


def test_a_slow_request_and_a_failed_one_are_mentioned(page):
    held = []
    page.route("**/api/turn", lambda route: held.append(route), times=1)
    tap_in(page, "344")
    press(page, "#move")
    expect(page.locator("#status")).to_contain_text("Waiting for the server")
    held[0].fulfill(status=500, json={"error": "internal"})
    page.get_by_role("button", name="Try again").click()
    expect_to_go(page, 32, 35, 35)


def test_a_change_while_getting_ready_does_not_cancel_the_start(page):
    page.route("**/api/race", getting_ready)
    press(page, "[href='#play']")
    press(page, "#begin")
    page.check("#racers-2")
    with answered(page):
        page.unroute("**/api/race")
    expect_to_go(page, 35, 35)


def test_blocked_storage_is_mentioned(phone):
    page = phone(
        "Storage.prototype.setItem = Storage.prototype.getItem = () => { throw new Error('blocked'); }"
    )
    expect(page.locator("#warning")).to_contain_text("does not let the page save")
    play_turn(page, "344")
    expect_to_go(page, 32, 35, 35)


def test_a_server_with_other_rules_is_mentioned_and_the_game_kept(page):
    def other_rules(route):
        setup = route.fetch().json()
        route.fulfill(json=setup | {"rules": setup["rules"] | {"length": 20}})

    play_turn(page, "344")
    page.route("**/api/setup", other_rules, times=1)
    page.reload()
    expect(page.locator("#warning")).to_contain_text("started again with other rules")
    page.get_by_role("button", name="Reload").click()
    expect_to_go(page, 32, 35, 35)


def test_every_face_has_enough_contrast(page):
    def luminance(colour):
        parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    colours = page.locator(".worths .die").evaluate_all(
        "(dice) => dice.map(getComputedStyle).map((style) => [style.color, style.backgroundColor])"
    )
    pairs = [sorted(map(luminance, pair)) for pair in colours]
    assert len(pairs) == 6 and all((light + 0.05) / (dark + 0.05) >= 4.5 for dark, light in pairs)
