/** Joins the stage to Streamlit, and adds what needs a server: the address, sharing and talks. */

import { claimAddress, keepAddress } from "./address.js";
import { button } from "../stage/dom.js";
import { kept } from "./keeping.js";
import { showKeys } from "./key-help.js";
import { listenForKeys } from "../stage/keys.js";
import { Outbox } from "./outbox.js";
import { Presenter } from "./presenter.js";
import { openShare } from "./share.js";
import { mount } from "../stage/stage.js";

class Bridge {
  /** @param {ShadowRoot} element */
  constructor(element) {
    this.element = element;
    this.outbox = new Outbox(element);
  }

  /** @param {Record<string, any>} data */
  render(data) {
    const { send } = this.outbox;
    // An answer to this stage may arrive after it was left, so only a fresh drawing claims.
    const fresh = !data.preview && !this.outbox.flying;
    this.outbox.answered(data);
    this.data = data;
    if (data.talk) {
      const tools = { send, share: this.#share, help: this.#help, stage: () => this.stage };
      this.presenter ??= new Presenter(this.element, data.talk, tools);
      this.presenter.load(data);
    }
    const unanswered = Boolean(this.outbox.flying);
    const stage = mount(this.presenter?.slot ?? this.element, { ...data, unanswered }, send);
    if (data.preview) return;
    if (data.fresh && !this.offered && kept()) send({ kind: "restore", text: kept() });
    this.offered = true;
    if (stage !== this.stage) this.#equip(stage);
    this.stage = stage;
    if (fresh) claimAddress();
    stage.painted();
  }

  /** @param {import("../stage/stage.js").Stage} stage */
  #equip(stage) {
    button("Share", stage.transport.element, this.#share, "share");
    listenForKeys({ "?": this.#help }, stage.root, stage.signal);
    stage.painted = () => keepAddress(this.data.address, stage.clock, stage.root);
  }

  #share = () => openShare(this.element, this.stage, this.data, this.outbox.ask);
  #help = () => showKeys(this.element, Boolean(this.data.talk));
}

/** @type {WeakMap<ShadowRoot, Bridge>} */
const bridges = new WeakMap();

/** @param {{data: Uint8Array, parentElement: ShadowRoot, setTriggerValue: Function}} component */
export function render({ data: bytes, parentElement, setTriggerValue }) {
  if (!bridges.has(parentElement)) bridges.set(parentElement, new Bridge(parentElement));
  const bridge = bridges.get(parentElement);
  bridge.outbox.post = (batch) => setTriggerValue("batch", batch);
  bridge.render(JSON.parse(new TextDecoder().decode(bytes)));
}
