"""What only the site must do: arrive, keep things, work offline, and update."""

import io
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from PIL.Image import Transpose
from playwright.sync_api import expect

from samples import SAMPLES
from tests.rigs.serving import phone_sized
from tests.rigs.site import call, wait_for_table
from tests.webui.browsing import check_state
from tools.site.build import sealed
from tools.site.page_files import page_files
from tools.site.python_code import write_files
from vision.board.reader import read_photo
from vision.image.decode import decode_photo

NO_ROOM_IN_THE_DATABASE = """
const { put } = IDBObjectStore.prototype;
IDBObjectStore.prototype.put = function (value, key) {
  const full = value instanceof Uint8Array && new TextDecoder().decode(value).includes("Too much");
  if (full) throw new DOMException("", "QuotaExceededError");
  return put.call(this, value, key);
};
"""


def release_of(site):
    return json.loads((site.folder / "browser" / "release.json").read_text("utf-8"))


def pieces_of(site, stage):
    return [piece["url"] for part in release_of(site)[stage].values() for piece in part]


def wait_until_ready(page):
    page.wait_for_selector("[data-stage=ready], #progress .notice", state="attached")


def names(page):
    return {player["name"] for player in call(page, "GET", "api/players")[1]["players"]}


@pytest.fixture
def own_site(site, tmp_path):
    """One whose page the test may change. Ask for it before `page`."""

    def copy(source, target):
        (os.link if Path(source).stat().st_size > 400_000 else shutil.copy)(source, target)

    site.folder = shutil.copytree(site.folder, tmp_path / "site", copy_function=copy)
    return site


def test_a_first_visit_on_a_bad_line_then_a_later_one_on_none(site, open_page):
    play, reader = pieces_of(site, "play"), pieces_of(site, "reader")
    site.breaks = lambda name: name == play[-1] or name in reader
    page = open_page(first_visit=True, locale="ru")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto("./")
    expect(page.locator("#progress")).to_contain_text("Нет связи")
    expect(page.locator("main a, main button").first).to_be_visible()
    assert 0 < page.locator("#progress progress").evaluate("(bar) => bar.position") < 1

    page.reload()
    site.breaks = lambda name: name in reader
    status, game = call(page, "POST", "api/games", {"position": "classic", "moves": "46-44"})
    assert status == 201 and not set(reader) & set(site.sent)
    site.breaks = lambda name: False
    wait_until_ready(page)
    assert len([name for name in site.sent if name in play]) <= len(play) + 3  # in flight at reload
    assert all(url.removeprefix("blob:").startswith(site.address[:-10]) for url in asked)

    page.evaluate("navigator.serviceWorker.ready")
    wait_for_table(page)
    site.shutdown()
    site.server_close()
    later = page.context.new_page()
    page.close()
    later.goto(f"./#/games/{game['id']}")
    expect(later.locator(".cell.occupied")).to_have_count(31)
    reading = call(later, "POST", "api/read", photo=SAMPLES[0].path.read_bytes())[1]
    assert tuple(reading["rows"]) == SAMPLES[0].rows
    [app] = [worker for worker in later.workers if "app-worker" in worker.url]
    assert app.evaluate("import('./networks.js').then(({ THREADS }) => THREADS)") == min(
        app.evaluate("navigator.hardwareConcurrency"), 4
    )


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, Transpose.FLIP_LEFT_RIGHT), (3, Transpose.ROTATE_180), (6, Transpose.ROTATE_90)],
)
def test_a_large_photo_is_read_and_kept_upright_however_the_phone_was_held(
    page, orientation, stored
):
    upright = Image.open(io.BytesIO(phone_sized(SAMPLES[0].path))).resize((4096, 3072))
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = orientation, "Secret"
    upright.transpose(stored).save(file, "JPEG", exif=exif)
    native = read_photo(decode_photo(file.getvalue()))

    page.goto("./")
    reading = call(page, "POST", "api/read", photo=file.getvalue())[1]
    assert tuple(reading["rows"]) == SAMPLES[0].rows
    np.testing.assert_allclose(reading["centres"], native.grid.centres, atol=20)
    scan = call(page, "POST", "api/games", photo=file.getvalue())[1]["scan"]
    kept = call(page, "GET", f"api/photos/{scan['photo']['id']}")[1]
    again = read_photo(decode_photo(kept))
    assert b"Secret" not in kept and again.position == native.position
    np.testing.assert_allclose(scan["centres"], again.grid.centres, atol=8)


