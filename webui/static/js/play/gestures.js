// A finger drawn across the board: dragging a piece to where it lands, or else a swipe.

const DRAG_PIXELS = 12;
const SWIPE_PIXELS = 48;

const cellIn = (element) => element?.closest(".cell, .reach[data-cell]")?.dataset.cell;

/**
 * A stroke from a cell that `canDrag(cell)` calls `onLift(cell)`, and then `onDrop(from, to)`.
 * Any other calls `onSwipe(1)` if it goes left, as when turning a page, and `onSwipe(-1)` if right.
 */
export function watchStrokes(element, { canDrag, onLift, onDrop, onSwipe }) {
  let stroke = null;

  function putDown() {
    stroke?.piece?.removeAttribute("transform");
    stroke = null;
  }

  element.addEventListener("pointerdown", (start) => {
    putDown();
    const cell = cellIn(start.target);
    if (start.isPrimary && !start.button) stroke = { start, from: canDrag(cell) ? cell : null };
  });
  addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!stroke?.from) return;
    const [across, down] = [clientX - stroke.start.clientX, clientY - stroke.start.clientY];
    if (!stroke.lifted && Math.hypot(across, down) < DRAG_PIXELS) return;
    if (!stroke.lifted) onLift(stroke.from);
    stroke.lifted = true;
    stroke.piece ??= liftedPiece(stroke.start.target);
    const scale = stroke.piece?.parentNode.getScreenCTM().a;
    stroke.piece?.setAttribute("transform", `translate(${across / scale} ${down / scale})`);
  });
  addEventListener("pointerup", ({ clientX, clientY, pointerType }) => {
    if (!stroke) return;
    const { start, from, lifted } = stroke;
    putDown();
    const to = cellIn(document.elementFromPoint(clientX, clientY));
    if (lifted && to && to !== from) onDrop(from, to);
    const [across, down] = [start.clientX - clientX, start.clientY - clientY];
    const isSwipe = Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down));
    if (isSwipe && !from && pointerType !== "mouse") onSwipe(Math.sign(across));
  });
  addEventListener("pointercancel", putDown);
  // Or the page would scroll instead.
  const hold = (event) => stroke?.from && event.cancelable && event.preventDefault();
  element.addEventListener("touchmove", hold, { passive: false });
}

/** A drawn piece follows the finger, above all the others. A photographed one cannot. */
function liftedPiece(target) {
  const cell = target.closest(".cell");
  const hand = cell?.ownerSVGElement.querySelector(".in-hand");
  hand?.setAttribute("transform", cell.getAttribute("transform"));
  return hand?.firstChild;
}
