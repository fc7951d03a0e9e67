// Selecting with a mouse, a pen or a finger.

/** @import { Selection } from "./selection.js" */

/** A drag takes a cell only this near its middle, so that it can pass diagonally. */
const REACH = 0.46;
const SAMPLE_PIXELS = 8;

/**
 * @param {HTMLElement} grid
 * @param {number} x
 * @param {number} y
 */
function cellNear(grid, x, y) {
  const node = document.elementFromPoint(x, y);
  if (!(node instanceof HTMLElement) || !grid.contains(node)) return undefined;
  const { left, top, width, height } = node.getBoundingClientRect();
  const distance = Math.hypot(x - left - width / 2, y - top - height / 2);
  return distance < REACH * width ? node.dataset.cell : undefined;
}

/**
 * @param {HTMLElement} grid
 * @param {Selection} selection
 */
export function followPointer(grid, selection) {
  /** @type {{x: number, y: number, cell: string, removes: boolean} | undefined} */
  let drag;

  // The selection gives the focus, and the browser's own would undo a click that deselects.
  grid.addEventListener("mousedown", (event) => event.preventDefault());

  grid.addEventListener("pointerdown", (event) => {
    const cell = event.target instanceof HTMLElement && event.target.dataset.cell;
    if (!cell || event.button !== 0 || !event.isPrimary) return;
    const keepsOthers = selection.isSticky || event.shiftKey || event.ctrlKey || event.metaKey;
    const removes = keepsOthers && selection.cells.includes(cell);
    drag = { x: event.clientX, y: event.clientY, cell, removes };
    grid.setPointerCapture(event.pointerId);
    if (removes) selection.remove(cell);
    else if (keepsOthers) selection.add(cell);
    else selection.only(cell);
  });

  grid.addEventListener("pointermove", ({ clientX, clientY, isPrimary }) => {
    if (!drag || !isPrimary) return;
    // A quick drag reports few places, and must not skip the cells between them.
    const [right, down] = [clientX - drag.x, clientY - drag.y];
    const samples = Math.ceil(Math.hypot(right, down) / SAMPLE_PIXELS);
    for (let n = 1; n <= samples; n++) {
      const cell = cellNear(grid, drag.x + (right * n) / samples, drag.y + (down * n) / samples);
      if (!cell || cell === drag.cell) continue;
      drag.cell = cell;
      if (drag.removes) selection.remove(cell);
      else selection.add(cell);
    }
    [drag.x, drag.y] = [clientX, clientY];
  });

  grid.addEventListener("lostpointercapture", () => (drag = undefined));
}
