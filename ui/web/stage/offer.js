/** The card that describes data which is not here yet, and asks before anything is fetched. */

import { button, html, write } from "./dom.js";

export class Offer {
  /**
   * @param {HTMLElement} parent
   * @param {(message: object) => void} send
   */
  constructor(parent, send) {
    this.element = html("section", "offer", parent);
    this.element.dataset.testid = "offer";
    this.title = html("h3", "", this.element);
    this.about = html("p", "", this.element);
    this.facts = html("dl", "", this.element);
    this.failure = html("p", "failure", this.element);
    this.failure.role = "alert";
    this.accept = button("", this.element, () => send({ kind: "download" }));
    const leave = () => send({ kind: "edit", action: "open", item: this.elsewhere });
    this.instead = button("", this.element, leave, "instead");
  }

  /** @param {Record<string, any> | null} offer */
  load(offer) {
    this.element.hidden = !offer;
    if (!offer) return;
    write(this.title, offer.title);
    write(this.about, offer.about);
    write(this.failure, offer.error);
    write(this.accept, offer.button);
    this.accept.disabled = Boolean(offer.progress);
    const [label = "", elsewhere] = offer.instead ?? [];
    this.elsewhere = elsewhere;
    this.instead.hidden = !elsewhere;
    write(this.instead, `${label} →`);
    this.facts.replaceChildren();
    for (const [term, fact] of Object.entries(offer.facts)) {
      write(html("dt", "", this.facts), term);
      write(html("dd", "", this.facts), fact);
    }
  }
}
