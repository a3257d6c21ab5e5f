// The keyboard: shortcuts for the actions, arrows to pan, and a cursor to click, select and place with.

import { dialog } from "./dom.js";
import { showPlace } from "./status.js";

/** @import {Board} from "./board.js" */
/** @import {Pointer} from "./pointer.js" */
/** @import {Cell} from "./server.js" */

/** @typedef {Record<string, string>} Shortcuts The action of each key. */

/** @type {Shortcuts} */
const everywhere = { f: "fit", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", "?": "help" };
/** @type {Shortcuts} */
const inView = {
  " ": "play", n: "step", "[": "slower", "]": "faster", g: "go", r: "reset", c: "clear", u: "undo", m: "pattern",
  w: "new", o: "open", s: "save", d: "draw", p: "pan", e: "select", v: "move", delete: "erase", backspace: "erase",
};
/** @type {Shortcuts} */
const withClip = { t: "turn", x: "flip", escape: "drop" };
/** While they are on offer. @type {Shortcuts} */
const offers = { s: "skip", r: "replay" };
/** With Ctrl or Command. Pasting is an event of its own. @type {Shortcuts} */
const chords = { z: "undo", y: "redo", a: "all", c: "copy", x: "cut", s: "save", o: "open" };

/** @type {Record<string, Cell>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Returns a key's name in lower case. On a keyboard of another script, that is the name of the key in its place on an English one.
 * @param {KeyboardEvent} event
 */
function keyOf(event) {
  const { key, code } = event;
  const foreign = (/[^ -~]/.test(key) || (key === "'" && code === "KeyW")) && !event.getModifierState("AltGraph"); // as Hebrew has it
  return ((foreign && ({ BracketLeft: "[", BracketRight: "]" }[code] ?? /^Key(.)$/.exec(code)?.[1])) || key).toLowerCase();
}

/**
 * Returns the action of a key, if it has one now.
 * @param {KeyboardEvent} event
 * @param {Board} board
 */
function actionOf(event, { state, marks }) {
  const key = keyOf(event);
  if (key === "escape" && document.body.matches(".busy, .has-task")) return "stop";
  if (!isChord(event)) {
    const offer = offers[key] === state?.offer && state?.offer;
    const stop = key === "escape" && state?.going && "pause";
    return (marks.landing && withClip[key]) || stop || offer || (state?.mode === "view" && inView[key]) || everywhere[key];
  }
  if (state?.mode !== "view" || event.altKey || (key === "c" && getSelection()?.toString())) return undefined;
  return event.shiftKey ? key === "z" && "redo" : chords[key];
}

/** @param {KeyboardEvent} event */
const isChord = (event) => event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));

/**
 * Moves the cursor, which starts in the middle unless it is in sight, and keeps it on the canvas.
 * @param {Board} board
 * @param {Cell} direction
 */
function moveCursor(board, [down, right]) {
  const { camera, marks } = board;
  const from = marks.landing ? (marks.heldAt ?? camera.middle) : board.cursor;
  /** @type {Cell} */
  const next = from && camera.shows(from) ? [from[0] + down, from[1] + right] : board.nearest(camera.middle);
  if (!board.has(next)) return;
  board.cursor = marks.heldAt = next;
  const beyond = (/** @type {number} */ at, /** @type {number} */ length) => at - Math.min(Math.max(at, 0), length - camera.scale);
  const [x, y] = [beyond(camera.x(next[1]), camera.width), beyond(camera.y(next[0]), camera.height)];
  if (x || y) camera.pan(-x, -y);
}

/**
 * @param {Board} board
 * @param {Pointer} pointer
 * @param {(action: string) => void} act
 */
export function bindKeys(board, pointer, act) {
  const { camera, canvas, marks } = board;
  /** Where a selection by keys began. @type {Cell | undefined} */
  let corner;

  function enter() {
    const { cursor } = board;
    if (marks.landing) {
      act("land");
    } else if (board.awaitsAnyClick) {
      pointer.click([0, 0]);
    } else if (!cursor || !camera.shows(cursor)) {
      moveCursor(board, [0, 0]);
    } else if (pointer.tool === "select") {
      corner = corner ? undefined : cursor;
    } else {
      pointer.click(cursor);
    }
  }

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    // A control that has the focus keeps the keys that work it, unless there is a clip.
    const taken = (target instanceof HTMLInputElement && key in arrows) ||
      (target instanceof HTMLButtonElement && (key === " " || key === "Enter") && target.matches(":focus-visible, dialog *"));
    if (taken || document.body.inert) return;

    const action = actionOf(event, board);
    if (action && key !== "Escape") dialog("menu").close(); // its keys work while it is open too
    if (document.querySelector("dialog[open]") || board.state?.closed) return;
    if (action) {
      act(action);
    } else if (isChord(event)) {
      return;
    } else if (key in arrows && event.shiftKey) {
      canvas.focus();
      moveCursor(board, arrows[key]);
    } else if (key in arrows) {
      camera.pan((-arrows[key][1] * camera.width) / 10, (-arrows[key][0] * camera.height) / 10);
      marks.heldAt = undefined;
    } else if (key === "Enter") {
      if (!event.repeat) enter();
    } else if (key === "Escape") {
      board.cursor = marks.selection = undefined;
    } else {
      return;
    }
    if (!board.cursor || pointer.tool !== "select" || (action && !everywhere[keyOf(event)])) corner = undefined;
    if (corner && board.cursor) marks.select(corner, board.cursor);
    showPlace(board, board.cursor);
    event.preventDefault();
    board.refresh();
  });
}
