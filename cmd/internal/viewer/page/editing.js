// Patterns on their way in and out: the selection, the clipboard, the clip, and files.

import { once } from "./clicks.js";
import { closeDialogs, sentence } from "./dom.js";
import { fetchRLE, send, sendIf, upload } from "./server.js";
import { remark, showError, showPlace, succeeds } from "./status.js";

/** @import {Board} from "./board.js" */
/** @import {Cell, Command} from "./server.js" */

/**
 * Sends a command, shows any refusal, and reports whether it succeeded.
 * @param {Command} command
 */
export const tell = (command) => succeeds(send(command));

export class Editing {
  /** What is on its way to the clipboard, if anything. @type {Promise<string> | undefined} */
  #copying;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    const editable = () => board.state?.mode === "view" && !document.querySelector("dialog[open]");
    addEventListener("paste", async ({ clipboardData: data }) => {
      if (!data || !editable()) return;
      const content = data.getData("text/plain") || data.files[0] || "";
      this.paste((await this.#copying) || content).catch(showError);
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const data = event.dataTransfer;
      if (!data || (!data.files[0] && event.target instanceof HTMLTextAreaElement)) return;
      event.preventDefault(); // or the browser would leave the page for the file
      if (board.state?.mode !== "view") return;
      closeDialogs();
      (data.files[0] ? this.open(data.files[0]) : this.paste(data.getData("text/plain"))).catch(showError);
    });
  }

  /** @param {File} content */
  async open(content) {
    remark(sentence((await upload("open", content)).warning));
  }

  /** @param {File | string} content */
  async paste(content) {
    if (typeof content === "string" && !content.trim()) throw new Error("there is no text to paste");
    remark(sentence((await upload("paste", content)).warning));
  }

  /**
   * Begins to move the selection, held at a cell.
   * @param {Cell} [cell]
   */
  lift(cell) {
    const { marks } = this.board;
    const { box, selection: shown } = marks;
    if (!shown) return remark("Select a box first.");
    marks.lift(shown, cell ?? [shown.top + Math.floor(shown.rows / 2), shown.left + Math.floor(shown.columns / 2)]);
    tell({ do: "lift", box }).then((done) => done || marks.release());
  }

  async place() {
    const { marks } = this.board;
    const { landing } = marks;
    if (!landing) return;
    once();
    marks.land();
    if (!(await tell({ do: "place", cells: [[landing.top, landing.left]] })) && this.board.state) marks.resume(this.board.state);
  }

  drop() {
    this.board.marks.release();
    tell({ do: "drop" });
  }

  /**
   * Undoes or redoes. A clip is dropped instead, as it is the newest thing to take back.
   * @param {"undo" | "redo"} way
   */
  undoOrRedo(way) {
    if (way === "undo" && this.board.marks.landing) return this.drop();
    this.deselect();
    tell({ do: way });
  }

  deselect() {
    this.board.marks.selection = undefined;
    showPlace(this.board);
    this.board.refresh();
  }

  selectAll() {
    this.board.marks.selectsAll = true;
    showPlace(this.board);
  }

  /** Copies the selection or else all the live cells, and reports whether the clipboard has it. */
  async copy() {
    const text = fetchRLE(this.board.marks.box);
    // A browser allows the writing only straight after a key or a click, so the text comes as a promise.
    const item = new ClipboardItem({ "text/plain": text.then((text) => new Blob([text], { type: "text/plain" })) });
    const outcomes = Promise.allSettled([text, navigator.clipboard.write([item])]);
    const copying = (this.#copying = outcomes.then(([fetched, written]) => (fetched.status === "fulfilled" && written.status === "fulfilled" ? fetched.value : "")));
    const [fetched, written] = await outcomes;
    // A paste that the browser has already read the clipboard for may yet arrive.
    setTimeout(() => this.#copying === copying && (this.#copying = undefined), 200);
    if (fetched.status === "rejected") showError(fetched.reason);
    else remark(written.status === "rejected" ? "The browser does not let this page copy. Save works without the clipboard." : "Copied as RLE.");
    return !!(await copying);
  }

  /** @param {boolean} copying */
  async erase(copying) {
    const { box, selectsAll } = this.board.marks;
    if (!box && !selectsAll) return remark("Select a box first.");
    if (copying) send({ do: "pause" }).catch(showError); // so that what is copied is what goes
    remark("");
    if (await sendIf(copying ? this.copy() : Promise.resolve(true), { do: "erase", box })) this.deselect();
  }
}
