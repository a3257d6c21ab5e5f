// What the page and the command say to each other.

/** @typedef {{top: number, left: number, rows: number, columns: number}} Box */
/** @typedef {[row: number, column: number]} Cell */

/**
 * The same as State in state.go.
 * @typedef {object} State
 * @property {"graphic" | "view" | "lab"} mode
 * @property {string} title
 * @property {string} message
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
 * @property {boolean} played
 * @property {{rows: number, columns: number, version: number, from?: Box}} [clip]
 * @property {"skip" | "replay"} [offer]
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

/** Ends a rest from listening, if there is one. */
let wake = () => {};

/**
 * Listens for states until the last. Where many pages are open, they are told in turn to rest.
 * @param {(state: State) => void} onState
 * @param {() => void} onSilence
 */
export function listen(onState, onSilence) {
  /** @type {EventSource} */
  let events;
  function connect() {
    wake = () => {};
    events = new EventSource("states?turns");
    events.onerror = onSilence;
    events.onmessage = (event) => {
      /** @type {State} */
      const state = JSON.parse(event.data);
      if (state.closed) events.close();
      onState(state);
    };
    events.addEventListener("rest", () => {
      events.close();
      const timer = setTimeout(connect, 500);
      wake = () => (clearTimeout(timer), connect());
    });
  }
  connect();
  // A browser may keep a page that was left alive, to go back to. That is not an open page.
  addEventListener("pagehide", () => events.close(), { once: true });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

const silence = () => new Error("the command does not answer");

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function request(address, options) {
  const response = await fetch(address, options).catch(() => Promise.reject(silence()));
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/** @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} action
 */
function inTurn(action) {
  wake();
  const done = lastCommand.then(() => {
    const slow = setTimeout(() => document.body.classList.add("busy"), 300);
    return action().finally(() => (clearTimeout(slow), document.body.classList.remove("busy")));
  });
  lastCommand = done.catch(() => {});
  return done;
}

/**
 * Sends a command, after those before it.
 * @param {Command} command
 */
export function send(command) {
  return inTurn(() => request("command", { method: "POST", body: JSON.stringify(command) }));
}

/**
 * Returns the state that the commands so far have left. The one on show may be older.
 * @returns {Promise<State>}
 */
export function fetchState() {
  return inTurn(() => new Promise((resolve, reject) => {
    const events = new EventSource("states");
    events.onmessage = ({ data }) => (events.close(), resolve(JSON.parse(data)));
    events.onerror = () => (events.close(), reject(silence()));
  }));
}

/**
 * Sends a pattern to open or to paste, and returns any warnings.
 * @param {"open" | "paste"} route
 * @param {File | string} body
 */
export function upload(route, body) {
  const query = new URLSearchParams(typeof body === "string" ? {} : { name: body.name });
  return inTurn(async () => (await request(`${route}?${query}`, { method: "POST", body })).text());
}

/** @param {Box} [box] */
const queryOf = (box) => Object.entries(box ?? {}).map(([name, value]) => `${name}=${value}`).join("&");

/**
 * Returns the live cells in a box, or with none all the live cells.
 * @param {Box} [box]
 */
export function fetchRLE(box) {
  return inTurn(async () => new Blob([await (await request(`copy?${queryOf(box)}`)).text()], { type: "text/plain" }));
}

/** Downloads the grid. It takes its turn among the commands, so that Quit waits for it. */
export function save() {
  return inTurn(async () => {
    const response = await request("save");
    const download = response.headers.get("Content-Disposition")?.split("=")[1];
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/**
 * Returns the shade of each pixel: 0 for no live cells, up to 255 for all.
 * @param {View} view
 */
export async function fetchShades(view, more = "") {
  return new Uint8Array(await (await request(`frame?${queryOf(view)}${more}`)).arrayBuffer());
}
