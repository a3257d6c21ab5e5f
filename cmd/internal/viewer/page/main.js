// Ties the page's controls to the command, and shows its state.

import { Board } from "./board.js";
import { once } from "./clicks.js";
import { ask, bindDialogs, listPatterns } from "./dialogs.js";
import { closeDialogs, dialog, element, grouped, write } from "./dom.js";
import { Editing, tell } from "./editing.js";
import { bindKeys } from "./keys.js";
import { Pointer } from "./pointer.js";
import { idle, listen, save, send, stop } from "./server.js";
import { say, showError, showPlace, showStatus, succeeds } from "./status.js";

/** @import {State} from "./server.js" */

/** In generations a second. The last is as fast as the engine can go. */
const speeds = [1, 2, 5, 10, 20, 50, 200, 1000, 10000, 1e9];

/** How many changes of speed have no answer yet. The slider is ahead of the state until they have. */
let speedsUnderWay = 0;

const slider = /** @type {HTMLInputElement} */ (element("speed"));
const chooser = /** @type {HTMLInputElement} */ (element("file"));
const board = new Board(/** @type {HTMLCanvasElement} */ (element("board")));
const editing = new Editing(board);
const pointer = new Pointer(board, editing);

/** @param {State} state */
function show(state) {
  const old = board.state;
  if (!speedsUnderWay) slider.value = String(speeds.findIndex((speed) => speed >= state.speed));
  showStatus(state);
  write("play", state.going ? "Stop" : state.playing ? "Pause" : "Play");
  write("rate", state.speed === speeds.at(-1) ? "fastest" : `${grouped(state.speed)}/s`);
  slider.ariaValueText = element("rate").textContent;
  element("undo").ariaDisabled = String(!state.undos);
  element("redo").ariaDisabled = String(!state.redos);
  element("clip").hidden = !state.clip;
  element("adopt").hidden = !!state.clip?.from;
  for (const offer of ["skip", "replay", "reopen"]) element(offer).hidden = state.offer !== offer;
  listPatterns(state);
  board.show(state);
  if (board.marks.selectsAll) showPlace(board, board.cursor ?? board.marks.heldAt);
  if (old?.scene !== state.scene) pointer.enterScene(!old);
  if (state.closed) closeDialogs();
  if (state.closed && state.mode === "lab") window.close();
}

/** Reports whether the file was handed over. */
const download = () => succeeds(save());

/** Quit comes after all else that the user does, and the command refuses it if there is an unsaved drawing. */
async function quit(anyway = false) {
  await idle();
  document.body.inert = true;
  const { state } = await send({ do: "quit", anyway }).finally(() => (document.body.inert = false));
  if (state.unsaved && !anyway) dialog("quit-dialog").showModal();
}

async function saveAndQuit() {
  if ((await tell({ do: "recall" })) && (await download())) await quit();
}

/** @param {number} notches */
function changeSpeed(notches) {
  slider.valueAsNumber += notches;
  speedsUnderWay++;
  tell({ do: "speed", speed: speeds[slider.valueAsNumber] }).then(() => speedsUnderWay--);
}

function askNew() {
  const { rows = 0, columns = 0, edges = "open", rule = "" } = board.state ?? {};
  const kinds = /** @type {HTMLSelectElement} */ (document.querySelector("#new-dialog [name=edges]"));
  if (![...kinds.options].some(({ value }) => value === edges)) kinds.add(new Option(edges, edges));
  ask("new-dialog", { size: `${rows || 256}x${columns || 256}`, edges, rule });
}

/**
 * What a button with each id does. Keys do these too.
 * @type {Record<string, () => unknown>}
 */
const actions = {
  ...Object.fromEntries(["pause", "step", "clear", "turn", "flip", "adopt", "reopen", "skip", "replay"].map((name) => [name, () => tell({ do: name })])),
  play: () => tell({ do: board.state?.going ? "pause" : "play" }),
  stop,
  reset: () => (once(), tell({ do: "reset" })),
  undo: () => editing.undoOrRedo("undo"),
  redo: () => editing.undoOrRedo("redo"),
  slower: () => changeSpeed(-1),
  faster: () => changeSpeed(1),
  go: () => ask("go-dialog"),
  pattern: () => dialog("patterns").showModal(),
  new: askNew,
  open: () => chooser.click(),
  save: download,

  draw: () => pointer.choose("draw"),
  pan: () => pointer.choose("pan"),
  select: () => pointer.choose("select"),
  all: () => (pointer.choose("select"), editing.selectAll()),
  copy: () => editing.copy(),
  cut: () => editing.erase(true),
  erase: () => editing.erase(false),
  move: () => editing.lift(),
  paste: () => ask("paste-dialog"),
  land: () => editing.place(),
  drop: () => editing.drop(),

  fit: () => board.state && board.camera.fit(board.state),
  "zoom-in": () => board.camera.magnify(2),
  "zoom-out": () => board.camera.magnify(1 / 2),
  more: () => dialog("menu").showModal(),
  help: () => dialog("shortcuts").showModal(),
  keys: () => dialog("shortcuts").showModal(),
  quit: () => quit(),
  "save-and-quit": saveAndQuit,
  "just-quit": () => quit(true),
};

/** @param {string} name */
function act(name) {
  Promise.resolve(actions[name]()).catch(showError);
  board.refresh();
}

for (const name of Object.keys(actions)) {
  document.getElementById(name)?.addEventListener("click", (event) => {
    if (event.detail > 0) element(name).blur(); // after a click with the mouse, Space is still Play
    act(name);
  });
}
chooser.addEventListener("change", async () => {
  if (chooser.files?.[0]) await editing.open(chooser.files[0]).catch(showError);
  chooser.value = ""; // so that the same file can be opened again
});
Object.assign(slider, { min: 0, max: speeds.length - 1, oninput: () => changeSpeed(0) });
bindDialogs(editing);
bindKeys(board, pointer, act);
listen(show, () => say("The command does not answer. It may have ended."));
