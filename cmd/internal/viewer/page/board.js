// The canvas: it fetches the cells that are on screen, one frame at a time, and draws them.

import { Camera } from "./camera.js";
import { colour, contextOf } from "./dom.js";
import { Marks } from "./marks.js";
import { recalled, remember } from "./memory.js";
import { fetchShades } from "./server.js";

/** @import {Cell, State, View} from "./server.js" */

/** Returns the pixel for each shade. The faintest shade of live cells is clearly unlike none. */
function makePalette() {
  const [dead, alive] = [colour("dead"), colour("alive")].map((text) => [1, 3, 5].map((at) => parseInt(text.slice(at, at + 2), 16)));
  const bytes = new Uint8ClampedArray(4 * 256).fill(255);
  for (let shade = 0; shade < 256; shade++) {
    const weight = shade && 0.22 + (0.78 * shade) / 255;
    bytes.set(dead.map((value, i) => value + weight * (alive[i] - value)), 4 * shade);
  }
  return new Uint32Array(bytes.buffer);
}

/** Up to this many pixels with live cells are drawn larger, or they would be lost on the screen. */
const mostSpecks = 4000;

export class Board {
  camera = new Camera();
  marks = new Marks(this);
  /** @type {State | undefined} */
  state;
  /** The keyboard's cursor. @type {Cell | undefined} */
  cursor;

