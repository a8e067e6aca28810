/** A text box laid over a mark, to type a number or a name in place. */

import { clamp, html } from "./dom.js";

const NARROWEST = 84;

/**
 * Enter or a click elsewhere keeps the text; Escape drops it.
 * @param {HTMLElement} parent A positioned element.
 * @param {Element} over
 * @param {string} text
 * @param {(text: string) => void} keep
 */
export function openEditor(parent, over, text, keep) {
  parent.querySelector(".editor")?.blur();
  const [frame, target] = [parent, over].map((element) => element.getBoundingClientRect());
  const width = Math.max(NARROWEST, target.width);
  const input = html("input", "editor", parent);
  input.ariaLabel = "New value";
  input.value = text;
  Object.assign(input.style, {
    width: `${width}px`,
    left: `${clamp(target.x - frame.x + (target.width - width) / 2, 0, frame.width - width)}px`,
    top: `${target.y - frame.y + target.height / 2}px`,
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.value = text;
    if (!["Enter", "Escape"].includes(event.key) || event.isComposing) return;
    input.blur();
    over.focus();
  });
  input.addEventListener(
    "blur",
    () => {
      if (input.value !== text) keep(input.value);
      input.remove();
    },
    { once: true },
  );
  input.focus();
  input.select();
}
