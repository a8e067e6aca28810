/** Joins the stage to Streamlit, keeping one numbered batch of messages in flight. */

import { mount } from "./stage.js";

const RESEND_AFTER = 2500;
const POLL_AFTER = 250;

class Outbox {
  /** @type {object[]} */
  waiting = [];
  /** @type {{id: string, messages: object[]} | null} */
  flying = null;
  #name = Math.random().toString(36).slice(2);
  #count = 0;
  #timer = 0;
  #working = false;

  /** @param {ShadowRoot} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Record<string, any>} message */
  send = (message) => {
    // Of a drag's waiting steps only the newest matters.
    const last = this.waiting.at(-1);
    if (message.continues && last?.continues && last.action === message.action) this.waiting.pop();
    this.waiting.push(message);
    if (!this.flying) this.#launch();
  };

  /** @param {Record<string, any>} data */
  answered({ acknowledged, progress, stopped, preview }) {
    if (this.flying && this.flying.id !== acknowledged && !preview) return;
    this.flying = null;
    clearTimeout(this.#timer);
    const working = Boolean(progress) && !stopped;
    if (this.#working && !working) this.waiting.push({ kind: "poll" }); // for the rest of the page
    this.#working = working;
    if (this.waiting.length) this.#launch();
    else if (working) this.#later(() => this.send({ kind: "poll", midway: true }), POLL_AFTER);
  }

  #launch() {
    this.flying = { id: `${this.#name}-${this.#count++}`, messages: this.waiting.splice(0) };
    const post = () => {
      this.post(this.flying);
      this.#later(post, RESEND_AFTER); // the server ignores a batch that it has seen
    };
    post();
  }

  /**
   * @param {() => void} action
   * @param {number} delay
   */
  #later(action, delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.isConnected && action(), delay);
  }
}

/** @type {WeakMap<ShadowRoot, Outbox>} */
const outboxes = new WeakMap();

/** @param {{data: Uint8Array, parentElement: ShadowRoot, setTriggerValue: Function}} component */
export function render({ data: bytes, parentElement, setTriggerValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  if (!outboxes.has(parentElement)) outboxes.set(parentElement, new Outbox(parentElement));
  const outbox = outboxes.get(parentElement);
  outbox.post = (batch) => setTriggerValue("batch", batch);
  outbox.answered(data);
  mount(parentElement, { ...data, unanswered: Boolean(outbox.flying) }, outbox.send);
}
