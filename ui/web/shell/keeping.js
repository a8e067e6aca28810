/** Keeps a speaker's own talk in the tab's storage, so that a reload does not lose it. */

import { html } from "../stage/dom.js";

const KEY = "company-you-keep talk";

/** @param {string} text A talk file. One that is too large for the storage is not kept. */
export function keep(text) {
  try {
    sessionStorage.setItem(KEY, text);
  } catch {
    sessionStorage.removeItem(KEY);
  }
}

/** @returns {string | null} */
export const kept = () => sessionStorage.getItem(KEY);

/** @type {(content: Blob, name: string) => void} */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(html("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let saved = "";

/**
 * The unseen component on the page "Talks".
 * @param {{data: Uint8Array, setTriggerValue: Function}} component
 */
export function render({ data: bytes, setTriggerValue }) {
  const { text, fresh, save } = JSON.parse(new TextDecoder().decode(bytes));
  if (fresh && kept()) return setTriggerValue("batch", kept());
  keep(text);
  if (save && save !== saved) saveAs(new Blob([text]), "talk.json");
  saved = save;
}