def test_two_tabs_and_a_full_disk_lose_nothing_that_was_acknowledged(own_site, page):
    script = own_site.folder / "browser" / "js" / "saved-folder.js"
    script.write_text(script.read_text("utf-8") + NO_ROOM_IN_THE_DATABASE, "utf-8")
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto("./")
    for tab in tabs:
        wait_until_ready(tab)
    adding = """(names) => { globalThis.added = Promise.all(names.map(async (name) =>
      (await pegsightTransport("api/players", {method: "POST", body: `{"name": "${name}"}`})).ok));
    }"""
    for tab, initial in zip(tabs, "AB", strict=True):
        tab.evaluate(adding, [f"{initial}{number}" for number in range(4)])
    assert [tab.evaluate("added") for tab in tabs] == [[True] * 4] * 2
    everyone = names(page)
    assert everyone >= {f"{initial}{number}" for initial in "AB" for number in range(4)}

    status, refusal = call(page, "POST", "api/players", {"name": "Too much"})
    assert (status, refusal["error"]["code"], names(page)) == (507, "disk_full", everyone)
    chosen = call(page, "POST", "api/players", {"name": "Last"})[1]
    assert names(tabs[1]) == everyone | {"Last"}
    for number in range(30):
        call(page, "PATCH", "api/settings", {"settings": {"speech": bool(number % 2)}})
    page.reload()
    assert call(page, "GET", "api/players")[1] == chosen
    expect(page.get_by_text("This browser may clear your games")).to_be_visible()
    check_state(page, "site-backup-offer", only_on_the_site=True)
    page.get_by_role("link", name="Save a backup").click()
    expect(page.get_by_role("button", name="Save a backup")).to_be_visible()
    expect(page.get_by_text("This browser may clear your games")).to_have_count(0)


def test_an_update_waits_for_the_next_start_and_comes_whole(own_site, page):
    def versions(tab):
        """As the document has it, and a script that is fetched only now."""
        script = tab.evaluate("fetch('static/js/main.js').then((answer) => answer.text())")
        return {tab.locator("head").inner_html().count("newer"), script.count("newer")}

    def update():
        return page.evaluate("""async () => {
          const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
          const worker = installing ?? waiting;
          while (worker.state === "installing") await new Promise((f) => worker.onstatechange = f);
          return worker.state;
        }""")

    page.goto("./")
    call(page, "POST", "api/players", {"name": "Anna"})
    page.wait_for_function("() => navigator.serviceWorker.controller")
    files, release = page_files(), release_of(own_site)
    files["index.html"] = files["index.html"].replace(b"</head>", b"<!-- newer --></head>")
    files["static/js/main.js"] += b"// newer"
    write_files(own_site.folder, sealed(files, release))

    own_site.breaks = lambda name: name == "static/js/main.js"
    assert update() == "redundant"
    own_site.breaks = lambda name: False
    assert update() == "installed" and versions(page) == {0}
    second = page.context.new_page()
    second.goto("./")
    wait_until_ready(second)
    assert versions(page) == versions(second) == {0}
    second.close()

    page.reload()
    page.wait_for_function("() => document.head.innerHTML.includes('newer')")
    assert versions(page) == {1} and "Anna" in names(page)
    assert len(page.evaluate("caches.keys()")) == 4  # the page, parts, snapshot and tables


@pytest.mark.parametrize(
    ("script", "flaw"),
    [
        ("page.js", "delete globalThis.WebAssembly;"),
        ("python.js", "WebAssembly.validate = () => false;"),
        ("status.js", "syntax of the future"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(own_site, open_page, script, flaw):
    path = own_site.folder / "browser" / "js" / script
    path.write_text(flaw + path.read_text("utf-8"), "utf-8")
    with open_page(first_visit=True).context.new_page() as page:  # whose errors are no fault
        page.goto("./")
        expect(page.get_by_text("browser is too old")).to_be_visible()


def test_it_can_be_installed(open_page):
    page = open_page(first_visit=True)
    page.goto("./#/puzzles")
    tools = page.context.new_cdp_session(page)
    errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert tools.send("Page.getAppManifest")["manifest"]["startUrl"] == page.url.partition("#")[0]
