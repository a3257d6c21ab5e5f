// What the page and the command say to each other.

/** @typedef {{top: number, left: number, rows: number, columns: number}} Box */
/** @typedef {[row: number, column: number]} Cell */

/**
 * The same as State in state.go.
 * @typedef {object} State
 * @property {"graphic" | "view" | "lab"} mode
 * @property {string} title
 * @property {string} message
 * @property {string} [task]
 * @property {number} serial
 * @property {boolean} closed
 * @property {number} scene
 * @property {number} replacements
 * @property {number} version
 * @property {string} rule
 * @property {string} edges
 * @property {number} rows
 * @property {number} columns
 * @property {Box} live
 * @property {string} generation
 * @property {string} population
 * @property {[generation: number, population: number][]} history
 * @property {boolean} playing
 * @property {boolean} going
 * @property {number} speed
 * @property {{name: string, description: string}[]} [patterns]
 * @property {number} undos
 * @property {number} redos
 * @property {boolean} unsaved
 * @property {{rows: number, columns: number, version: number, from?: Box, note?: string}} [clip]
 * @property {"skip" | "replay" | "reopen"} [offer]
 * @property {boolean} clickable
 * @property {boolean} startButton
 */

/**
 * The same as Command in routes.go.
 * @typedef {object} Command
 * @property {string} do
 * @property {Cell[]} [cells]
 * @property {boolean} [alive]
 * @property {number} [stroke]
 * @property {boolean} [anyway]
 * @property {number} [drawing]
 * @property {number} [speed]
 * @property {string} [name]
 * @property {Box} [box]
 * @property {string} [generation]
 * @property {Record<string, string>} [new]
 */

/**
 * Rows by columns of pixels, each for a square of shrink cells a side, from the cell at top and left.
 * @typedef {Box & {shrink: number}} View
 */

/** @type {(state: State) => void} */
let onState = () => {};
let serial = 0;

/**
 * Takes a state from the stream or from an answer, unless a later one has come the other way.
 * @param {State} state
 */
function receive(state) {
  if (state.serial <= serial) return;
  serial = state.serial;
  onState(state);
}

/**
 * Listens for states until the last. Where many pages are open, they are told in turn to rest, which is no silence.
 * @param {(state: State) => void} show
 * @param {() => void} onSilence
 */
export function listen(show, onSilence) {
  const events = new EventSource("states");
  let resting = false;
  onState = (state) => (state.closed && events.close(), show(state));
  events.onmessage = ({ data }) => receive(JSON.parse(data));
  events.addEventListener("rest", () => (resting = true));
  events.onerror = () => {
    if (!resting) (serial = 0), onSilence(); // so that the same state is shown again if it comes back
    resting = false;
  };
  // A browser may keep a page that was left alive, to go back to. That is not an open page.
  addEventListener("pagehide", () => events.close(), { once: true });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function request(address, options) {
  const response = await fetch(address, options).catch(() => Promise.reject(new Error("the command does not answer")));
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/** @type {Promise<unknown>} */
let lastAction = Promise.resolve();
let underWay = new AbortController();

/**
 * Does something after all that was asked for before. While it takes long, the page is busy.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} action
 */
function inTurn(action) {
  const done = lastAction.then(() => {
    const { signal } = (underWay = new AbortController());
    const slow = setTimeout(() => document.body.classList.add("busy"), 300);
    return action(signal)
      .catch((error) => Promise.reject(signal.aborted ? new Error("stopped") : error))
      .finally(() => (clearTimeout(slow), document.body.classList.remove("busy")));
  });
  lastAction = done.catch(() => {});
  return done;
}

/** Gives up a download, and asks the command to stop what it is doing. Only its answer to a change can say whether that was made. */
export function stop() {
  underWay.abort();
  return request("stop", { method: "POST" });
}

/** Waits until no action is under way, or waiting for its turn. */
export async function idle() {
  for (let awaited; awaited !== lastAction; ) await (awaited = lastAction);
}

/**
 * Shows the state that a request leaves, and returns it with any warning.
 * @param {string} address
 * @param {BodyInit} body
 * @returns {Promise<{state: State, warning: string}>}
 */
async function post(address, body) {
  const answer = await (await request(address, { method: "POST", body })).json();
  receive(answer.state);
  return answer;
}

/** @param {Command} command */
const postCommand = (command) => post("command", JSON.stringify(command));

/** @param {Command} command */
export const send = (command) => inTurn(() => postCommand(command));

/**
 * Takes a turn at once, and sends a command in it if a condition comes true. It reports whether it did.
 * @param {Promise<boolean>} condition
 * @param {Command} command
 */
export const sendIf = (condition, command) => inTurn(async () => (await condition) && !!(await postCommand(command)));

/**
 * Sends a pattern to open or to paste.
 * @param {"open" | "paste"} route
 * @param {File | string} body
 */
export function upload(route, body) {
  const query = new URLSearchParams(typeof body === "string" ? {} : { name: body.name });
  return inTurn(() => post(`${route}?${query}`, body));
}

/** @param {Box} [box] */
const queryOf = (box) => Object.entries(box ?? {}).map(([name, value]) => `${name}=${value}`).join("&");

/**
 * Returns the live cells in a box, or with none all the live cells.
 * @param {Box} [box]
 */
export function fetchRLE(box) {
  return inTurn(async (signal) => (await request(`copy?${queryOf(box)}`, { signal })).text());
}

/** Downloads the grid, and then tells the command that any drawing in it is saved. */
export function save() {
  return inTurn(async (signal) => {
    const response = await request("save", { signal });
    const download = response.headers.get("Content-Disposition")?.split("=")[1];
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    const drawing = Number(response.headers.get("Drawing"));
    if (drawing) await postCommand({ do: "saved", drawing });
  });
}

/**
 * Returns the shade of each pixel: 0 for no live cells, up to 255 for all.
 * @param {View} view
 */
export async function fetchShades(view, more = "") {
  return new Uint8Array(await (await request(`frame?${queryOf(view)}${more}`)).arrayBuffer());
}
