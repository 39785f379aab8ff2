// The photo, cropped to the board, with the reading and the advice drawn in its perspective.

import { svg, whenChanged } from "../dom.js";
import { drawMarks, ring, targets } from "../marks.js";
import { throughCentres } from "../perspective.js";
import { msg } from "../words.js";

const CROP_MARGIN = 0.8; // in cells
const HEADROOM = 0.06; // of the width, for tall pieces in the far row

export class PhotoView {
  #container;
  #onTap;
  #image = svg("image");
  #targets = svg("g");
  #drawing = svg("g");
  #root = svg(
    "svg",
    { role: "img", "aria-label": msg("Your photo, with the reading drawn on it") },
    this.#image,
    this.#targets,
    this.#drawing,
  );

  constructor(container, onTap) {
    this.#container = container;
    this.#onTap = onTap;
    container.append(this.#root);
  }

  /** A game with no photo of its own may have one `toCopy` by hand. */
  show(scan, scene, toCopy) {
    this.#container.hidden = !(scan?.photo ?? toCopy);
    this.#container.classList.toggle("to-copy", !scan?.photo);
    if (!scan?.photo) return toCopy && this.#showBare(toCopy);
    const { board, pieces } = scene;
    const project = throughCentres(board, scan);
    const asSeen = [...pieces].sort().join() === [...scan.pieces].sort().join();
    this.#container.classList.toggle("outdated", !asSeen);
    placePhoto(this.#image, scan.photo);
    this.#root.setAttribute("viewBox", crop(board, project));
    // They must outlast a redraw, or a finger that is on one would lose its hold.
    whenChanged(this.#targets, [board, scan.centres], () => targets(board, project, this.#onTap));
    this.#drawing.replaceChildren(
      svg(
        "g",
        { class: "overlay" },
        board.cells.flatMap((cell) =>
          pieces.includes(cell.name)
            ? [ring(cell, 0.36, project, "shade"), ring(cell, 0.36, project, "seen-piece")]
            : ring(cell, 0.08, project, "seen-empty"),
        ),
        drawMarks(scene, project),
      ),
    );
  }

  #showBare(photo) {
    this.#container.classList.remove("outdated");
    placePhoto(this.#image, photo);
    this.#root.setAttribute("viewBox", `0 0 ${photo.size.join(" ")}`);
    whenChanged(this.#targets, null, () => []);
    this.#drawing.replaceChildren();
  }
}

/** Pixel centres have whole coordinates, so the picture starts half a pixel earlier. */
export function placePhoto(image, { url, size: [width, height] }) {
  if (image.getAttribute("href") === url) return;
  for (const [name, value] of Object.entries({ href: url, x: -0.5, y: -0.5, width, height })) {
    image.setAttribute(name, value);
  }
}

function crop({ cells }, project) {
  const steps = [-CROP_MARGIN, CROP_MARGIN];
  const points = cells.flatMap(({ x, y }) =>
    steps.flatMap((step) => [project(x + step, y), project(x, y + step)]),
  );
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const left = Math.min(...xs);
  const width = Math.max(...xs) - left;
  const top = Math.min(...ys) - HEADROOM * width;
  return [left, top, width, Math.max(...ys) - top].join(" ");
}
