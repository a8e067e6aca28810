/** The strip that says what is wrong, or how far long work has come. */

import { button, html, write } from "./dom.js";

export class Status {
  /**
   * @param {HTMLElement} over Errors lie over this.
   * @param {HTMLElement} parent
   * @param {(message: object) => void} send
   */
  constructor(over, parent, send) {
    this.error = html("p", "error", over);
    this.error.role = "alert";
    this.notice = html("p", "notice", parent);
    this.notice.role = "status";
    parent.prepend(this.notice);
    this.work = html("div", "work", parent);
    this.bar = html("progress", "", this.work);
    this.bar.ariaLabel = "Work done";
    this.doing = html("span", "", this.work);
    this.toggle = button("", this.work, () => send({ kind: this.stopped ? "again" : "stop" }));
  }

  /** @param {Record<string, any>} data */
  load({ error, notice, progress, stopped }) {
    this.stopped = stopped;
    this.error.hidden = !error;
    write(this.error, error ?? "");
    write(this.notice, notice ?? "");
    this.work.hidden = !progress;
    if (!progress) return;
    this.bar.value = progress.done;
    write(this.doing, stopped ? `Stopped at ${Math.round(100 * progress.done)}%` : progress.doing);
    write(this.toggle, stopped ? "Start again" : "Stop");
  }
}
