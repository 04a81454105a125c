"""The main paths of the page in a second engine: Firefox, driven by Mozilla's Marionette."""

import shutil
import socket

import pytest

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


def test_a_turn_at_the_table_and_a_race_against_the_bots(firefox, page_address):
    from marionette_driver import Wait

    def until(condition):
        Wait(firefox, PATIENCE).until(lambda _: condition())

    def texts(selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.textContent)"
        return firefox.execute_script(script, [selector])

    def press(selector):
        until(lambda: texts(selector))
        firefox.execute_script("[...document.querySelectorAll(arguments[0])].at(-1).click()", [selector])

    def expect_to_go(*distances):
        until(lambda: texts("#advise-track .lane:not(.headings) .to-go") == list(map(str, distances)))

    firefox.navigate(f"{page_address}?lang=de")
    until(lambda: texts(".verdict"))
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
    until(lambda: texts("#play-prompt"))
    while not texts("#again"):
        firefox.execute_script("document.querySelector('#play-prompt').classList.add('old')")
        press("#play-move .option, button.die:enabled")
        until(lambda: texts("#play-prompt:not(.old)"))
    until(lambda: texts("#headline"))
    assert texts("#review h2") == ["Deine Auswertung"] and texts("#warning") == [""]
