// The keyboard: shortcuts for the buttons, arrows to pan, and a cursor to click with.

/** @import {Board} from "./board.js" */
/** @import {Cell} from "./server.js" */

/** The button that each key presses. @type {Record<string, string>} */
const buttons = {
  " ": "play", n: "step", r: "reset", c: "clear", u: "undo", m: "pattern", s: "save", d: "draw", p: "pan",
  f: "fit", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", "?": "help",
};

/** @type {Record<string, Cell>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Moves the cursor, which starts in the middle, and keeps it on the canvas.
 * @param {Board} board
 * @param {Cell} direction
 */
function moveCursor(board, [down, right]) {
  const { camera, cursor } = board;
  /** @type {Cell} */
  const next = cursor ? [cursor[0] + down, cursor[1] + right] : [Math.floor(camera.row), Math.floor(camera.column)];
  if (!board.has(next)) return;
  board.cursor = next;
  const beyond = (/** @type {number} */ at, /** @type {number} */ length) => at - Math.min(Math.max(at, 0), length - camera.scale);
  camera.pan(-beyond(camera.x(next[1]), camera.width), -beyond(camera.y(next[0]), camera.height));
}

/**
 * @param {Board} board
 * @param {{click: (cell: Cell) => void, point: (cell?: Cell) => void, hasten: (notches: number) => void}} actions
 */
export function bindKeys(board, actions) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const { camera, canvas } = board;
    // A control that has the focus keeps the keys that work it.
    const taken = (target instanceof HTMLInputElement && key in arrows) ||
      (target instanceof HTMLButtonElement && (key === " " || key === "Enter"));
    const chord = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
    if (taken || chord || document.querySelector("dialog[open]")) return;

    const button = document.getElementById(buttons[key.toLowerCase()]);
    if (button?.offsetParent) {
      button.click();
    } else if (key in arrows && event.shiftKey) {
      canvas.focus();
      moveCursor(board, arrows[key]);
      actions.point(board.cursor);
    } else if (key in arrows) {
      camera.pan((-arrows[key][1] * camera.width) / 10, (-arrows[key][0] * camera.height) / 10);
    } else if (key === "Enter" && (board.cursor || board.awaitsAnyClick)) {
      actions.click(board.cursor ?? [0, 0]);
    } else if (key === "Enter") {
      moveCursor(board, [0, 0]);
    } else if (key === "Escape") {
      board.cursor = undefined;
    } else if ((key === "[" || key === "]") && board.state?.mode === "view") {
      actions.hasten(key === "]" ? 1 : -1);
    } else {
      return;
    }
    event.preventDefault();
    board.refresh();
  });
}
