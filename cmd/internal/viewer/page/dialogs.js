// The dialogs: the built-in patterns, and the forms.

import { dialog, element, sentence } from "./dom.js";
import { tell } from "./editing.js";
import { send, stop } from "./server.js";

/** @import {Editing} from "./editing.js" */
/** @import {State} from "./server.js" */

/**
 * Fills the menu of patterns, the first time.
 * @param {State} state
 */
export function listPatterns({ patterns = [] }) {
  if (element("choices").firstChild) return;
  for (const { name, description } of patterns) {
    const replace = Object.assign(document.createElement("button"), { value: name, textContent: name, onclick: () => tell({ do: "pattern", name }) });
    replace.append(Object.assign(document.createElement("small"), { textContent: description }));
    const add = Object.assign(document.createElement("button"), {
      name, textContent: "Add", ariaLabel: `Add ${name} to what is there`, title: "Place it on what is there", onclick: () => tell({ do: "hold", name }),
    });
    element("choices").append(replace, add);
  }
  element("choices").firstElementChild?.setAttribute("autofocus", ""); // or the list itself would have the focus, when it scrolls
}

/**
 * Has a dialog's form do something with its fields. A refusal shows in the dialog, which stays open. To close it stops what it is doing.
 * @param {string} id
 * @param {(fields: Record<string, string>) => Promise<unknown>} submit
 */
function bindForm(id, submit) {
  const form = /** @type {HTMLFormElement} */ (dialog(id).querySelector("form"));
  const refusal = /** @type {HTMLElement} */ (form.querySelector(".refusal"));
  dialog(id).addEventListener("close", () => {
    if (form.ariaBusy === "true") stop();
    refusal.textContent = "";
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    await submit(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]))).then(
      () => dialog(id).close(),
      (error) => dialog(id).open && (refusal.textContent = sentence(error.message)),
    );
    form.ariaBusy = "false"; // before the event of its closing
  });
}

/**
 * Opens a form, with some of its fields filled in and the first ready to be typed over.
 * @param {string} id
 * @param {Record<string, string>} [fields]
 */
export function ask(id, fields = {}) {
  for (const [name, value] of Object.entries(fields)) Object.assign(dialog(id).querySelector(`[name=${name}]`) ?? {}, { value });
  dialog(id).showModal();
  /** @type {HTMLInputElement | null} */ (dialog(id).querySelector("input, textarea"))?.select();
}

/** @param {Editing} editing */
export function bindDialogs(editing) {
  bindForm("new-dialog", (fields) => send({ do: "new", new: fields }));
  bindForm("go-dialog", ({ generation }) => send({ do: "go", generation }));
  bindForm("paste-dialog", ({ text }) => editing.paste(text));
  for (const box of document.querySelectorAll("dialog")) {
    // Any button but a form's own closes its dialog before it acts, and so does a click outside.
    box.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const outside = target === box && !box.querySelector("form") && (x < left || x > right || y < top || y > bottom);
      if (outside || (target instanceof Element && target.closest("button:not([type=submit])"))) box.close();
    }, { capture: true });
  }
}
