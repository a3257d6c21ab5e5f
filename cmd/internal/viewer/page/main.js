// Ties the page's controls to the command, and shows its state.

import { Board } from "./board.js";
import { drawChart } from "./chart.js";
import { bindKeys } from "./keys.js";
import { Pointer } from "./pointer.js";
import { listen, save, send } from "./server.js";

/** @import {Cell, Command, State} from "./server.js" */

/** In generations a second. The last is as fast as the engine can go. */
const speeds = [1, 2, 5, 10, 20, 50, 200, 1000, 10000, 1e9];

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {number | bigint} number */
const grouped = (number) => number.toLocaleString("en");

const slider = /** @type {HTMLInputElement} */ (element("speed"));
const menu = /** @type {HTMLDialogElement} */ (element("patterns"));
const board = new Board(/** @type {HTMLCanvasElement} */ (element("board")));
const pointer = new Pointer(board, { tell, complain, point: showPlace });
/** A refusal, which hides the state's own message for a while. */
let complaint = { text: "", timer: 0 };

/**
 * Leaves the page alone if it has the text already, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function showMessage() {
  write("message", board.state?.closed ? "The game has ended. You can close this page." : complaint.text || (board.state?.message ?? ""));
}

/** @param {string} text */
function complain(text) {
  clearTimeout(complaint.timer);
  complaint = { text, timer: text ? setTimeout(() => complain(""), 5000) : 0 };
  showMessage();
}

/** @param {Error} error */
function showError({ message }) {
  complain(`${message[0].toUpperCase()}${message.slice(1)}.`);
}

/** @param {Command} command */
function tell(command) {
  send(command).catch(showError);
}

async function download() {
  write("save", "Saving…");
  await save().catch(showError);
  write("save", "Save");
}

/** @param {{name: string, description: string}} pattern */
function choiceOf({ name, description }) {
  const button = Object.assign(document.createElement("button"), { value: name, textContent: name });
  button.append(Object.assign(document.createElement("small"), { textContent: description }));
  button.addEventListener("click", () => {
    tell({ do: "pattern", name });
    menu.close();
  });
  return button;
}

/** @param {Cell} [cell] */
function showPlace(cell) {
  if (!cell || !board.state || !board.has(cell)) return write("place", "");
  const [row, column] = cell;
  write("place", board.state.mode === "lab" ? `(${column},${board.state.rows - 1 - row})` : `row ${grouped(row)}, column ${grouped(column)}`);
}

/** @param {State} state */
function show(state) {
  if (board.state?.speed !== state.speed) slider.value = String(speeds.findIndex((speed) => speed >= state.speed));
  document.body.dataset.mode = state.mode;
  document.body.classList.toggle("closed", state.closed);
  document.title = state.title === "Lifeboard" ? state.title : `${state.title} · Lifeboard`;
  const size = state.mode === "lab" ? `${grouped(state.columns)} wide, ${grouped(state.rows)} high` : `${grouped(state.rows)} × ${grouped(state.columns)}`;
  write("title", state.title);
  write("laws", `${{ open: "Open edges", hard: `${size} · hard edges`, torus: `${size} · torus` }[state.edges]} · ${state.rule}`);
  write("generation", grouped(BigInt(state.generation)));
  write("population", grouped(state.population));
  write("play", state.playing ? "Pause" : "Play");
  write("rate", state.speed === speeds.at(-1) ? "fastest" : `${grouped(state.speed)}/s`);
  slider.ariaValueText = element("rate").textContent;
  const peak = drawChart(element("chart"), state.history);
  write("peak", state.history.length > 1 ? peak.toLocaleString("en", { notation: "compact" }) : "");
  if (!element("choices").firstChild) element("choices").append(...(state.patterns ?? []).map(choiceOf));
  board.show(state);
  showMessage();
  if (state.closed && state.mode === "lab") window.close();
}

/** @param {boolean} draws */
function chooseTool(draws) {
  pointer.draws = draws;
  element("draw").ariaPressed = String(draws);
  element("pan").ariaPressed = String(!draws);
}

/** @param {number} notches */
function hasten(notches) {
  slider.valueAsNumber += notches;
  tell({ do: "speed", speed: speeds[slider.valueAsNumber] });
}

/** @type {Record<string, () => void>} */
const buttons = {
  play: () => tell({ do: "play" }),
  step: () => tell({ do: "step" }),
  reset: () => tell({ do: "reset" }),
  clear: () => tell({ do: "clear" }),
  quit: () => tell({ do: "quit" }),
  undo: () => tell({ do: "undo" }),
  pattern: () => menu.showModal(),
  save: download,
  draw: () => chooseTool(true),
  pan: () => chooseTool(false),
  fit: () => board.state && board.camera.fit(board.state),
  "zoom-in": () => board.camera.magnify(2),
  "zoom-out": () => board.camera.magnify(1 / 2),
  help: () => /** @type {HTMLDialogElement} */ (element("shortcuts")).showModal(),
};
for (const [id, press] of Object.entries(buttons)) {
  element(id).addEventListener("click", (event) => {
    if (event.detail > 0) element(id).blur(); // after a click with the mouse, Space is still Play
    press();
    board.refresh();
  });
}

Object.assign(slider, { min: 0, max: speeds.length - 1, oninput: () => hasten(0) });
chooseTool(true);
bindKeys(board, { click: (cell) => pointer.click(cell), point: showPlace, hasten });
listen(show, () => write("message", "The command does not answer. It may have ended."));
