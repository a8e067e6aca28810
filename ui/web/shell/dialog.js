/** A modal card. The browser keeps the focus inside it, and closes it on Escape. */

import { button, html, write } from "../stage/dom.js";

/**
 * @param {Node} parent
 * @param {string} title
 * @param {string} name Its class and test id.
 * @returns {HTMLDialogElement} Open, and removed when it closes.
 */
export function openDialog(parent, title, name) {
  const dialog = html("dialog", name, parent);
  dialog.dataset.testid = name;
  dialog.ariaLabel = title;
  const head = html("header", "", dialog);
  write(html("h2", "", head), title);
  button("×", head, () => dialog.close(), "close").ariaLabel = "Close";
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  dialog.showModal();
  return dialog;
}