  /** @type {{view: View, shades: Uint8Array} | undefined} */
  #frame;
  #picture = document.createElement("canvas");
  #palette = makePalette();
  /** The pixels of the frame that have live cells, if they are few. @type {number[]} */
  #specks = [];
  /** What the last frame was asked for. */
  #asked = "";
  /** The version from which a frame without live cells makes the camera look for some. */
  #seeking = Infinity;
  #fetching = false;
  #drawing = false;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.#resize()).observe(canvas);
    addEventListener("resize", () => this.#resize());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
      this.#palette = makePalette();
      this.#paintFrame();
      this.refresh();
    });
  }

  /** @param {State} state */
  show(state) {
    const old = this.state;
    this.state = state;
    if (old?.scene !== state.scene) {
      this.#frame = this.cursor = this.marks.selection = undefined;
      Object.assign(this.camera, !old && recalled.scene === state.scene ? recalled.camera : { fitted: true });
      this.#resize(true);
    } else if (old.replacements !== state.replacements || (old.going && !state.going) || BigInt(state.generation) < BigInt(old.generation)) {
      this.#findLiveCells(state);
    }
    this.marks.follow(state);
    this.refresh();
  }

  /**
   * Keeps the live cells in sight after a jump in time, and otherwise leaves the view as it is.
   * @param {State} state
   */
  #findLiveCells(state) {
    if (state.population === "0") return;
    const { camera } = this;
    const fitting = Object.assign(new Camera(), camera);
    fitting.fit(state);
    if (camera.fitted && Math.abs(Math.log2(fitting.zoom / camera.zoom)) > 0.5) camera.fit(state);
    else this.#seeking = state.version;
  }

  #resize(anyway = false) {
    const { canvas, camera } = this;
    const { width, height } = canvas.getBoundingClientRect();
    const [wide, high] = [width, height].map((length) => Math.max(Math.round(length * devicePixelRatio), 1));
    if (!anyway && wide === canvas.width && high === canvas.height) return;
    camera.width = canvas.width = wide;
    camera.height = canvas.height = high;
    if (camera.fitted && this.state) camera.fit(this.state);
    this.#draw();
    this.refresh();
  }

  /** Redraws with the cells that it has, and fetches others if they are out of date. */
  refresh() {
    if (!this.state || this.#drawing) return;
    this.camera.confine(this.state);
    this.#drawing = true;
    this.canvas.ariaBusy = "true";
    this.#fetch(this.state);
    requestAnimationFrame(() => {
      this.#drawing = false;
      if (!this.state) return;
      this.camera.confine(this.state);
      this.#fetch(this.state);
      this.#draw();
      this.canvas.ariaBusy = String(this.#fetching);
      remember({ scene: this.state.scene, camera: { ...this.camera } });
    });
  }

  /** @param {State} state */
  async #fetch(state) {
    const view = this.camera.view(state);
    const question = JSON.stringify([view, state.version]);
    if (this.#fetching || question === this.#asked || state.closed) return;
    [this.#fetching, this.#asked] = [true, question];
    try {
      const shades = await fetchShades(view);
      if (state.scene === this.state?.scene) this.#frame = { view, shades };
      this.#paintFrame();
      if (state.version >= this.#seeking) {
        this.#seeking = Infinity;
        if (!shades.some(Boolean)) this.camera.fit(state);
      }
    } catch {
      // The stream of states reports a command that has ended, and the next state asks again.
    }
    this.#fetching = false;
    this.refresh();
  }

  /** Turns the frame into a picture. */
  #paintFrame() {
    if (!this.#frame) return;
    const { view, shades } = this.#frame;
    const [image, palette] = [new ImageData(view.columns, view.rows), this.#palette];
    const pixels = new Uint32Array(image.data.buffer);
    const specks = [];
    for (let i = 0; i < pixels.length; i++) {
      pixels[i] = palette[shades[i]];
      if (shades[i] && specks.length <= mostSpecks) specks.push(i);
    }
    this.#specks = specks.length > mostSpecks ? [] : specks;
    Object.assign(this.#picture, { width: view.columns, height: view.rows });
    contextOf(this.#picture).putImageData(image, 0, 0);
  }

  /** Whether the lab is waiting for a click that may be anywhere. */
  get awaitsAnyClick() {
    return this.state?.mode === "lab" && this.state.clickable && !this.state.startButton;
  }

  /** @param {Cell} cell */
  has([row, column]) {
    const { state } = this;
    return !!state && row === within(row, state.rows) && column === within(column, state.columns);
  }

  /**
   * Returns the nearest cell of the grid.
   * @param {Cell} cell
   * @returns {Cell}
   */
  nearest(cell) {
    const { state } = this;
    return state ? [within(cell[0], state.rows), within(cell[1], state.columns)] : cell;
  }

  /** @param {Cell} cell */
  showsAlive([row, column]) {
    if (this.#frame?.view.shrink !== 1) return false;
    const { view, shades } = this.#frame;
    return shades[(row - view.top) * view.columns + column - view.left] > 0;
  }

  #draw() {
    const { camera, state } = this;
    if (!state) return;
    const context = contextOf(this.canvas);
    const lineWidth = Math.max(Math.floor(devicePixelRatio), 1);
    // The grid, cut off just outside the canvas so that no number is huge.
    const left = state.columns ? Math.round(Math.max(camera.x(0), -9)) : -9;
    const top = state.rows ? Math.round(Math.max(camera.y(0), -9)) : -9;
    const right = Math.round(Math.min(state.columns ? camera.x(state.columns) : Infinity, camera.width + 9));
    const bottom = Math.round(Math.min(state.rows ? camera.y(state.rows) : Infinity, camera.height + 9));
    const [width, height] = [Math.max(right - left, lineWidth), Math.max(bottom - top, lineWidth)];
    /** @type {(name: string, x: number, y: number, width: number, height: number) => void} */
    const fill = (name, ...rectangle) => {
      context.fillStyle = colour(name);
      context.fillRect(...rectangle);
    };
    fill("outside", 0, 0, camera.width, camera.height);
    fill("border", left - lineWidth, top - lineWidth, width + 2 * lineWidth, height + 2 * lineWidth);
    fill("dead", left, top, width, height);

    context.save();
    context.beginPath();
    context.rect(left, top, width, height);
    context.clip();
    this.#drawCells(context);
    if (camera.scale >= 6 * lineWidth) this.#drawLines(context, lineWidth);
    context.restore();
    this.marks.draw(context, lineWidth);
    if (state.startButton) this.#drawStartButton(context, camera.startButton(state));
    if (this.cursor) {
      Object.assign(context, { strokeStyle: colour("cursor"), lineWidth: 2 * lineWidth });
      context.strokeRect(camera.x(this.cursor[1]), camera.y(this.cursor[0]), camera.scale, camera.scale);
    }
  }

  /** @param {CanvasRenderingContext2D} context */
  #drawCells(context) {
    if (!this.#frame) return;
    const { camera } = this;
    const { top, left, rows, columns, shrink } = this.#frame.view;
    const side = shrink * camera.scale;
    context.imageSmoothingEnabled = side < 3 && !Number.isInteger(side);
    context.drawImage(this.#picture, camera.x(left), camera.y(top), columns * side, rows * side);
    const speck = Math.round(2 * devicePixelRatio);
    context.fillStyle = colour("alive");
    for (const i of side < speck ? this.#specks : []) {
      context.fillRect(Math.round(camera.x(left) + (i % columns) * side), Math.round(camera.y(top) + Math.floor(i / columns) * side), speck, speck);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} lineWidth
   */
  #drawLines(context, lineWidth) {
    const { camera } = this;
    const [row, column] = camera.cellAt(0, 0);
    context.fillStyle = colour("line");
    for (let x = camera.x(column); x < camera.width; x += camera.scale) context.fillRect(x, 0, lineWidth, camera.height);
    for (let y = camera.y(row); y < camera.height; y += camera.scale) context.fillRect(0, y, camera.width, lineWidth);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {{x: number, y: number, side: number}} square
   */
  #drawStartButton(context, { x, y, side }) {
    context.save();
    context.translate(x, y);
    context.scale(side, side);
    context.fillStyle = colour("start");
    context.fillRect(0, 0, 1, 1);
    context.fillStyle = "#ffffff";
    context.fill(new Path2D("M.34 .26 L.76 .5 L.34 .74 Z"));
    context.restore();
  }
}

/**
 * Returns the nearest row or column of a side, whose length is 0 if it is endless.
 * @param {number} at
 * @param {number} length
 */
function within(at, length) {
  return length ? Math.min(Math.max(at, 0), length - 1) : at;
}
