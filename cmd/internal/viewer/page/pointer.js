// The mouse, pens and fingers on the canvas: click, drag to draw or pan, and wheel or pinch to zoom.

/** @import {Board} from "./board.js" */
/** @import {Cell, Command} from "./server.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * Returns the cells on the way from one to another, both included.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
function line([row, column], [lastRow, lastColumn]) {
  const steps = Math.max(Math.abs(lastRow - row), Math.abs(lastColumn - column), 1);
  return Array.from({ length: steps + 1 }, (_, i) => [
    row + Math.round(((lastRow - row) * i) / steps),
    column + Math.round(((lastColumn - column) * i) / steps),
  ]);
}

export class Pointer {
  /** Whether a plain drag draws, where the cells are large enough to. */
  draws = false;

  /** The pointers that are down. @type {Map<number, Point>} */
  #down = new Map();
  /** @type {"click" | "draw" | "pan"} */
  #gesture = "click";
  #panOnly = false;
  #ink = true;
  #pressedAt = 0;

  /**
   * @param {Board} board
   * @param {{tell: (command: Command) => void, complain: (text: string) => void, point: (cell?: Cell) => void}} actions
   */
  constructor(board, { tell, complain, point }) {
    this.complain = complain;
    this.board = board;
    this.tell = tell;
    const { canvas, camera } = board;
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => this.#down.delete(event.pointerId));
    canvas.addEventListener("pointerleave", () => point());
    canvas.addEventListener("pointermove", (event) => {
      this.#move(event);
      point(this.#cellAt(this.#pointOf(event)));
      canvas.style.cursor = this.#drawing() ? "crosshair" : board.state?.mode === "lab" && board.state.clickable ? "pointer" : "grab";
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
      const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      const { x, y } = this.#pointOf(event);
      camera.magnify(2 ** Math.min(Math.max(-turn / 250, -1), 1), x, y);
      board.refresh();
    }, { passive: false });
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const { left, top, width, height } = this.board.canvas.getBoundingClientRect();
    const { camera } = this.board;
    return { x: ((event.clientX - left) * camera.width) / width, y: ((event.clientY - top) * camera.height) / height };
  }

  /** @param {Point} point */
  #cellAt({ x, y }) {
    return this.board.camera.cellAt(x, y);
  }

  #drawing() {
    return this.draws && this.board.state?.mode === "view" && this.board.camera.scale >= 1;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.board.canvas.setPointerCapture(event.pointerId);
    this.board.cursor = undefined;
    this.#down.set(event.pointerId, this.#pointOf(event));
    this.#pressedAt = event.timeStamp;
    this.#panOnly = event.button !== 0 || event.shiftKey;
    this.#gesture = this.#down.size > 1 ? "pan" : "click";
    this.#ink = !this.board.showsAlive(this.#cellAt(this.#pointOf(event)));
    this.board.refresh();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [from, to] = [this.#down.get(event.pointerId), this.#pointOf(event)];
    if (!from) return;
    if (this.#gesture === "click") {
      // The second finger of a pinch lands a moment after the first.
      const early = event.pointerType === "touch" && event.timeStamp - this.#pressedAt < 150;
      if (early || Math.hypot(to.x - from.x, to.y - from.y) < 6 * devicePixelRatio) return;
      this.#gesture = this.#drawing() && !this.#panOnly ? "draw" : "pan";
    }
    const { board } = this;
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    this.#down.set(event.pointerId, to);
    if (this.#gesture === "draw") {
      this.tell({ do: "draw", alive: this.#ink, cells: line(this.#cellAt(from), this.#cellAt(to)).filter((cell) => board.has(cell)) });
    } else if (other) {
      const span = (/** @type {Point} */ point) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
      board.camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      board.camera.magnify(span(to) / span(from), (to.x + other.x) / 2, (to.y + other.y) / 2);
    } else {
      board.camera.pan(to.x - from.x, to.y - from.y);
    }
    board.refresh();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const point = this.#down.get(event.pointerId);
    this.#down.delete(event.pointerId);
    const { state, camera } = this.board;
    if (!point || !state || this.#gesture !== "click" || this.#panOnly) return;
    const { x, y, side } = camera.startButton(state);
    if (state.startButton && Math.min(point.x - x, point.y - y) >= 0 && Math.max(point.x - x, point.y - y) < side) {
      this.click([state.rows - 1, 0]);
    } else if (state.mode !== "view" || this.#drawing()) {
      this.click(this.#cellAt(point));
    } else if (this.draws) {
      this.complain("Zoom in to edit cells.");
    }
  }

  /**
   * Reports a click on a cell. Only the lab's last may be beside the grid.
   * @param {Cell} cell
   */
  click(cell) {
    const { board } = this;
    if (board.awaitsAnyClick || (board.state?.clickable && board.has(cell))) {
      this.tell({ do: "click", cells: [cell] });
    }
  }
}
