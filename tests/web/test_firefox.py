"""The main paths of the page and the rooms in a second engine: Firefox, driven by Mozilla's Marionette."""

import shutil
import socket
from functools import partial

import pytest
from classroom import Server

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 180  # seconds; a first start compiles the kernels


@pytest.fixture
def firefox(tmp_path):
    driver = pytest.importorskip("marionette_driver.marionette", reason="install the firefox extra")
    if not FIREFOX:
        pytest.skip("the page was not tested in Firefox: put it on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    browser = driver.Marionette(
        bin=FIREFOX, port=port, headless=True, workspace=str(tmp_path), gecko_log=str(tmp_path / "gecko.log")
    )
    try:
        browser.start_session()
        yield browser
    finally:
        browser.cleanup()


def until(firefox, condition):
    from marionette_driver import Wait

    Wait(firefox, PATIENCE).until(lambda _: condition())


def texts_in(firefox, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
    return firefox.execute_script(script, [selector])


def press_in(firefox, selector):
    until(firefox, lambda: texts_in(firefox, selector))
    firefox.execute_script("[...document.querySelectorAll(arguments[0])].at(-1).click()", [selector])


def test_a_turn_at_the_table_and_a_race_against_the_bots(firefox, page_address):
    texts, press = partial(texts_in, firefox), partial(press_in, firefox)

    def expect_to_go(*distances):
        until(
            firefox, lambda: texts("#advise-track .lane:not(.headings) .to-go") == list(map(str, distances))
        )

    firefox.navigate(f"{page_address}?lang=de")
    until(firefox, lambda: texts(".verdict"))
    assert texts(".verdict")[0].startswith("Mit diesem Rat")
    for selector in ["#bid-0-X", "#bid-1-5", "#bid-2-5", "#move"]:
        firefox.find_element("css selector", selector).click()
    press("[aria-label^='7 nennen und die Linie lassen']")
    expect_to_go(28, 35, 35)
    firefox.refresh()
    expect_to_go(28, 35, 35)
    press("#undo")
    expect_to_go(35, 35, 35)

    press("[href='#play']")
    press("#begin")
    until(firefox, lambda: texts("#play-prompt"))
    while not texts("#again"):
        firefox.execute_script("document.querySelector('#play-prompt').classList.add('old')")
        press("#play-move .option, button.die:enabled")
        until(firefox, lambda: texts("#play-prompt:not(.old)"))
    until(firefox, lambda: texts("#headline"))
    assert texts("#review h2") == ["Deine Auswertung"] and texts("#warning") == [""]


def test_a_host_and_a_player_in_a_room(firefox, tmp_path, request):
    texts, press = partial(texts_in, firefox), partial(press_in, firefox)
    server = Server(tmp_path)
    request.addfinalizer(server.kill)
    host = firefox.current_window_handle
    firefox.navigate(f"{server.url.rstrip('/')}/host")
    for selector in ["#activity-turns", "#seats-3", "#open"]:
        press(selector)
    until(firefox, lambda: texts("#code"))
    code = texts("#code")[0]

    phone = firefox.open(type="window")["handle"]
    firefox.switch_to_window(phone)
    firefox.navigate(f"{server.url.rstrip('/')}/join")
    until(firefox, lambda: texts("#typed-code"))
    firefox.find_element("id", "typed-code").send_keys(code)
    firefox.find_element("id", "name").send_keys("Anna")
    press("#enter")
    until(firefox, lambda: "Anna" in "".join(texts("#whereabouts")))

    firefox.switch_to_window(host)
    press("#start:enabled")
    firefox.switch_to_window(phone)
    press("#face-4")
    press("#send:enabled")
    until(firefox, lambda: texts("#score b"))
    assert texts("#score b")[0] in ("4", "0")  # a bot may have cancelled it
