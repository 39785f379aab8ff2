"""The system's Chromium as a small phone, for benchmarks and tests to drive."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tests.rigs.serving import Server

PHONE: dict[str, Any] = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
}


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def phone(server: Server, **options: Any) -> Iterator[Page]:
    """A page whose addresses are relative to the server. `options` are Playwright's."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=["--no-proxy-server"]
        )
        yield browser.new_page(base_url=f"http://127.0.0.1:{server.port}", **PHONE | options)
