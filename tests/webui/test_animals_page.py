import re
from urllib.parse import urlencode

import cv2
import numpy as np
from playwright.sync_api import expect

from engine.animals.notation import EXAMPLE_POSITION, parse_square
from engine.animals.rules import line_up
from tests.webui.browsing import check_state
from training.animal_photos import photograph


def square(page, name):
    return page.locator(f"[data-square={name}]")


def expect_square(page, name, words):
    expect(square(page, name)).to_have_accessible_name(f"{name}, {words}")


def tap(page, *names):
    for name in names:
        square(page, name).tap()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_status(page, text):
    expect(page.locator("#status")).to_have_text(text)


def play(page, against="A friend", position=None):
    page.goto("/animals?" + urlencode({"position": position} if position else {}))
    expect(page.locator("#board .animal").first).to_be_attached()
    page.get_by_role("radio", name=against).check()
    press(page, "Play")
    expect(page.locator("#status")).to_contain_text("turn")


def choose_photo(page, pixels):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a photo")
    jpeg = cv2.imencode(".jpg", pixels)[1].tobytes()
    chooser.value.set_files({"name": "board.jpg", "mimeType": "image/jpeg", "buffer": jpeg})


def test_two_people_see_moves_sums_and_threats_and_can_undo(page):
    play(page, position=EXAMPLE_POSITION)
    expect_status(page, "Blue’s turn: 2 steps")
    expect_square(page, "c1", "red mouse 1, in danger")
    tap(page, "b3")
    expect_square(page, "b4", "empty, one step away")
    expect_square(page, "b5", "empty, within reach")
    advice = page.locator("#advice")
    expect(advice).to_contain_text("Can take c1: attack 3 + 1 = 4 beats defence 1 + 1 = 2")
    check_state(page, "animals-sums")

    tap(page, "b1")
    expect(page.locator("#toast")).to_have_text(
        "Attack 3 + 1 = 4 does not beat defence 2 + 1 + 1 = 4."
    )
    tap(page, "c1")
    expect_status(page, "Red’s turn: 2 steps")
    expect(advice).to_contain_text("takes the mouse on c1")
    press(page, "Undo")
    expect_square(page, "c1", "red mouse 1, in danger")

    tap(page, "a3", "a4")
    expect_status(page, "Blue’s turn: 1 more step")
    page.reload()
    press(page, "End turn")
    expect_status(page, "Red’s turn: 2 steps")


def test_an_animal_in_danger_says_why(page):
    play(page, position="blue 4d5 1g3; red 3d3 2h1 1a1; red to play")
    tap(page, "d3")
    expect(page.locator("#advice")).to_contain_text("It is in danger: attack 4 beats defence 3.")
    check_state(page, "animals-danger")
    tap(page, "a1", "g3")
    expect(page.locator("#toast")).to_have_text(
        "That is blue’s mouse. It is in danger: attack 2 beats defence 1."
    )


def test_the_longest_sum_fits_a_phone(page):
    play(page, position="blue 9d5 9c6 9d6 9e6 9c5 9e5 9c4 9e4; red 1d4; red to play")
    tap(page, "d4", "d5")
    expect(page.locator("#toast")).to_contain_text("9 = 72")
    for box in page.locator("#toast, #advice p").all():
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth && box.clientWidth < 360")


def test_against_the_computer_with_a_hint_and_a_saved_game(page):
    play(page, "Easy")
    tap(page, "d2", "d4")
    expect(page.locator("#turns-title")).to_have_text("2 turns")
    press(page, "Hint")
    expect(page.locator(".arrows .hint").first).to_be_visible()
    check_state(page, "animals-hint")

    page.get_by_role("link", name="New game").click()
    saved = page.get_by_role("link", name=re.compile("Easy computer.*2 turns"))
    expect(saved).to_be_visible()
    check_state(page, "animals-start")
    saved.click()
    press(page, "Undo")
    expect_square(page, "d2", "red mouse 1")
    expect(page.locator("#turns-title")).to_have_text("0 turns")

    page.goto("/animals")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#toast")).to_have_text("Deleted the game.")
    expect(page.locator("#saved")).to_be_hidden()


def test_playing_blue_turns_the_board_and_the_computer_opens(page):
    page.goto("/animals")
    page.get_by_role("radio", name="Blue", exact=True).check()
    press(page, "Play")
    expect(page.locator("#turns-title")).to_have_text("1 turn")
    expect(page.locator("[data-square]").first).to_have_attribute("data-square", "h1")


def test_the_keyboard_wins_a_game(page):
    play(page, "Medium", "blue 1c3; red 4a1; red to play")
    square(page, "a1").focus()
    for key in ("Enter", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect_status(page, "You win!")
    expect(page.locator("#advice")).to_have_text("Red wins: blue has no animals left.")
    expect_square(page, "c3", "red lion 4, a winner")
    check_state(page, "animals-won")
    press(page, "Play again")
    expect_square(page, "a1", "red lion 4")


def test_the_editor_survives_a_reload_and_starts_a_game(page):
    page.goto("/animals")
    expect(page.locator("#board .animal")).to_have_count(22)
    press(page, "Set up by hand")
    press(page, "Clear")
    tap(page, "a1", "b1", "b1")
    press(page, "Play")
    expect(page.get_by_role("alert")).to_have_text("Each side needs at least one animal.")
    page.get_by_role("radio", name="blue dragon 9").check()
    tap(page, "h8")
    press(page, "Turn")
    page.get_by_role("radio", name="Blue’s").check()
    page.get_by_role("radio", name="A friend").check()
    page.get_by_text("Change the rules").click()
    page.get_by_label("Steps in a turn").fill("3")
    page.get_by_label("Steps in a turn").blur()
    page.reload()
    expect_square(page, "h1", "blue dragon 9")
    press(page, "Play")
    expect_status(page, "Blue’s turn: 3 steps")
    expect_square(page, "a8", "red mouse 1")
    expect(page.locator("#board .animal")).to_have_count(2)


def test_a_photo_becomes_a_game_once_its_doubts_are_settled(page):
    page.goto("/animals")
    choose_photo(page, np.full((300, 400, 3), 200, np.uint8))
    expect(page.locator("#photo-status")).to_contain_text("No Animals tokens")

    choose_photo(page, photograph(2, line_up(), toys=False, smothered=[parse_square("a1")]).pixels)
    expect(page.locator("#doubts")).to_contain_text("Check a1")
    check_state(page, "animals-photo")
    press(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("First check a1")
    page.get_by_role("radio", name="red lion 4").check()
    tap(page, "a1")
    press(page, "Play")
    expect(page.locator("#strengths")).to_have_text("Red 17Blue 17")


def test_a_move_from_a_stale_window_is_refused_and_the_window_catches_up(page, open_page):
    play(page)
    other = open_page()
    other.goto(page.url)
    expect_status(other, "Red’s turn: 2 steps")
    tap(page, "a2", "a4")
    expect_status(page, "Blue’s turn: 2 steps")
    tap(other, "h2", "h4")
    expect(other.locator("#toast")).to_contain_text("another window")
    expect_square(other, "a4", "red mouse 1")
    expect_square(other, "h4", "empty")
