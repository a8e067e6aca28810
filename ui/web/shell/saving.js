/** Hands the reader a file. */

import { html } from "../stage/dom.js";

/** @type {(content: Blob, name: string) => void} */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(html("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
