"""The solitaire page, as a player handles it."""

import re
from itertools import pairwise

from playwright.sync_api import expect


class Player:
    def __init__(self, page, *, sees_verdicts=True):
        """Puzzles begin with no help at all, and most tests are about what the help says."""
        if sees_verdicts:
            page.add_init_script("""localStorage["pegsight.v1.puzzle-help"] ??= '"verdict"'""")
        self.page = page
        self.verdict = page.locator("#verdict")

    def open(self, position, **fields):
        game = self.page.request.post("/api/games", data={"position": position, **fields}).json()
        self.page.goto(f"/games/{game['id']}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """Whatever lies behind More is brought out first."""
        button = self.button(name)
        tucked_away = self.page.locator("#game:visible #panels[hidden]").get_by_role(
            "button", name=name, exact=True, include_hidden=True
        )
        on_offer = tucked_away.and_(self.page.locator(":not([hidden], #panels [hidden] *)"))
        expect(button.or_(on_offer).first).to_be_attached()
        if not button.count():
            self.more()
        button.click()

    def more(self):
        expect(self.page.locator("#more")).to_be_visible()
        if self.page.locator("#panels").is_hidden():
            self.page.locator("#more").click()

    def photograph(self, jpeg, name="board.jpg"):
        """From the home page."""
        self.give_photo(re.compile("^Photograph a board"), jpeg, name)

    def give_photo(self, button, jpeg, name="board.jpg"):
        # As over plain http, where there is no viewfinder.
        self.page.evaluate("if (isSecureContext) navigator.mediaDevices.getUserMedia = undefined")
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files({"name": name, "mimeType": "image/jpeg", "buffer": jpeg})

    def cell(self, name):
        """On the drawing or the photo, whichever is on show."""
        return self.page.locator(f'#boards :is(.cell, .reach)[data-cell="{name}"]:visible').last

    def play(self, moves):
        for move in moves.split(", "):
            for start, end in pairwise(move.split("-")):
                self.cell(start).tap()
                self.cell(end).tap()

    def choose(self, level):
        self.more()
        self.page.get_by_role("radio", name=level, exact=True).check()

    def reads(self, *phrases):
        for phrase in phrases:
            expect(self.verdict).to_contain_text(phrase)

    def sees_position(self, position):
        board = position.board
        names = [board.cell_names[cell] for cell in position.occupied]
        expect(self.page.locator("#diagram .occupied")).to_have_text(names)

    def marked(self, kind):
        marks = self.page.locator(f"#diagram .mark-{kind}").all()
        return sorted(mark.get_attribute("data-cell") for mark in marks)

    def sees_shaded(self, cells):
        expect(self.page.locator("#diagram .shading")).to_have_attribute("data-cells", cells)

    def arrows(self, kind):
        arrows = self.page.locator(f"#diagram .arrow-{kind}").all()
        return sorted(arrow.get_attribute("data-jump") for arrow in arrows)

    def swipe(self, pixels):
        x, y = _middle(self.page.locator("#boards"))
        self._stroke((x, y), (x + pixels, y))

    def drag(self, start, end):
        self._stroke(_middle(self.cell(start)), _middle(self.cell(end)))

    def _stroke(self, start, end):
        touch = self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            x, y = (one + share * (other - one) for one, other in zip(start, end, strict=True))
            points = [{"x": x, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def copied_by(self, button):
        self.page.evaluate(
            """document.addEventListener("copy", () => {
              const { value, selectionStart, selectionEnd } = document.activeElement;
              window.copied = value.slice(selectionStart, selectionEnd);
            })"""
        )
        self.press(button)
        return self.page.evaluate("window.copied")


def _middle(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
