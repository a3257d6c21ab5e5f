// The mouse, pens and fingers on the canvas: click, drag to draw, select, move or pan, and wheel or pinch to zoom.

import { once } from "./clicks.js";
import { element, sentence } from "./dom.js";
import { tell } from "./editing.js";
import { recalled, remember } from "./memory.js";
import { send } from "./server.js";
import { remark, showError, showPlace } from "./status.js";

/** @import {Board} from "./board.js" */
/** @import {Editing} from "./editing.js" */
/** @import {Cell} from "./server.js" */
/** @typedef {"draw" | "pan" | "select"} Tool */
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

/** How far a click may slip, in the page's pixels: where a drag is a tool, and where it can only pan. */
const slip = { view: 6, other: 24 };

export class Pointer {
  /** What a plain drag does. @type {Tool} */
  tool = "pan";

  /** The pointers that are down. @type {Map<number, Point>} */
  #down = new Map();
  /** @type {"click" | "carry" | Tool} */
  #gesture = "click";
  /** What was so when the last pointer went down. */
  #press = { cell: /** @type {Cell} */ ([0, 0]), time: 0, panOnly: false, ink: true, stroke: 0 };

  /**
   * @param {Board} board
   * @param {Editing} editing
   */
  constructor(board, editing) {
    this.board = board;
    this.editing = editing;
    const { canvas, camera, marks } = board;
    setInterval(() => this.#gesture === "draw" && send({ do: "stroke-goes-on" }).catch(showError), 1000);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => this.#begin(event));
    canvas.addEventListener("pointerup", (event) => this.#release(event));
    canvas.addEventListener("pointercancel", (event) => (this.#down.delete(event.pointerId), this.#endStroke()));
    canvas.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") marks.heldAt = undefined; // so that a clip is in sight while its buttons are used
      board.refresh();
      showPlace(board);
    });
    canvas.addEventListener("pointermove", (event) => {
      this.#move(event);
      const cell = this.#cellAt(this.#pointOf(event));
      if (event.pointerType !== "touch" || this.#gesture === "carry") marks.heldAt = cell;
      if (marks.landing) board.refresh();
      showPlace(board, cell);
      canvas.style.cursor = this.#shapeAt(cell);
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

  /** @param {Tool} tool */
  choose(tool) {
    this.tool = tool;
    for (const id of ["draw", "pan", "select"]) element(id).ariaPressed = String(id === tool);
    if (tool !== "select") this.editing.deselect();
    remember({ tool });
  }

  /**
   * Chooses the tool for a new universe, or the one from before a reload.
   * @param {boolean} first
   */
  enterScene(first) {
    if (this.board.state?.mode === "view") this.choose((first && recalled.tool) || (this.board.camera.editable ? "draw" : "pan"));
  }

  /**
   * Returns what a plain drag from a cell does.
   * @param {Cell} cell
   */
  #dragAt(cell) {
    const { marks, camera } = this.board;
    if (marks.landing || (this.tool === "select" && marks.selects(cell))) return "carry";
    return this.tool === "draw" && !camera.editable ? "pan" : this.tool;
  }

  /** @param {Cell} cell */
  #shapeAt(cell) {
    const { state } = this.board;
    return state?.mode === "lab" && state.clickable ? "pointer" : { carry: "move", draw: "crosshair", select: "cell", pan: "grab" }[this.#dragAt(cell)];
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const { board } = this;
    const point = this.#pointOf(event);
    const cell = this.#cellAt(point);
    board.canvas.setPointerCapture(event.pointerId);
    board.cursor = undefined;
    this.#endStroke();
    this.#down.set(event.pointerId, point);
    this.#gesture = this.#down.size > 1 ? "pan" : "click";
    this.#press = { cell, time: event.timeStamp, panOnly: event.button !== 0 || event.shiftKey, ink: !board.showsAlive(cell), stroke: Date.now() };
    board.refresh();
  }

  #beginDrag() {
    const { cell, panOnly } = this.#press;
    this.#gesture = panOnly ? "pan" : this.#dragAt(cell);
    if (this.#gesture === "carry" && !this.board.marks.landing) this.editing.lift(cell);
    // A drag that pans must go on panning, however far the user then zooms in.
    if (this.#gesture === "pan" && !panOnly && this.tool === "draw") this.choose("pan");
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { board } = this;
    const [from, to] = [this.#down.get(event.pointerId), this.#pointOf(event)];
    if (!from) return;
    if (this.#gesture === "click") {
      // The second finger of a pinch lands a moment after the first.
      const early = event.pointerType === "touch" && event.timeStamp - this.#press.time < 150;
      if (early || Math.hypot(to.x - from.x, to.y - from.y) < (board.state?.mode === "view" ? slip.view : slip.other) * devicePixelRatio) return;
      this.#beginDrag();
    }
    const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
    this.#down.set(event.pointerId, to);
    if (this.#gesture === "draw") {
      const { ink: alive, stroke } = this.#press;
      tell({ do: "draw", alive, stroke, cells: line(this.#cellAt(from), this.#cellAt(to)).filter((cell) => board.has(cell)) });
    } else if (this.#gesture === "select") {
      board.marks.select(this.#press.cell, this.#cellAt(to));
    } else if (other) {
      const span = (/** @type {Point} */ point) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
      board.camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      board.camera.magnify(span(to) / span(from), (to.x + other.x) / 2, (to.y + other.y) / 2);
    } else if (this.#gesture === "pan") {
      board.camera.pan(to.x - from.x, to.y - from.y);
    }
    board.refresh();
  }

  /** Lets play go on, which waits for as long as a stroke does. */
  #endStroke() {
    if (this.#gesture !== "draw") return;
    this.#gesture = "pan";
    send({ do: "stroke-ends" }).catch(showError);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const point = this.#down.get(event.pointerId);
    this.#down.delete(event.pointerId);
    this.#endStroke();
    const { state, camera, marks } = this.board;
    if (!point || !state || this.#press.panOnly || (this.#gesture !== "click" && this.#gesture !== "carry")) return;
    const cell = this.#cellAt(point);
    const { x, y, side } = camera.startButton(state);
    if (marks.landing) {
      marks.heldAt = cell;
      if (event.pointerType !== "touch") this.editing.place(); // a finger hides the spot, so it has a button
    } else if (state.startButton && Math.min(point.x - x, point.y - y) >= 0 && Math.max(point.x - x, point.y - y) < side) {
      once();
      this.click([state.rows - 1, 0]);
    } else if (this.tool !== "select") {
      this.click(cell);
    } else if (!marks.selects(cell)) {
      this.editing.deselect();
    }
    this.board.refresh();
  }

  /**
   * Reports a click on a cell. In the lab, one that only goes on may be beside the grid.
   * @param {Cell} cell
   */
  click(cell) {
    const { board } = this;
    if (board.awaitsAnyClick) once();
    const lacking = [!board.camera.editable && "zoom in", this.tool !== "draw" && "choose Draw"].filter(Boolean).join(" and ");
    if (board.state?.mode === "view" && lacking) {
      remark(sentence(`${lacking} to edit cells`));
    } else if (board.awaitsAnyClick || (board.state?.clickable && board.has(cell))) {
      tell({ do: "click", cells: [cell] });
    }
  }
}
