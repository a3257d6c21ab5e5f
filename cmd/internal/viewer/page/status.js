// All that the page says in words: the header, the message, and the place under the pointer.

import { drawChart } from "./chart.js";
import { element, grouped, sentence, write } from "./dom.js";

/** @import {Board} from "./board.js" */
/** @import {Cell, State} from "./server.js" */

/** The state's own message, and a remark that hides it for a while. */
const message = { own: "", remark: "", timer: 0 };

/** @param {string} text */
export function remark(text) {
  clearTimeout(message.timer);
  message.remark = text;
  if (text) message.timer = setTimeout(() => remark(""), 3000 + 50 * text.length);
  write("message", text || message.own);
}

/** @param {Error} error */
export function showError(error) {
  remark(sentence(error.message));
}

/**
 * Shows any refusal of a request, and reports whether it succeeded.
 * @param {Promise<unknown>} request
 */
export function succeeds(request) {
  remark("");
  return request.then(() => true, (error) => (showError(error), false));
}

/** @param {string} text */
export function say(text) {
  message.own = text;
  write("message", message.remark || text);
}

/** @param {State} state */
export function showStatus(state) {
  document.body.dataset.mode = state.mode;
  document.body.classList.toggle("closed", state.closed);
  document.title = state.title === "Lifeboard" ? state.title : `${state.title} · Lifeboard`;
  const size = state.mode === "lab" ? `${grouped(state.columns)} wide, ${grouped(state.rows)} high` : [state.rows, state.columns].map((side) => (side ? grouped(side) : "∞")).join(" × ");
  write("title", state.title);
  write("settings", `${{ open: "Open edges", hard: `${size} · hard edges` }[state.edges] ?? `${size} · ${state.edges}`} · ${state.rule}`);
  write("generation", grouped(BigInt(state.generation)));
  write("population", grouped(BigInt(state.population)));
  document.body.classList.toggle("vast", state.generation.length + state.population.length > 18);
  const peak = drawChart(element("chart"), state.history);
  write("peak", state.history.length > 1 ? peak.toLocaleString("en", { notation: "compact" }) : "");
  if (state.closed) remark("");
  say(state.closed ? "The game has ended. You can close this page." : (state.clip?.note ?? state.message));
  document.body.classList.toggle("has-task", !!state.task);
  write("progress", state.task ?? "Working…");
}

/**
 * @param {Board} board
 * @param {Cell} [cell]
 */
export function showPlace(board, cell) {
  const { state, marks: { selection } } = board;
  const parts = selection ? [`${grouped(selection.rows)} × ${grouped(selection.columns)} selected`] : [];
  if (cell && state && board.has(cell)) {
    const [row, column] = cell;
    parts.push(state.mode === "lab" ? `(${column},${state.rows - 1 - row})` : `row ${grouped(row)}, column ${grouped(column)}`);
  }
  write("place", parts.join(" · "));
}
