/** A row of buttons over the picture, for a scene that has several views of one thing. */

import { button, html, set } from "./dom.js";

export class Tabs {
  /**
   * @param {HTMLElement} parent
   * @param {(message: object) => void} send
   */
  constructor(parent, send) {
    this.send = send;
    this.element = html("div", "tabs");
    parent.prepend(this.element);
  }

  /** @param {{name: string, label: string, choices: Record<string, string>, chosen: string}} [tabs] */
  load(tabs) {
    this.element.hidden = !tabs;
    if (!tabs) return;
    set(this.element, { role: "group", "aria-label": tabs.label });
    Object.entries(tabs.choices).forEach(([id, label], index) => {
      const choose = () => this.send({ kind: "edit", action: tabs.name, item: [id] });
      const tab = this.element.children[index] ?? button(label, this.element, choose);
      set(tab, { "aria-pressed": String(id === tabs.chosen) });
    });
  }
}
