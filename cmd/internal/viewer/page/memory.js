// What a reload keeps. It is in the tab's history, which works where storage is blocked.

/** @typedef {{scene?: number, camera?: object, tool?: import("./pointer.js").Tool}} Memory */

/** @type {Readonly<Memory>} */
export const recalled = history.state ?? {};

/** @type {Memory} */
const memory = { ...recalled };
let timer = 0;

function store() {
  clearTimeout(timer);
  timer = 0;
  history.replaceState(memory, "");
}

/**
 * Stores something soon, as browsers allow only a few changes of the history a second.
 * @param {Memory} more
 */
export function remember(more) {
  Object.assign(memory, more);
  timer ||= setTimeout(store, 400);
}

addEventListener("beforeunload", store);
