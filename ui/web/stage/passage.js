/** Running text under the picture, in which some parts light up. */

import { html, set, write } from "./dom.js";

export class Passage {
  #shown = "";

  /**
   * @param {HTMLElement} parent
   * @param {(selection: string[]) => void} pick
   */
  constructor(parent, pick) {
    this.pick = pick;
    this.element = html("p", "passage", parent);
    this.element.hidden = true;
    this.element.tabIndex = 0; // so that it scrolls by keyboard
    this.element.dataset.testid = "passage";
    set(this.element, { role: "group", "aria-label": "The text. ↑ and ↓ go from part to part." });
    this.element.addEventListener("keydown", (event) => {
      const inside = event.target !== this.element;
      const { nextElementSibling: next, previousElementSibling: previous } = event.target;
      if (event.key === "Enter") event.target.click();
      else if (event.key === "ArrowDown") (inside ? next : this.element.firstChild)?.focus();
      else if (event.key === "ArrowUp" && inside) previous?.focus();
      else return;
      event.preventDefault();
    });
  }

  /** @param {{words: string, lit: boolean, pick: string[]}[]} parts */
  load(parts) {
    this.element.hidden = !parts.length;
    if (this.#shown === JSON.stringify(parts)) return;
    this.#shown = JSON.stringify(parts);
    this.element.replaceChildren();
    for (const { words, lit, pick } of parts) {
      const part = html(lit ? "mark" : "span", "", this.element);
      write(part, words);
      this.element.append(" ");
      part.tabIndex = -1;
      if (!pick.length) continue;
      part.role = "button";
      part.addEventListener("click", () => this.pick(pick));
    }
    this.element.scrollTop = (this.element.querySelector("mark")?.offsetTop ?? 0) - 30;
  }
}
