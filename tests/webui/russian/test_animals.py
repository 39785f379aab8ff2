"""Every screen of Animals in Russian."""

from urllib.parse import urlencode

import cv2
import numpy as np
from playwright.sync_api import expect

from engine.animals.notation import EXAMPLE_POSITION, parse_square
from engine.animals.rules import line_up
from tests.webui.russian.visitor import russian
from training.animal_photos import photograph


def tap(page, *squares):
    for square in squares:
        page.locator(f"[data-square={square}]").tap()


def send(visitor, pixels):
    visitor.give_photo("Choose a photo", cv2.imencode(".jpg", pixels)[1].tobytes())


def test_a_game_and_a_puzzle(visitor, page):
    page.goto("/animals?" + urlencode({"position": EXAMPLE_POSITION}))
    expect(page.locator("#board .animal").first).to_be_attached()
    page.get_by_role("radio", name=russian("A friend")).check()
    visitor.sees("Whose turn is it?")
    visitor.press("Play", "start the game")
    visitor.sees("Tap an animal to see where it can go.")
    tap(page, "b3")
    visitor.sees("Can take {square}.")
    tap(page, "c1")
    visitor.unfold()
    visitor.sees("The {name} on {origin} takes the {victim} on {target}.")

    page.goto("/animals")
    visitor.unfold()
    visitor.sees("Two players")
    page.get_by_role("link", name=russian("Learn")).click()
    visitor.sees("Learn to catch")
    page.locator("[data-puzzle]").first.click()
    visitor.sees("Catch the {victim} in {count} turn.")
    tap(page, "f4", "h4")
    visitor.sees("It got away")
    assert not visitor.faults, "\n".join(visitor.faults)


def test_a_familys_own_toys_and_board(visitor, page):
    page.goto("/animals")
    page.get_by_role("link", name=russian("Add toys")).click()
    send(visitor, np.full((300, 400, 3), (0, 140, 250), np.uint8))
    page.get_by_label(russian("Name").pattern, exact=True).fill("Чебурашка")
    visitor.press("Stronger")
    visitor.sees("Play with this army")
    visitor.press("Play with this army")
    visitor.sees("Red’s army")
    tiny = {"position": "blue 2h8; red 3a1; red to play", "quiet_turns": 2}
    page.goto("/animals?" + urlencode(tiny))
    expect(page.locator("#board .animal")).to_have_count(2)
    visitor.press("Is this fair?")
    visitor.sees("The computer played both sides. People play differently, so try it too.")

    page.goto("/animals")
    visitor.unfold()
    send(visitor, photograph(2, line_up(), toys=False, smothered=[parse_square("a1")]).pixels)
    visitor.sees("I am not sure of {squares}. Tap each “?”.")
    tap(page, "a1")
    visitor.sees("Who stands on {square}?")
    assert not visitor.faults, "\n".join(visitor.faults)
