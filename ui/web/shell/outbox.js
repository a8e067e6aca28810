/** Messages to Python, with one numbered batch in flight. */

const RESEND_AFTER = 2500;
const SLOW_NETWORK = 500; // characters a millisecond; a talk with images takes a while to arrive
const POLL_AFTER = 50;
const SLOWER_BY = 30;
const SLOWEST_POLL = 800; // long work is asked after less often, or a class would drown in polls
const IDLE_POLL_AFTER = 1500;
const REDRAW = { kind: "poll" }; // not midway, so the rest of the page follows

/** @typedef {{message: Record<string, any>, settle: () => void}} Letter */

export class Outbox {
  /** @type {Letter[]} */
  waiting = [];
  /** @type {{id: string, letters: Letter[]} | null} */
  flying = null;
  /** Python passes over a batch that was meant for another session. */
  session = "";
  /** @type {Letter[]} Those that the static site has taken, and keeps until its Python has started. */
  #kept = [];
  #name = Math.random().toString(36).slice(2);
  #count = 0;
  #timer = 0;
  #working = false;
  #polls = 0;
  /** @type {Record<string, any>} Those that came with the latest answer. */
  #answers = {};

  /** @param {ShadowRoot} element */
  constructor(element) {
    this.element = element;
  }

  /** @type {(message: Record<string, any>) => Promise<void>} Settles once it has been answered. */
  send = (message) =>
    new Promise((settle) => {
      // Of a drag's waiting steps only the newest matters.
      const last = this.waiting.at(-1)?.message;
      const same = last?.action === message.action && last?.name === message.name;
      if (message.continues && last?.continues && same) this.waiting.pop().settle();
      this.waiting.push({ message, settle });
      if (!this.flying) this.#launch();
    });

  /** @type {import("./share.js").Ask} */
  ask = async (question) => {
    const id = `${this.#name}-${this.#count++}`;
    await this.send({ kind: "ask", id, ...question });
    const answer = this.#answers[id];
    if (answer.error) throw new Error(answer.error);
    return answer;
  };

  /**
   * Turn to a new session: first this message, then all that the old one left unanswered.
   * @param {string} session
   * @param {Record<string, any>} message
   * @param {Outbox} [before] The one that held them, if the stage has been mounted anew since.
   */
  restart(session, message, before = this) {
    if (session === this.session) return;
    this.session = session;
    const unanswered = [...(before.flying?.letters ?? []), ...before.waiting.splice(0)];
    this.waiting.unshift({ message, settle() {} }, ...unanswered.filter((each) => each.message.kind !== message.kind));
    this.#launch();
  }

  /** @param {Record<string, any>} data */
  answered({ session, acknowledged, progress, stopped, answers, talk, lesson, kept }) {
    this.session = session;
    if (this.flying && this.flying.id !== acknowledged) return;
    this.#answers = answers;
    if (!kept) for (const { settle } of this.#kept.splice(0)) settle();
    this.flying?.letters.forEach((letter, n) => (kept?.includes(n) ? this.#kept.push(letter) : letter.settle()));
    this.flying = null;
    clearTimeout(this.#timer);
    const working = Boolean(progress) && !stopped;
    if (this.#working && !working) this.waiting.push({ message: REDRAW, settle() {} });
    this.#working = working;
    this.#polls = working ? this.#polls + 1 : 0;
    const pause = Math.min(SLOWEST_POLL, POLL_AFTER + SLOWER_BY * this.#polls);
    if (this.waiting.length) this.#launch();
    else if (working) this.#later(() => this.send({ kind: "poll", midway: true }), pause);
    else if (lesson?.ready < 1) this.#later(() => this.send({ kind: "poll", midway: true }), SLOWEST_POLL);
    else if (talk?.ready < 1)
      this.#later(() => this.send({ kind: "poll", midway: true }), IDLE_POLL_AFTER);
  }

  #launch() {
    this.flying = { id: `${this.#name}-${this.#count++}`, letters: this.waiting.splice(0) };
    const post = () => {
      const { id, letters } = this.flying;
      const messages = letters.map(({ message }) => message);
      this.post({ id, session: this.session, messages });
      // The server ignores a batch that it has seen.
      this.#later(post, RESEND_AFTER + JSON.stringify(messages).length / SLOW_NETWORK);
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
