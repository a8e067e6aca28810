/** Takes edits past Streamlit, to ui/host/shortcut.py. Its rerun and redrawing outlast their answer. */

const KINDS = ["edit", "set", "try", "undo", "redo", "pick", "seed", "reset", "pin", "poll", "screen"];
const CONNECTED = "[data-test-connection-state=CONNECTED]";
const OPEN_FOLD = ".st-key-story details[open]";

/** @type {Shortcut | undefined} That of the stage on the page. One that was left lingers until the run ends. */
let newest;

export class Shortcut {
  /** @type {(batch: object) => void} Through Streamlit. */
  usual;
  /** @type {Record<string, any>} The latest answer, by either way. */
  #data;
  /** @type {Set<string>} The batches whose answers have been overtaken. */
  #overtaken = new Set();
  #tried = "";

  /** @param {import("./bridge.js").Bridge} bridge */
  constructor(bridge) {
    this.bridge = bridge;
    bridge.outbox.post = this.#post;
  }

  /** @param {Record<string, any>} data Streamlit gives its last again, as on a change of theme. */
  render(data) {
    if (data.session !== this.#data?.session) this.#overtaken.clear();
    const overtaken = this.#overtaken.has(data.acknowledged);
    if (newest !== this && (overtaken || JSON.stringify(data) === JSON.stringify(this.#data))) return;
    if (!overtaken) this.#data = data;
    newest = this;
    this.bridge.render(this.#data);
  }

  /** @param {{id: string, session: string, messages: Record<string, any>[]}} batch */
  #post = async (batch) => {
    if (batch.id === this.#tried || !this.#takes(batch)) return this.usual(batch);
    this.#tried = batch.id;
    const { name: stage, acknowledged: after } = this.#data;
    const headers = { "Content-Type": "application/x-batch", "X-Session": batch.session };
    const request = { method: "POST", headers, body: JSON.stringify({ ...batch, stage, after }) };
    const data = await fetch(new URL("../answer", import.meta.url), request)
      .then((response) => (response.status === 200 ? response.json() : null))
      .catch(() => null);
    const { outbox, element } = this.bridge;
    if (outbox.flying?.id !== batch.id || !element.isConnected || newest !== this) return;
    if (!data) return this.usual(batch);
    this.#overtaken.add(after);
    this.render(data);
  };

  /** @type {(batch: {session: string, messages: Record<string, any>[]}) => boolean} */
  #takes({ session, messages }) {
    if (session !== this.#data?.session || !document.querySelector(CONNECTED)) return false;
    // Only Streamlit can bring the fold's numbers up to date.
    const folded = !document.querySelector(OPEN_FOLD);
    return messages.every(({ kind, midway }) => KINDS.includes(kind) && (folded || midway));
  }
}
