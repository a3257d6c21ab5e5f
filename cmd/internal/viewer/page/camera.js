// Which cells are where on the canvas. Every length is in the screen's own pixels.

/** @import {Box, Cell, State, View} from "./server.js" */

const leastScale = 2 ** -36;
const mostScale = 160;
/** The least side of a cell that can be edited, in the page's pixels. */
const editableSide = 2;
/** How far from the origin the view may go, which is well within exact numbers. */
const farthest = 2 ** 49;
/** The least side of the lab's start button, in the page's pixels. */
const startButtonSide = 24;

export class Camera {
  width = 1;
  height = 1;
  /** The point of the grid in the middle of the canvas. */
  row = 0;
  column = 0;
  /** The pixels a cell that the user asked for. */
  zoom = 1;
  /** Whether the user has left it where fit put it. */
  fitted = true;

  /** The pixels a cell. Cells that can be told apart get a whole number, to be sharp. */
  get scale() {
    return this.zoom < 3 ? this.zoom : Math.floor(this.zoom);
  }

  /** Whether cells are large enough to hit. */
  get editable() {
    return this.scale >= editableSide * devicePixelRatio;
  }

  /** @returns {Cell} */
  get middle() {
    return [Math.floor(this.row), Math.floor(this.column)];
  }

  /**
   * Reports whether the middle of a cell is on the canvas.
   * @param {Cell} cell
   */
  shows([row, column]) {
    const [x, y] = [this.x(column + 0.5), this.y(row + 0.5)];
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /** @param {number} column */
  x(column) {
    return Math.round(this.width / 2 - (this.column % 1) * this.scale) + (column - Math.trunc(this.column)) * this.scale;
  }

  /** @param {number} row */
  y(row) {
    return Math.round(this.height / 2 - (this.row % 1) * this.scale) + (row - Math.trunc(this.row)) * this.scale;
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Cell}
   */
  cellAt(x, y) {
    const [row, column] = [Math.trunc(this.row), Math.trunc(this.column)];
    return [row + Math.floor((y - this.y(row)) / this.scale), column + Math.floor((x - this.x(column)) / this.scale)];
  }

  /**
   * Returns the square of the lower left cell. If that is too small to click, it grows away from the grid.
   * If it is out of sight, the button waits at the side of the canvas.
   * @param {State} state
   */
  startButton({ rows }) {
    const least = startButtonSide * devicePixelRatio;
    const side = this.shows([rows - 1, 0]) ? Math.max(this.scale, least) : least;
    /** @type {(at: number, length: number) => number} */
    const inSight = (at, length) => Math.min(Math.max(at, least - side), length - least);
    return { x: inSight(this.x(1) - side, this.width), y: inSight(this.y(rows - 1), this.height), side };
  }

  /**
   * Drags the grid.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.column -= right / this.scale;
    this.row -= down / this.scale;
    this.fitted = false;
  }

  /**
   * Zooms, and keeps one point where it is.
   * @param {number} factor
   */
  magnify(factor, x = this.width / 2, y = this.height / 2) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.zoom = Math.min(Math.max(this.zoom * factor, leastScale), mostScale * devicePixelRatio);
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  /**
   * Zooms out, if that is needed to show something of a size.
   * @param {{rows: number, columns: number}} size
   */
  makeRoomFor({ rows, columns }) {
    const excess = Math.max((rows * this.scale) / this.height, (columns * this.scale) / this.width);
    if (excess > 1) this.magnify(0.8 / excess);
  }

  /**
   * Keeps the grid from leaving the canvas.
   * @param {State} state
   */
  confine({ rows, columns }) {
    this.row = Math.min(Math.max(this.row, rows ? 0 : -farthest), rows || farthest);
    this.column = Math.min(Math.max(this.column, columns ? 0 : -farthest), columns || farthest);
  }

  /**
   * Shows the whole grid or, if it is endless or its live cells would be too small to see, those.
   * @param {State} state
   */
  fit({ mode, rows, columns, live }) {
    const margin = (mode === "lab" ? startButtonSide + 2 : 10) * devicePixelRatio;
    /** @param {Box} box */
    const zoomFor = (box) => Math.min((this.width - 2 * margin) / box.columns, (this.height - 2 * margin) / box.rows);
    let box = { top: 0, left: 0, rows, columns };
    if (!rows || !columns || (mode !== "lab" && zoomFor(box) < 2 && zoomFor(live) > 2 * zoomFor(box))) {
      const middle = live.rows > 0 ? live : box;
      const [high, wide] = [Math.max(1.15 * live.rows, 44), Math.max(1.15 * live.columns, 44)];
      box = { top: middle.top + (middle.rows - high) / 2, left: middle.left + (middle.columns - wide) / 2, rows: high, columns: wide };
    }
    this.row = box.top + box.rows / 2;
    this.column = box.left + box.columns / 2;
    this.zoom = Math.min(Math.max(zoomFor(box), leastScale), mostScale * devicePixelRatio);
    this.fitted = true;
  }

  /**
   * Returns the part of the grid that is on the canvas, in at most one pixel for each of the canvas's.
   * @param {State} state
   * @returns {View}
   */
  view({ rows, columns }) {
    // A density is not worth more than about one pixel for each of an ordinary screen's.
    const finest = this.scale >= 1 ? 1 : Math.max(devicePixelRatio * 0.7, 1);
    const shrink = 2 ** Math.max(Math.ceil(Math.log2(finest / this.scale)), 0);
    let [[top, left], [bottom, right]] = [this.cellAt(0, 0), this.cellAt(this.width, this.height)];
    if (rows) [top, bottom] = [Math.max(top, 0), Math.min(bottom, rows - 1)];
    if (columns) [left, right] = [Math.max(left, 0), Math.min(right, columns - 1)];
    [top, left, bottom, right] = [top, left, bottom, right].map((at) => Math.floor(at / shrink));
    return { top: top * shrink, left: left * shrink, rows: Math.max(bottom - top + 1, 1), columns: Math.max(right - left + 1, 1), shrink };
  }
}
