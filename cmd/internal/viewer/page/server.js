// What the page and the command say to each other.

/** @typedef {{top: number, left: number, rows: number, columns: number}} Box */
/** @typedef {[row: number, column: number]} Cell */

/**
 * The twin of State in state.go.
 * @typedef {object} State
 * @property {"graphic" | "view" | "lab"} mode
 * @property {string} title
 * @property {string} message
 * @property {boolean} closed
 * @property {number} scene
 * @property {number} version
 * @property {string} rule
 * @property {"hard" | "torus" | "open"} edges
 * @property {number} rows
 * @property {number} columns
 * @property {Box} life
 * @property {string} generation
 * @property {number} population
 * @property {[generation: number, population: number][]} history
 * @property {boolean} playing
 * @property {number} speed
 * @property {{name: string, description: string}[]} [patterns]
 * @property {boolean} clickable
 * @property {boolean} startButton
 */

/** @typedef {{do: string, cells?: Cell[], alive?: boolean, speed?: number, name?: string}} Command */

/**
 * Rows by columns of pixels, each for a square of shrink cells a side, from the cell at top and left.
 * @typedef {Box & {shrink: number}} View
 */

/**
 * Listens for states until the last.
 * @param {(state: State) => void} onState
 * @param {() => void} onSilence
 */
export function listen(onState, onSilence) {
  const events = new EventSource("states");
  events.onerror = onSilence;
  events.onmessage = (event) => {
    /** @type {State} */
    const state = JSON.parse(event.data);
    if (state.closed) events.close();
    onState(state);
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
  const response = await fetch(address, options);
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/** @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/** @param {() => Promise<unknown>} action */
function inTurn(action) {
  const done = lastCommand.then(action);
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
 * Returns the shade of each pixel: 0 for no life, up to 255 for nothing else.
 * @param {View} view
 */
export async function fetchShades(view) {
  const query = Object.entries(view).map(([name, value]) => `${name}=${value}`).join("&");
  return new Uint8Array(await (await request(`frame?${query}`)).arrayBuffer());
}
