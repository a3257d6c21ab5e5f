// The second click of a double click goes to what the first went to, or nowhere.

/** The last press that counted. @type {{x: number, y: number, time: number, target: EventTarget | null}} */
let last = { x: 0, y: 0, time: -Infinity, target: null };
let swallowing = false;

/** Says that the last click has changed what a second would mean. */
export function once() {
  last.target = null;
}

/** @param {MouseEvent} event */
function screen(event) {
  const { type, clientX: x, clientY: y, timeStamp: time, target } = event;
  if (type === "pointerdown") {
    swallowing = time - last.time < 500 && Math.hypot(x - last.x, y - last.y) < 12 && target !== last.target;
    if (!swallowing) last = { x, y, time, target };
  }
  if (swallowing && (type !== "click" || event.detail > 0)) { // a key clicks with no detail
    event.stopPropagation();
    event.preventDefault();
  }
}

for (const type of /** @type {const} */ (["pointerdown", "pointerup", "click"])) addEventListener(type, screen, { capture: true });
