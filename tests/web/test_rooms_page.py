"""Rooms from end to end: a real server, and a browser of its own for the host, each phone and the projector."""

import re

import pytest
from classroom import Server
from playwright.sync_api import expect

from wurmeln_theory.logs.review import review
from wurmeln_theory.rules import Rules

PATIENCE = 180_000  # milliseconds; a first start compiles the kernels
MARKUP = "<img src=x><b>Ö&amp;"
PHONE = {"width": 390, "height": 720}
WIDE = {"width": 1280, "height": 720}
BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("rooms"))
    expect.set_options(timeout=30_000)
    yield server
    expect.set_options(timeout=5_000)
    server.kill()


@pytest.fixture
def device(browser, server):
    """Open an address in a new browser. No page may throw, or load anything from elsewhere."""
    contexts = []
    faults = []

    def device(address, viewport=PHONE, locale="en-GB", script=""):
        context = browser.new_context(viewport=viewport, locale=locale, base_url=server.url)
        contexts.append(context)
        context.add_init_script(script or ";")
        context.on("weberror", lambda thrown: faults.append(thrown.error))
        context.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
        context.on("request", lambda sent: server.url not in sent.url and faults.append(sent.url))
        context.on("dialog", lambda question: question.accept())
        page = context.new_page()
        page.goto(address)
        return page

    yield device
    for context in contexts:
        context.close()
    assert not faults


def open_room(device, activity, seats, seconds=0):
    host = device("host", WIDE)
    host.check(f"#activity-{activity}")
    host.check(f"#seats-{seats}")
    host.select_option("#seconds", str(seconds))
    host.click("#open")
    host.locator("#code").wait_for(timeout=PATIENCE)
    return host, device(host.get_attribute("#projector", "href"), WIDE)


def join(device, host, name, **options):
    phone = device("join", **options)
    phone.fill("#typed-code", host.inner_text("#code").lower())
    phone.fill("#name", name)
    phone.dblclick("#enter")
    expect(phone.locator("#whereabouts")).to_contain_text(name)
    return phone


def bid(phone, face):
    phone.check(f"#face-{face}")
    phone.dblclick("#send")


def fits(page):
    return page.evaluate(
        "document.documentElement.scrollWidth <= innerWidth"
        " && document.querySelector('main').getBoundingClientRect().bottom <= innerHeight"
    )


def test_a_class_plays_single_turns(device, server):
    host, projector = open_room(device, "turns", 3)
    anna = join(device, host, MARKUP)
    chloe = join(device, host, "Chloé", locale="fr-CH")
    jonas = join(device, host, "Jonas", locale="de", script=BLOCK_STORAGE)
    expect(projector.locator(".names bdi")).to_have_text(["Jonas", "Chloé", MARKUP])
    host.dblclick("#start")
    bid(anna, 7)
    bid(jonas, "X")
    expect(host.locator(".awaited .who")).to_have_text(["Chloé"])

    host.click("#pause")
    expect(chloe.locator(".notice")).to_have_text("L’hôte a mis le jeu en pause.")
    host.click("#pause")
    expect(chloe.locator("#send")).to_be_visible()
    jonas.reload()
    expect(jonas.locator("#sent")).to_have_text("Dein Gebot X ist angekommen. Warte auf die anderen.")
    server.kill()
    expect(anna.locator("#status")).to_contain_text("No connection")
    chloe.check("#face-5")
    chloe.click("#send")  # it is sent when the server is back
    server.start()
    for phone, segments in [(anna, "7"), (jonas, "6"), (chloe, "5")]:
        expect(phone.locator("#score b")).to_have_text(segments)
        assert fits(phone)
    expect(projector.locator(".scores .who")).to_have_text([MARKUP, "Jonas", "Chloé"])
    expect(projector.locator(".upright.played")).to_have_text(["0%", "0%", "33%", "0%", "33%", "33%"])
    assert fits(projector)

    host.click("#start")
    host.get_by_label("Remove Jonas").click()
    expect(jonas.locator("#room-move")).to_contain_text("entfernt")
    bid(anna, 4)
    expect(anna.locator("#sent")).to_be_visible()
    host.click("#hurry")
    expect(anna.locator(".reveal li", has_text="Chloé")).to_contain_text("bid by a bot")
    host.click("#finish")
    expect(chloe.locator("#room-review")).to_contain_text("Morceaux parcourus en 1 manche")
    chloe.select_option("#language", "en")
    expect(chloe.locator("#room-review")).to_contain_text("Segments moved in your 1 round: 5.")
    with host.expect_download() as download:
        host.click("#log")
    players = review(download.value.path(), Rules(3, 10)).players
    assert players.bids.to_dict() == {MARKUP: 2, "Chloé": 1, "Jonas": 1}
    assert not any(page.locator("img").count() for page in [host, projector, anna, chloe])

    host.click("#delete")
    expect(anna.locator("#room-problem")).to_contain_text("deleted")
    expect(projector.locator(".scores")).to_have_count(0)
    expect(host.locator("#open")).to_be_visible()


def test_a_family_races_by_the_qr_code(device, server):
    host, projector = open_room(device, "races", 2, seconds=120)
    key = projector.url.split("#")[1]
    link = server.ask("invitations", key)[1]["invitations"][0]["link"]
    anna = join(device, host, "Anna")
    bruno = device(link)
    bruno.fill("#name", "anna")
    bruno.click("#enter")
    expect(bruno.locator("#room-problem")).to_contain_text("has that name")
    bruno.fill("#name", "Bruno")
    bruno.click("#enter")
    expect(host.locator("#count")).to_have_text("2 players")
    host.reload()
    host.click("#start")
    bid(anna, 7)
    anna.goto(link)  # scanning the code finds the seat that she took by typing
    expect(anna.locator("#sent")).to_be_visible()
    bid(bruno, "X")
    expect(anna.locator("#room-move")).to_contain_text("Bruno is choosing")
    bruno.check("#number-6")
    bruno.check("#shift-1")
    assert fits(bruno)
    bruno.dblclick("#send")
    expect(anna.locator(".own .left")).to_have_text("5")
    expect(anna.locator("#face-7")).to_be_disabled()
    expect(bruno.locator(".countdown")).to_have_text(re.compile(r"1[01]\d s"))
    bid(bruno, 6)
    bid(anna, 5)
    expect(anna.locator("#result")).to_have_text("You win!")
    expect(projector.locator(".race-card")).to_contain_text("Anna wins!")
    host.click("#finish")
    expect(anna.locator("#room-review")).to_contain_text("Wins in your 1 race: 1.", timeout=PATIENCE)
    expect(bruno.locator(".lesson").first).to_contain_text("Game 1, turn")
    assert fits(bruno)
    code = host.inner_text("#code")
    host.get_by_text("Your rooms").click()
    host.click(f"#delete-{code}")
    expect(host.locator(".old-room")).to_have_count(0)
    expect(bruno.locator("#room-problem")).to_contain_text("deleted")
