"""A camera for a page that shows what it is told to, so that the page's own clock can time it."""

import base64
from collections.abc import Sequence

from playwright.sync_api import Page

from vision.image.arrays import Image
from vision.image.encode import encode_jpeg

_INSTALL = """() => {
  const canvas = document.createElement("canvas");
  let picture;
  const draw = () => picture && canvas.getContext("2d").drawImage(picture, 0, 0);
  setInterval(draw, 1000 / 15);
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
  globalThis.showToCamera = async (files) => {
    const blobs = files.map((text) => new Blob([Uint8Array.fromBase64(text)]));
    for (const next of await Promise.all(blobs.map((blob) => createImageBitmap(blob)))) {
      await new Promise((resolve) => setTimeout(resolve, 200));
      if (!picture) Object.assign(canvas, { width: next.width, height: next.height });
      picture?.close();
      picture = next;
      draw();
    }
    globalThis.lastShown = performance.now();
  };
}"""


class PageCamera:
    def __init__(self, page: Page, picture: Image) -> None:
        self._page = page
        page.evaluate(_INSTALL)
        self.show([picture])

    def show(self, pictures: Sequence[Image]) -> None:
        """Five a second. The last stays, and the page's `lastShown` says when it came."""
        files = [base64.b64encode(encode_jpeg(each)).decode() for each in pictures]
        self._page.evaluate("(files) => showToCamera(files)", files)
