/** The unseen component on every page. It does for the page what Streamlit does not. */

import { reconcile } from "./keeping.js";
import { saveAs } from "./saving.js";

const CONNECTION = "data-test-connection-state";

/** @type {(message: object) => void} */
let post;
let turn = "";

// Streamlit may reconnect to a new session without running it, and then drops every click.
const app = document.querySelector(`[${CONNECTION}]`);
new MutationObserver(() => {
  if (app.getAttribute(CONNECTION) === "CONNECTED") setTimeout(() => post?.({ kind: "wake" }));
}).observe(app, { attributeFilter: [CONNECTION] });

/** On a phone the scenes' names scroll on one line. */
function showPresentTab() {
  const here = document.querySelector(".st-key-tabs .here");
  if (!here) return;
  const { x, width } = here.getBoundingClientRect();
  here.closest(".st-key-tabs").scrollLeft += x - (innerWidth - width) / 2;
}

/** @param {{data: Uint8Array, setTriggerValue: Function}} component */
export function render({ data: bytes, setTriggerValue }) {
  const data = JSON.parse(new TextDecoder().decode(bytes));
  post = (message) => setTriggerValue("batch", message);
  if (data.scene) showPresentTab();
  if (!data.turn || data.turn === turn) return;
  turn = data.turn; // the page "Talks" has no stage to keep its talk
  const restore = reconcile(data);
  if (restore) post(restore);
  else if (data.save) saveAs(new Blob([data.save]), "talk.json");
}
