"""How long a player waits, on the site and on the server, and with the CPU slowed four times.

python -m benchmarks.hosts [SLOWDOWN...]    (Linux only)

Chromium's own throttling leaves workers at full speed. So the browser's processes, and the
server's, are stopped for three quarters of every 20 ms. They keep all their cores. A loop timed
in the app's worker shows how much that slows it. Memory is what the tab's process has to itself,
as in Chromium's task manager.
"""

import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Page, Playwright, sync_playwright

from engine.solitaire.rules.moves import play
from samples import FOLDER as SAMPLE_FOLDER
from tests.rigs.page_camera import PageCamera
from tests.rigs.phone import PHONE, find_chromium
from tests.rigs.serving import Server, phone_sized
from tests.rigs.site import call, classic_table, has_table, wait_for_table
from tools.site.build import build_site
from tools.site.serving import serving_site
from training.videos import Table
from vision.image.arrays import Image

OPENING = "46-44, 25-45, 44-46, 47-45, 55-35"
FRENCH_START = ".oo/ooooo/ooooooo/ooooooo/ooooooo/ooooo/ooo"
PHOTOS = 6
_PERIOD_SECONDS = 0.02
_TABLE_SEED = 0
_WHEN = """([selector, text]) => new Promise((resolve, reject) => {
  setTimeout(() => reject(`No ${selector} ${text} in: ${document.body.innerText}`), 120_000);
  const look = () => {
    if (document.querySelector(selector)?.textContent.includes(text)) resolve(performance.now());
  };
  const everything = { attributes: true, childList: true, subtree: true, characterData: true };
  new MutationObserver(look).observe(document, everything);
  look();
})"""
_LOOP = """() => {
  const start = performance.now();
  for (let turn = 0; turn < 1e7; turn++) globalThis.sum = Math.sin(turn) > 0;
  return (performance.now() - start) / 1000;
}"""


class Slower(threading.Thread):
    """Slows the browsers and servers that this process has started, and notes the page's memory."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.slowdown, self.peak_megabytes = 1.0, 0.0
        self._pages: list[psutil.Process] = []
        self._slowed: list[psutil.Process] = []
        self._closed = False
        self.start()

    def look_round(self) -> None:
        lines = {}
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                lines[child] = " ".join(child.cmdline())
        self._pages = [child for child, line in lines.items() if "--type=renderer" in line]
        self._slowed = [child for child, line in lines.items() if "run-driver" not in line]

    def run(self) -> None:
        weighed = 0.0
        while not self._closed:
            time.sleep(_PERIOD_SECONDS / self.slowdown)
            slowed, pause = self._slowed, _PERIOD_SECONDS * (1 - 1 / self.slowdown)
            for step in ("suspend", "resume") if pause else ():
                for process in slowed:
                    with suppress(psutil.Error):
                        getattr(process, step)()
                time.sleep(pause * (step == "suspend"))
            if not pause and time.monotonic() > weighed + 0.1:
                with suppress(psutil.Error):
                    held = [page.memory_info() for page in self._pages]
                    sizes = [(each.rss - each.shared) / 1e6 for each in held]
                    self.peak_megabytes = max(self.peak_megabytes, *sizes, 0)
                weighed = time.monotonic()

    @contextmanager
    def at(self, slowdown: float) -> Iterator[None]:
        before, self.slowdown = self.slowdown, slowdown
        try:
            yield
        finally:
            self.slowdown = before

    def report_memory(self, when: str) -> None:
        if self.slowdown == 1:
            print(f"  Site, the tab's memory {when}: {self.peak_megabytes:.0f} MB at most")
        self.peak_megabytes = 0

    def close(self) -> None:
        self._closed = True
        self.join()


@contextmanager
def opened(
    playwright: Playwright, profile: Path, address: str, slower: Slower, *, offline: bool = False
) -> Iterator[Page]:
    """A browser that has just been started, with its storage on the disk."""
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=find_chromium(), base_url=address, offline=offline, **PHONE
    ) as context:
        context.set_default_timeout(300_000)
        page = context.pages[0]
        page.on("framenavigated", lambda _: slower.look_round())
        yield page


def seconds_until(page: Page, selector: str, text: str = "", since: str = "0") -> float:
    """On the page's clock, from its start or from one of its variables."""
    return float(page.evaluate(_WHEN, [selector, text]) - page.evaluate(since)) / 1000


def first_hint(page: Page) -> float:
    """Two moves into the classic game."""
    game = call(page, "POST", "api/games", {"position": "classic", "moves": OPENING[:12]})[1]
    page.evaluate("addEventListener('click', () => { asked = performance.now() }, true)")
    page.evaluate("(id) => { location.hash = `#/games/${id}` }", game["id"])
    page.get_by_role("button", name="More").click()
    page.get_by_role("radio", name="Show the jump").click()
    seconds = seconds_until(page, ".stage .arrow", since="asked")
    page.keyboard.press("Escape")
    return seconds


def photo_to_arrow(page: Page) -> list[float]:
    times = []
    page.evaluate("addEventListener('change', () => { chosen = performance.now() }, true)")
    for _ in range(PHOTOS):
        page.evaluate("location.hash = '#/'")
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose a photo").click()
        chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo()})
        times.append(seconds_until(page, ".photo .arrow", since="chosen"))
    return times


