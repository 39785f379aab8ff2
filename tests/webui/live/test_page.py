"""The Camera page in a real browser, on a real server that watches a stream."""

import re

import numpy as np
from playwright.sync_api import expect

from tests.companion.live.table import picture, with_hand
from tests.vision.cameras.pictures import eventually
from tests.webui.browsing import PLAIN_HTTP_HOST, check_state
from tests.webui.player import Player
from webui.app import create_app

SAFE, LOSING = "46-44, 43-45, 24-44", "46-44, 43-45, 24-44, 45-43"
LISTEN = "window.said = []; speechSynthesis.speak = ({ text }) => said.push(text);"
SLEEP = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def title(page):
    return expect(page.locator("#verdict-title"))


def moves(page):
    return expect(page.locator("#moves li"))


def heard(page, words):
    return eventually(lambda: words in page.evaluate("said.at(-1) ?? ''"))


def test_a_game_is_played_without_touching_the_phone(
    page, camera, serve, services, live, monkeypatch
):
    monkeypatch.setattr("socket.gethostname", lambda: PLAIN_HTTP_HOST)
    page.add_init_script(LISTEN)
    address = serve(create_app(services, access_key=lambda: "key", live=live))
    page.goto(address.replace("127.0.0.1", PLAIN_HTTP_HOST) + "/live?key=key")
    expect(page.locator("#help :checked")).to_have_value("jump")
    title(page).to_have_text("Still winnable")
    expect(page.locator("#preview .arrow")).to_be_visible()
    assert page.evaluate("[said, navigator.wakeLock ?? null]") == [[], None]

    page.get_by_role("button", name="Start").tap()
    heard(page, "to 44.")
    eventually(lambda: page.evaluate("awake.currentTime > 0 && !awake.paused && !awake.muted"))

    camera.show(with_hand(picture(), "46"))
    expect(page.locator("#preview")).to_have_class(re.compile("blocked"))
    camera.show(picture(flipped="46 44"))
    title(page).to_have_text("Move in progress")
    camera.show(picture("46-44"))
    moves(page).to_have_text(["1. 46-44"])
    title(page).to_have_text("Still winnable")
    check_state(page, "live-following")

    camera.show(picture("46-44", "64 55 46"))
    title(page).to_have_text("That move is not allowed")
    heard(page, "64 to 46 is diagonal")
    expect(page.locator("#diagram .mark-add")).to_have_count(2)
    check_state(page, "live-illegal")

    camera.plugged = False
    title(page).to_have_text("Waiting for the camera")
    check_state(page, "live-unplugged")
    camera.show(picture("46-44"))
    camera.plugged = True
    title(page).to_have_text("Still winnable")

    page.get_by_role("button", name="Stop").tap()
    assert page.evaluate("awake.paused")


def test_a_page_that_slept_catches_up_and_the_warning_can_be_turned_off(page, camera, live):
    page.add_init_script(LISTEN)
    page.goto("/live")
    title(page).to_have_text("Still winnable")
    page.get_by_role("button", name="Start").tap()
    page.evaluate(SLEEP, True)
    page.wait_for_timeout(500)
    for line in ("46-44", SAFE, LOSING):
        camera.show(picture(line))
        eventually(lambda: live.status.saved.game.at == line.count("-"), 60)  # noqa: B023
    moves(page).to_have_count(0)
    page.evaluate(SLEEP, False)
    title(page).to_have_text("Lost")
    expect(page.locator("#moves .mistake")).to_have_text("4. 45-43")
    heard(page, "45 to 43")
    check_state(page, "live-lost")

    Player(page).more()
    page.get_by_label("Warn me").uncheck()
    page.reload()
    title(page).to_have_text("Your move")
    expect(page.locator("#moves .mistake")).to_have_count(0)
    camera.show(picture(SAFE))
    moves(page).to_have_count(3)
    title(page).to_have_text("Your move")


def test_calibration_from_the_page_keeps_a_name_as_text(page, camera):
    name = "<img src=x onerror=alert(1)>"
    page.goto("/live")
    title(page).to_have_text("Still winnable")
    Player(page).more()
    page.get_by_text("Teach Pegsight my board").tap()
    page.get_by_role("textbox", name="Name").fill(name)
    page.get_by_role("button", name="remember it").tap()
    expect(page.get_by_label("In use")).to_have_value(name)
    expect(page.locator("main img")).to_have_count(0)
    check_state(page, "live-calibration")

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Forget this board").tap()
    expect(page.get_by_label("In use")).to_be_hidden()


def test_a_tap_corrects_a_cell_and_capture_opens_the_photo(page, camera):
    page.goto("/live")
    title(page).to_have_text("Still winnable")
    Player(page).cell("73").tap()  # on the picture, with nothing asked
    Player(page).press("Show the board as a drawing")
    Player(page).cell("13").tap()
    expect(page.get_by_role("button", name="13, empty")).to_be_visible()
    expect(page.get_by_role("button", name="73, piece")).to_be_visible()

    Player(page).press("Show the board as a drawing")
    camera.show(np.full_like(picture(), 150))
    title(page).to_have_text("Cannot see the board")
    camera.show(picture())
    expect(page.locator("#preview .seen-piece").first).to_be_visible()
    Player(page).press("Carry on from a photo")
    expect(page.locator("#photo image")).to_be_visible()
    expect(page).to_have_url(re.compile("/games/"))


def test_the_coach_and_a_pattern_on_the_camera_page(page, camera):
    page.goto("/live")
    Player(page).choose("Teach me")
    title(page).to_have_text("Make a single jump")
    page.locator("#goal").select_option(label="Wall")
    expect(page.locator("#target .ghost")).to_have_count(24)
    expect(page.locator("#preview .mark-catalyst")).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    check_state(page, "live-coach")
    page.get_by_role("radio", name="On my own").check()
    expect(page.locator("#task")).to_contain_text("only the pattern")
    expect(page.locator("#preview .mark-catalyst")).to_have_count(0)
