"""Journeys through solitaire under a phone's camera."""

import re

import cv2
import pytest
from playwright.sync_api import expect

from companion.solitaire.watching.board_watcher import BoardWatcher
from engine.solitaire.puzzles.named import PUZZLES
from tests.companion.solitaire.playing import CLASSIC, after, flipped
from tests.rigs import screws
from tests.rigs.flat_boards import picture_of, read_flat
from tests.webui.browsing import check_state
from tests.webui.player import DRAWN_CAMERA, LISTEN, Player
from webui.app import create_app
from webui.server.access import guard

LATIN = PUZZLES["latin-cross"]
SLEEP = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
REFUSED = """
navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", "NotAllowedError"));
"""
NOTE_STREAMS = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wish) => (window.stream = await open(wish));
"""
LOSE_LAST_WORDS = """() => {
  const send = fetch;
  window.fetch = (url, how) => (how?.keepalive ? new Promise(() => {}) : send(url, how));
}"""
CAMERA_STATE = "stream.getTracks()[0].readyState"
CAMERA_NAME = "stream.getTracks()[0].label"


@pytest.fixture
def flat_frames(flat_reader, monkeypatch):
    monkeypatch.setattr("companion.solitaire.watching.saved_watcher.read_frame", read_flat)
    monkeypatch.setattr(BoardWatcher, "_intruded", lambda *_, **__: False)  # there are no hands


def show(player, pixels):
    player.page.evaluate("see", list(cv2.imencode(".jpg", pixels)[1].tobytes()))


def lay_out(player, position):
    show(player, picture_of(position))
    expect(player.drawn(".seen-piece")).to_have_count(position.count)


def prop_up(player, pixels, hash="games/hands-free"):
    player.page.add_init_script(DRAWN_CAMERA + LISTEN)
    player.open(hash)
    show(player, pixels)


@pytest.mark.both_hosts
def test_the_viewfinder_fires_once_the_board_is_whole_and_the_camera_follows_on(visitor):
    prop_up(visitor, screws.picture()[:, :380], "")
    visitor.press("Photograph a board")
    visitor.sees("Part of the board is cut off. Move the camera back a little.")
    show(visitor, screws.picture("46-44"))
    expect(visitor.drawn(".seen-piece")).to_have_count(31)
    assert visitor.page.evaluate(CAMERA_STATE) == "ended"

    visitor.more("Play hands-free")
    visitor.hears("Jump {start} over {over} to {end}.")
    show(visitor, screws.picture("46-44, 65-45"))
    expect(visitor.drawn(".seen-piece")).to_have_count(30)
    visitor.more("Moves")
    expect(visitor.page.locator(".moves li")).to_have_text(["1. 65-45"])


def test_a_game_is_followed_interrupted_and_taken_over(visitor, open_page, flat_frames):
    page, other = visitor.page, Player(open_page())
    prop_up(visitor, picture_of(CLASSIC) // 3)
    visitor.sees("Use this device’s camera")
    visitor.press("Use this device’s camera")
    visitor.sees("I cannot see the board")
    assert visitor.words("Ready.").fullmatch(page.evaluate("said[0]"))
    lay_out(visitor, CLASSIC)
    show(visitor, picture_of(flipped(CLASSIC, "41 44")))
    visitor.sees("Play on")
    visitor.sees_cells(".mark-add", "41")
    lay_out(visitor, CLASSIC)
    expect(visitor.drawn(".mark-add")).to_have_count(0)
    visitor.choose_help("Show the jump")
    visitor.hears("Jump {start} over {over} to {end}.", end=44)
    lay_out(visitor, after("46-44"))
    visitor.sees("Still winnable")
    check_state(page, "hands-free")

    prop_up(other, picture_of(after("46-44, 65-45, 57-55")), page.url.partition("#/")[2])
    expect(other.drawn(".seen-piece")).to_have_count(31)
    page.evaluate(SLEEP, True)
    expect(other.said).to_contain_text("screen is locked")
    page.evaluate(SLEEP, False)
    lay_out(visitor, after("46-44, 65-45"))

    page.context.set_offline(True)
    visitor.sees("No connection")
    page.context.set_offline(False)
    visitor.reads("Still winnable")

    other.press("Use this device’s camera")
    expect(visitor.drawn(".seen-piece")).to_have_count(29)
    page.wait_for_function(f"() => {CAMERA_STATE} === 'ended'")  # it hears at its next heartbeat
    other.more("Moves")
    expect(other.page.locator(".moves li")).to_have_text(["1. 46-44", "2. 65-45", "3. 57-55"])
    other.press("Close")
    other.press("Back")
    expect(other.page.locator(".recent li")).to_have_count(1)
    assert other.page.evaluate(CAMERA_STATE) == "ended"


def test_anna_sets_a_puzzle_up_and_earns_its_star_aloud_while_zoe_watches(open_page, flat_frames):
    anna, zoe = Player(open_page()), Player(open_page())
    for player, name in ((anna, "Anna"), (zoe, "Zoe")):
        player.page.request.post("/api/players", data={"name": name})
    prop_up(anna, picture_of(CLASSIC))
    anna.press("Use this device’s camera")
    anna.reads("Your move")
    lay_out(anna, after("46-44"))
    address = anna.page.url
    for is_wanted in (False, True):
        anna.more("Set up a puzzle")
        anna.dialog.get_by_role("button", name=re.compile("^Latin cross")).click()
        expect(anna.page).not_to_have_url(address)
        anna.hears("Take off 37, 47 and 57.")
        if not is_wanted:
            anna.press("Cancel")
            expect(anna.page).to_have_url(address)

    anna.page.reload()
    show(anna, picture_of(position := LATIN.position))
    anna.press("Turn the camera on")
    anna.reads("Your move")
    zoe.page.goto(anna.page.url)
    expect(zoe.page.locator("canvas")).to_have_attribute("width", "640")
    for move in LATIN.traditional.split(", "):
        lay_out(anna, position := after(move, position))
    anna.hears("earned a star")
    expect(zoe.drawn(".seen-piece")).to_have_count(1)
    zoe.open("puzzles")
    expect(zoe.page.get_by_text("0 of 6 solved")).to_be_visible()

    anna.press("Next: Greek cross")
    anna.reads("Set the board like this")
    anna.press("Turn the camera off")
    assert anna.page.evaluate(CAMERA_STATE) == "ended"


def test_a_reloaded_page_does_not_take_itself_for_another_device(player, flat_frames):
    prop_up(player, picture_of(CLASSIC))
    player.press("Use this device’s camera")
    player.reads("Your move")
    player.page.evaluate(LOSE_LAST_WORDS)
    player.page.reload()
    player.reads("The camera is off")
    show(player, picture_of(after("46-44")))
    player.press("Turn the camera on")
    expect(player.drawn(".seen-piece")).to_have_count(31)


def test_the_camera_is_switched_and_goes_off_with_the_key(open_page, serve, services, flat_frames):
    keys = ["first"]
    guard(app := create_app(services), lambda: keys[-1])
    player = Player(page := open_page(base_url=serve(app), permissions=["camera"]))
    page.add_init_script(NOTE_STREAMS + 'localStorage["pegsight.v1.camera"] = \'"unplugged"\';')
    page.goto("/?key=first#/games/hands-free")
    player.press("Use this device’s camera")
    page.wait_for_function("() => window.stream")
    # Chromium's fake picture may or may not rest for long enough to be refused.
    expect(player.said).to_contain_text(re.compile("Looking for the board|I cannot see the board"))
    first = page.evaluate(CAMERA_NAME)
    player.more()
    for _ in range(50):  # the browser lists its cameras a moment after it has opened one
        if player.control("Switch camera").count():
            break
        page.keyboard.press("Escape")
        page.wait_for_timeout(200)
        player.more()
    player.press("Switch camera")
    page.wait_for_function(f"(first) => {CAMERA_NAME} !== first", arg=first)

    keys.append("second")
    player.reads("This device is no longer paired.")
    expect(player.control("Reload")).to_be_visible()
    assert page.evaluate(CAMERA_STATE) == "ended"


def test_a_refused_permission_is_explained_and_leaves_the_file_picker(player, page):
    page.add_init_script(REFUSED)
    player.open("games/hands-free")
    player.press("Use this device’s camera")
    player.reads("may not use the camera")
    player.press("Back")
    player.press("Photograph a board")
    player.sees("may not use the camera")
    with page.expect_file_chooser():
        player.press("Use a file")
