"""A tour of the site in a browser other than Chromium, on a first visit and after a reload.

python -m benchmarks.other_browsers firefox --headless
python -m benchmarks.other_browsers xvfb-run /usr/lib/*/webkit2gtk-4.1/MiniBrowser
"""

import io
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import unquote

from PIL import ExifTags, Image

from samples import SAMPLES
from tests.rigs.serving import phone_sized
from tools.site.build import build_site, sealed
from tools.site.packages import ROOT
from tools.site.page_files import page_files
from tools.site.python_code import write_files
from tools.site.serving import SiteServer, serving_site

_PATIENCE_SECONDS = 90


def held_upright(path: Path) -> bytes:
    """As a phone saves it: on its side, with a note of that."""
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.open(io.BytesIO(phone_sized(path))).rotate(90, expand=True).save(file, "JPEG", exif=exif)
    return file.getvalue()


def build_with_tour(folder: Path) -> None:
    build_site(folder)
    page = page_files() | {"tour.js": (ROOT / "tests/rigs/unattended-tour.js").read_bytes()}
    script = b'<script type="module" src="tour.js"></script></head>'
    page["index.html"] = page["index.html"].replace(b"</head>", script)
    photos = {sample.path.name: sample.path.read_bytes() for sample in SAMPLES}
    photos["turned.jpg"] = held_upright(SAMPLES[0].path)
    rows = {sample.path.name: sample.rows for sample in SAMPLES} | {"turned.jpg": SAMPLES[0].rows}
    release = json.loads((folder / "browser/release.json").read_bytes())
    write_files(folder, sealed(page, release) | photos | {"rows.json": json.dumps(rows).encode()})


def relay(site: SiteServer) -> None:
    heard = time.monotonic()
    while time.monotonic() < heard + _PATIENCE_SECONDS:
        if not site.sent:
            time.sleep(0.1)
        elif line := unquote(site.sent.pop(0).partition("licences.txt?")[2]):
            if line == "End":
                return
            print(line, flush=True)
            heard = time.monotonic()
            if "FAILED" in line:
                break
    sys.exit("The tour went no further.")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        build_with_tour(folder := Path(home, "site"))
        with serving_site(folder) as site:
            command, quiet = [*sys.argv[1:], site.address], subprocess.DEVNULL
            browser = subprocess.Popen(
                command, env=os.environ | {"HOME": home}, stderr=quiet, start_new_session=True
            )
            try:
                relay(site)
            finally:
                os.killpg(browser.pid, signal.SIGTERM)


if __name__ == "__main__":
    main()