def moves_seen(page: Page) -> list[float]:
    start, *visits = film()
    camera = PageCamera(page, start[0])
    page.evaluate("location.hash = '#/games/hands-free'")
    page.get_by_role("button", name="Use this device’s camera").click()
    seconds_until(page, ".seen-piece")
    delays = []
    for played, pictures in enumerate(visits, 1):
        page.wait_for_timeout(700)
        camera.show(pictures)
        delays.append(seconds_until(page, ".titles p", f"{32 - played} p", since="lastShown"))
    return delays


@cache
def photo() -> bytes:
    return phone_sized(SAMPLE_FOLDER / "screws.jpg")


@cache
def film() -> list[list[Image]]:
    """The start; then for each move, a hand over the board and the board after it."""
    table = Table(_TABLE_SEED, (960, 540))
    hand, position = table.hand(), table.start
    visits = [[table.picture(position.pieces)]]
    for move in OPENING.split(", "):
        before, position = visits[-1][-1], play(position, move).position
        reaching = [hand.over(before, np.array([480.0, y])) for y in (420, 300, 240, 330)]
        visits.append([*reaching, table.picture(position.pieces)])
    return visits


def report(label: str, *seconds: float) -> float:
    median = statistics.median(seconds)
    spread = f" (median of {len(seconds)}; worst {max(seconds):.2f})" * (len(seconds) > 1)
    print(f"  {label}: {median:.2f} s{spread}", flush=True)
    return median


def photos_on(page: Page, host: str) -> float:
    first, *later = photo_to_arrow(page)
    report(f"{host}, the first 12 MP photo to its arrow", first)
    return report(f"{host}, a later photo to its arrow", *later)


def solve(page: Page, position: str, goal: str) -> None:
    assert call(page, "POST", "api/solve", {"position": position, "goal": goal})[1]["winnable"]


def first_visit(page: Page, slower: Slower) -> float:
    """Gives the seconds from a photo to its arrow."""
    page.goto("./", wait_until="commit")
    report("Site, the home screen on a first visit", seconds_until(page, "main .tile"))
    report("Site, until Python answers", seconds_until(page, "main .thumbnail"))
    seconds, slowdown = first_hint(page), slower.slowdown
    report(f"Site, a hint {'after' if has_table(page) else 'while'} the table is built", seconds)
    with slower.at(1):
        wait_for_table(page)
        if slowdown == 1:
            report("Site, until the table is there", seconds_until(page, "main"))
        page.wait_for_selector("#progress[data-stage=ready]", state="attached")
        [worker] = [each for each in page.workers if "app-worker" in each.url]
        unslowed = min(worker.evaluate(_LOOP) for _ in range(2))
    print(
        f"  Site, a loop in its worker takes {worker.evaluate(_LOOP) / unslowed:.1f} times as long"
    )
    slower.report_memory("while the table is built")
    seconds = photos_on(page, "Site, first visit")
    report("Site, a move seen after the hand leaves", *moves_seen(page))
    slower.report_memory("with photos and hands-free")
    return seconds


def later_visit(page: Page, slower: Slower) -> float:
    """Gives the seconds from a photo to its arrow. The networks now have several threads."""
    page.goto("./#/games/new?puzzle=classic", wait_until="commit")
    report("Site, offline, until a piece can be moved", seconds_until(page, ".cell.occupied"))
    seconds = photos_on(page, "Site, later visit")
    slower.report_memory("with photos, on a later visit")
    if slower.slowdown == 1:
        solve(page, FRENCH_START, "anywhere")
        slower.report_memory("with a search after them")
        solve(page, "classic", "41")
        slower.report_memory("with a new table after them")
    return seconds


def measure(playwright: Playwright, folder: Path, slower: Slower, server: Server) -> None:
    profile = Path(tempfile.mkdtemp(dir=folder))
    with (
        serving_site(folder / "site") as site,
        opened(playwright, profile, site.address, slower) as page,
    ):
        first = first_visit(page, slower)
    with opened(playwright, profile, site.address, slower, offline=True) as page:
        later = later_visit(page, slower)
    with opened(playwright, profile, f"http://127.0.0.1:{server.port}/", slower) as page:
        page.goto("./")
        on_server = photos_on(page, "Server")
    ratios = f"{first / on_server:.1f} times on a first visit, {later / on_server:.1f} later"
    print(f"  Photo to arrow, site to server: {ratios}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        sizes = build_site(Path(name, "site"))
        print(f"Downloaded before the first move: {sizes.before_play / 1e6:.1f} MB")
        print(f"Downloaded in all: {sizes.in_all / 1e6:.1f} MB")
        film(), photo()
        (tables := Path(name, "home", "cache", "tables")).mkdir(parents=True)
        shutil.copy(classic_table(), tables)
        with Server(Path(name, "home")) as server, closing(Slower()) as slower:
            server.wait_for_table()
            for slowdown in map(float, sys.argv[1:] or (1, 4)):
                print(f"CPU slowed {slowdown:g} times", flush=True)
                with slower.at(slowdown):
                    measure(playwright, Path(name), slower, server)


if __name__ == "__main__":
    main()
