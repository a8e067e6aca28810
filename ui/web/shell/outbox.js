/** Messages to Python, with one numbered batch in flight. */

const RESEND_AFTER = 2500;
const POLL_AFTER = 250;
const SLOWEST_POLL = 800; // long work is asked after less often, or a class would drown in polls
const IDLE_POLL_AFTER = 1500;

export class Outbox {
  /** @type {object[]} */
  waiting = [];
  /** @type {{id: string, messages: object[]} | null} */
  flying = null;
  #name = Math.random().toString(36).slice(2);
  #count = 0;
  #timer = 0;
  #working = false;
  #polls = 0;
  /** @type {Map<string, (answer: Record<string, any>) => void>} */
  #questions = new Map();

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

  /** @type {import("./share.js").Ask} */
  ask = (question) =>
    new Promise((resolve, reject) => {
      const id = `${this.#name}-${this.#count++}`;
      this.#questions.set(id, (answer) =>
        answer.error ? reject(new Error(answer.error)) : resolve(answer),
      );
      this.send({ kind: "ask", idle: true, id, ...question });
    });

  /** @param {Record<string, any>} data */
  answered({ acknowledged, progress, stopped, preview, answers = {}, talk }) {
    if (this.flying && this.flying.id !== acknowledged && !preview) return;
    for (const [id, answer] of Object.entries(answers)) {
      this.#questions.get(id)?.(answer);
      this.#questions.delete(id);
    }
    this.flying = null;
    clearTimeout(this.#timer);
    const working = Boolean(progress) && !stopped;
    if (this.#working && !working) this.waiting.push({ kind: "poll" }); // for the rest of the page
    this.#working = working;
    this.#polls = working ? this.#polls + 1 : 0;
    const pause = Math.min(SLOWEST_POLL, Math.max(POLL_AFTER, 25 * this.#polls));
    if (this.waiting.length) this.#launch();
    else if (working) this.#later(() => this.send({ kind: "poll", midway: true }), pause);
    else if (talk?.ready < 1)
      this.#later(() => this.send({ kind: "poll", idle: true }), IDLE_POLL_AFTER);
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
