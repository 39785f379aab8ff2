"""How long the player waits for a hint and for a step, and what the page weighs.

python -m benchmarks.page
"""

import statistics
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, Response

from samples import SAMPLES
from tests.rigs.phone import phone
from tests.rigs.serving import Server, phone_sized

# Resolves to the milliseconds from the next event of that type to the drawing of a new arrow.
_STOPWATCH = """(type) => {
  window.stopwatch = new Promise((resolve) => addEventListener(type, () => {
    const start = performance.now();
    new MutationObserver(() => {
      if (document.querySelector("#diagram .arrow")) resolve(performance.now() - start);
    }).observe(document.getElementById("diagram"), { childList: true, subtree: true });
  }, { capture: true, once: true }));
}"""


def upload_to_verdict(server: Server, photo: bytes) -> float | None:
    """Milliseconds until the verdict, with the jump if there is a win. None for a refusal."""
    start = time.perf_counter()
    status, game = server.upload("/api/games", photo)
    if status != 201:
        return None
    while True:
        status, advice = server.call("GET", f"/api/games/{game['id']}/advice")
        if status != 202 or advice["winnable"] is not None:
            return 1000 * (time.perf_counter() - start)
        time.sleep(0.02)


def file_to_arrow(page: Page, photo: bytes) -> Any:
    page.goto("/")
    page.evaluate(_STOPWATCH, "change")
    page.locator("input[capture]").set_input_files(
        {"name": "board.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    page.wait_for_selector("#photo .arrow")  # gives up on a doubtful reading, which has none
    return page.evaluate("stopwatch")


def steps(page: Page) -> Iterable[float]:
    page.goto("/?position=classic")
    page.click("#more")
    page.click("#any-solution")
    for _ in range(10):
        page.wait_for_selector("#diagram .arrow")
        page.evaluate(_STOPWATCH, "click")
        page.click("#forward")
        yield page.evaluate("stopwatch")


def kilobytes(page: Page) -> float:
    """All that the start page fetches, as it travels, but for the samples' pictures."""
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    page.goto("/", wait_until="networkidle")
    headers = {response.url: response.headers for response in responses}.values()
    return sum(int(h["content-length"]) for h in headers if h["content-type"] != "image/jpeg") / 1e3


def report(label: str, times: Iterable[float | None]) -> None:
    known = [each for each in times if each is not None]
    median = statistics.median(known)
    print(f"{label}: median {median:.0f} ms, worst {max(known):.0f} ms, of {len(known)}")


def main() -> None:
    photos = {sample.name: phone_sized(sample.path) for sample in SAMPLES}
    photo = photos["screws"]
    print(f"Each sample enlarged to 12 MP, about {len(photo) / 1e6:.1f} MB")
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        server.wait_for_table()
        report("The server's first photo", [upload_to_verdict(server, photo)])
        times = {name: upload_to_verdict(server, each) for name, each in photos.items()}
        report("From upload to verdict and jump", times.values())
        print("  ", {name: each and round(each) for name, each in times.items()})
        with phone(server) as page:
            print(f"The page weighs {kilobytes(page):.0f} kB")
            arrows = [file_to_arrow(page, photo) for _ in range(5)]
            report("In the page, from file to arrow", arrows)
            report("In the page, from tap to next step", steps(page))


if __name__ == "__main__":
    main()
