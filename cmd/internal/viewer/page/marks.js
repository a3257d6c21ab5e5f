// What lies over the cells: a selected box, and the clip, which is a pattern that is about to be placed.

import { colour, contextOf } from "./dom.js";
import { fetchShades } from "./server.js";

/** @import {Board} from "./board.js" */
/** @import {Box, Cell, State} from "./server.js" */

/** The longest side of the clip's picture, in pixels. */
const longestSide = 2048;

export class Marks {
  /** Whether the selection is all the live cells, wherever the command then has them. */
  selectsAll = false;
  /** @type {Box | undefined} */
  #box;
  /** The cell that the clip is held at. @type {Cell | undefined} */
  heldAt;

  /**
   * The clip's size, the cell that it is held by, and the box that it was lifted from, if any.
   * @type {{rows: number, columns: number, grip: Cell, from?: Box} | undefined}
   */
  #clip;
  /** @type {number | undefined} */
  #version;
  /** @type {{picture: HTMLCanvasElement, shrink: number} | undefined} */
  #preview;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Where the clip would land, which is on the grid if it fits. @returns {Box | undefined} */
  get landing() {
    const [clip, { state, camera }] = [this.#clip, this.board];
    if (!clip || !state) return undefined;
    const [row, column] = this.heldAt ?? camera.middle;
    /** @type {(at: number, length: number, side: number) => number} */
    const confined = (at, length, side) => (!side ? at : side < length ? Math.floor((side - length) / 2) : Math.min(Math.max(at, 0), side - length));
    const { rows, columns, grip } = clip;
    return { top: confined(row - grip[0], rows, state.rows), left: confined(column - grip[1], columns, state.columns), rows, columns };
  }

  /** The box to send with a command. For all the live cells it is none, since those on show may be old. */
  get box() {
    return this.selectsAll ? undefined : this.#box;
  }

  /** The selection as it is shown. */
  get selection() {
    const { state } = this.board;
    return this.selectsAll && state?.population !== "0" ? state?.live : this.box;
  }

  set selection(box) {
    [this.#box, this.selectsAll] = [box, false];
  }

  /**
   * Selects the box between two cells, as far as it is on the grid.
   * @param {Cell} from
   * @param {Cell} to
   */
  select(from, to) {
    const { state } = this.board;
    const [[top, rows], [left, columns]] = [0, 1].map((axis) => {
      const side = axis ? state?.columns : state?.rows;
      const [least, end] = side === 0 ? [-Infinity, Infinity] : [0, side ?? 0];
      const first = Math.max(Math.min(from[axis], to[axis]), least);
      return [first, Math.min(Math.max(from[axis], to[axis]) + 1, end) - first];
    });
    this.selection = rows > 0 && columns > 0 ? { top, left, rows, columns } : undefined;
  }

  /** @param {Cell} cell */
  selects([row, column]) {
    const box = this.selection;
    return !!box && row >= box.top && row < box.top + box.rows && column >= box.left && column < box.left + box.columns;
  }

  /**
   * Makes the selection the clip, without waiting for the state to say so.
   * @param {Box} box
   * @param {Cell} cell
   */
  lift(box, cell) {
    this.heldAt = cell;
    this.#clip = { rows: box.rows, columns: box.columns, grip: [cell[0] - box.top, cell[1] - box.left], from: box };
  }

  /** Lets go of the clip. One that was lifted stays selected. */
  land() {
    this.selection = this.#clip?.from ? this.landing : undefined;
    this.release();
  }

  release() {
    this.#clip = this.#preview = undefined;
  }

  /**
   * Takes up a clip that could not be placed.
   * @param {State} state
   */
  resume(state) {
    this.#version = undefined;
    this.selection = state.clip?.from;
    this.follow(state);
  }

  /**
   * A state may come after the user has let go of its clip, so it never selects anything.
   * @param {State} state
   */
  follow({ clip }) {
    if (clip?.version === this.#version) return;
    const held = this.#clip;
    this.#version = clip?.version;
    if (!clip) return this.release();
    const { rows, columns, from } = clip;
    if (!from) this.selection = undefined;
    if (held?.rows !== rows || held.columns !== columns || !held.from !== !from) {
      this.#clip = { rows, columns, grip: [Math.floor(rows / 2), Math.floor(columns / 2)], from };
      this.#preview = undefined;
    } else {
      held.from = from;
    }
    if (!held && !from) this.board.camera.makeRoomFor(clip);
    this.#fetchPreview(clip).catch(() => {}); // the clip has gone
  }

  /** @param {NonNullable<State["clip"]>} clip */
  async #fetchPreview(clip) {
    const shrink = 2 ** Math.max(Math.ceil(Math.log2(Math.max(clip.rows, clip.columns) / longestSide)), 0);
    const [rows, columns] = [Math.ceil(clip.rows / shrink), Math.ceil(clip.columns / shrink)];
    const shades = await fetchShades({ top: 0, left: 0, rows, columns, shrink }, "&clip");
    if (clip.version !== this.#version) return;
    const image = new ImageData(columns, rows);
    shades.forEach((shade, i) => (image.data[4 * i + 3] = shade && 110 + shade / 3));
    const picture = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
    const context = contextOf(picture);
    context.putImageData(image, 0, 0);
    Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: colour("cursor") });
    context.fillRect(0, 0, columns, rows);
    this.#preview = { picture, shrink };
    this.board.refresh();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} lineWidth
   */
  draw(context, lineWidth) {
    const { camera } = this.board;
    const { landing } = this;
    const selection = this.#clip?.from ?? this.selection;
    if (selection) this.#drawBox(context, lineWidth, selection, "accent");
    if (!landing) return;
    this.#drawBox(context, lineWidth, landing, "cursor");
    if (!this.#preview) return;
    const { picture, shrink } = this.#preview;
    const side = shrink * camera.scale;
    context.imageSmoothingEnabled = side < 1;
    context.drawImage(picture, camera.x(landing.left), camera.y(landing.top), picture.width * side, picture.height * side);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} lineWidth
   * @param {Box} box
   * @param {string} name
   */
  #drawBox(context, lineWidth, { top, left, rows, columns }, name) {
    const { camera } = this.board;
    const [x, right] = [left, left + columns].map((column) => Math.min(Math.max(camera.x(column), -9), camera.width + 9));
    const [y, bottom] = [top, top + rows].map((row) => Math.min(Math.max(camera.y(row), -9), camera.height + 9));
    Object.assign(context, { fillStyle: `${colour(name)}22`, strokeStyle: colour(name), lineWidth: 2 * lineWidth });
    context.fillRect(x, y, right - x, bottom - y);
    context.strokeRect(x - lineWidth, y - lineWidth, right - x + 2 * lineWidth, bottom - y + 2 * lineWidth);
  }
}
