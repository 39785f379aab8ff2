"""Take the manual's pictures of the page again.

python -m benchmarks.page_pictures
"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page

from tests.rigs.phone import phone
from tests.rigs.serving import Server

FOLDER = Path(__file__).parents[1] / "docs" / "images"
_MARGIN, _CORNER, _BACKDROP = 32, 28, "#d8d1c1"


def hint(page: Page, sample: str) -> Image.Image:
    page.goto("/")
    page.click(f'[data-sample="{sample}"]')
    page.wait_for_selector("#photo .arrow")  # gives up on a doubtful reading, which has none
    return _picture(page)


def solution(page: Page) -> Image.Image:
    page.goto("/?position=lamp")
    page.click("#shortest-solution")
    page.locator("#moves button").nth(5).click()
    return _picture(page)


def all_jumps(page: Page) -> Image.Image:
    page.goto("/?position=pyramid&moves=54-56-36,34-54-52,36-34-32")
    page.click("#help-choice summary")
    page.get_by_role("radio", name="All jumps").check()
    page.wait_for_selector("#diagram .arrow-good")
    return _picture(page)


def _picture(page: Page) -> Image.Image:
    page.wait_for_load_state("networkidle")
    page.evaluate("scrollTo(0, 0), document.activeElement.blur()")
    page.wait_for_timeout(500)  # for the photo to be decoded
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = screens[0].size
    size = (len(screens) * (width + _MARGIN) + _MARGIN, height + 2 * _MARGIN)
    sheet, shape = Image.new("RGB", size, _BACKDROP), Image.new("L", (width, height))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, width, height), _CORNER, fill=255)
    for index, screen in enumerate(screens):
        sheet.paste(screen, (_MARGIN + index * (width + _MARGIN), _MARGIN), shape)
    return sheet


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        server.wait_for_table()
        with phone(server, device_scale_factor=1.5, reduced_motion="reduce") as page:
            screens = [hint(page, "screws")]
            page.emulate_media(color_scheme="dark")
            screens.append(solution(page))
            page.emulate_media(color_scheme="light")
            screens.append(all_jumps(page))
        side_by_side(screens).save(FOLDER / "page-phones.jpg", quality=85)
        with phone(server, viewport={"width": 1280, "height": 640}, is_mobile=False) as page:
            hint(page, "coins").save(FOLDER / "page-laptop.jpg", quality=85)


if __name__ == "__main__":
    main()
