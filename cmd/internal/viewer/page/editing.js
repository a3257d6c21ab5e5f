// Patterns on their way in and out: the selection, the clipboard, the clip, and files.

import { once } from "./clicks.js";
import { sentence } from "./dom.js";
import { fetchRLE, fetchState, send, upload } from "./server.js";
import { remark, showError, showPlace } from "./status.js";

/** @import {Board} from "./board.js" */
/** @import {Cell, Command} from "./server.js" */

/**
 * Sends a command, shows any refusal, and reports whether it succeeded.
 * @param {Command} command
 */
export function tell(command) {
  remark("");
  return send(command).then(() => true, (error) => (showError(error), false));
}

export class Editing {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    const editable = () => board.state?.mode === "view" && !document.querySelector("dialog[open]");
    addEventListener("paste", ({ clipboardData: data }) => {
      if (data && editable()) this.paste(data.getData("text/plain") || data.files[0] || "").catch(showError);
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      const data = event.dataTransfer;
      if (!data || (!data.files[0] && event.target instanceof HTMLTextAreaElement)) return;
      event.preventDefault(); // or the browser would leave the page for the file
      if (board.state?.mode !== "view") return;
      for (const open of document.querySelectorAll("dialog")) open.close();
      (data.files[0] ? this.open(data.files[0]) : this.paste(data.getData("text/plain"))).catch(showError);
    });
  }

  /** @param {File} content */
  async open(content) {
    remark(sentence(await upload("open", content)));
  }

  /** @param {File | string} content */
  async paste(content) {
    if (typeof content === "string" && !content.trim()) throw new Error("there is no text to paste");
    remark(sentence(await upload("paste", content)));
  }

  /**
   * Begins to move the selection, held at a cell.
   * @param {Cell} [cell]
   */
  lift(cell) {
    const { marks } = this.board;
    const box = marks.selection;
    if (!box) return remark("Select a box first.");
    marks.lift(box, cell ?? [box.top + Math.floor(box.rows / 2), box.left + Math.floor(box.columns / 2)]);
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
    this.board.marks.selectAll();
    showPlace(this.board);
  }

  /** Copies the selection or else all the live cells, and reports whether the clipboard has it. */
  async copy() {
    const { selection, selectsAll } = this.board.marks;
    const text = fetchRLE(selectsAll ? undefined : selection);
    // A browser allows the writing only straight after a key or a click, so the text comes as a promise.
    const [fetched, written] = await Promise.allSettled([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
    if (fetched.status === "rejected") showError(fetched.reason);
    else remark(written.status === "rejected" ? "The browser does not let this page copy. Save works without the clipboard." : "Copied as RLE.");
    return written.status === "fulfilled" && fetched.status === "fulfilled";
  }

  /** @param {boolean} copying */
  async erase(copying) {
    const { selection, selectsAll } = this.board.marks;
    if (!selection) return remark("Select a box first.");
    if (copying || selectsAll) send({ do: "pause" }).catch(showError); // so that what is copied or selected is what goes
    if (copying && !(await this.copy())) return;
    const box = selectsAll ? (await fetchState()).live : selection;
    if (await tell({ do: "erase", box })) this.deselect();
  }
}
