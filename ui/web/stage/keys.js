/** Page-wide keys that leave typing, sliders and keyboard-focused buttons alone. */

const TYPING =
  "textarea, select, input:not([type=range], [type=checkbox], [type=radio]), [contenteditable]";
const OWN_ARROWS = "[role=slider], input[type=range], [role=grid], canvas, [role=menu] *";
const OWN_SPACE = "button, summary, a, input[type=checkbox], input[type=radio]";
const PRINTED = /^\S$/;

/** @type {(event: KeyboardEvent) => string} */
const nameOf = ({ key }) => (PRINTED.test(key) ? key.toLowerCase() : key);

/**
 * @param {Record<string, () => void>} actions By `KeyboardEvent.key`, with letters in lower case.
 * @param {Element} root Sliders inside it share the actions.
 * @param {AbortSignal} signal
 */
export function listenForKeys(actions, root, signal) {
  // A button that was only clicked keeps the focus, but its reader expects Space to play.
  let tabbing = false;
  const options = { capture: true, signal };
  window.addEventListener("pointerdown", () => (tabbing = false), options);

  /** @param {KeyboardEvent} event */
  const ours = (event) => {
    const target = event.composedPath().find((node) => node instanceof Element) ?? document.body;
    if (!root.isConnected || root.closest("[inert]") || !(nameOf(event) in actions)) return false;
    if (event.altKey || event.ctrlKey || event.metaKey) return false;
    if (event.shiftKey && !PRINTED.test(event.key)) return false;
    if (event.key.startsWith("Page")) return true; // a clicker works wherever the focus is
    if (target.matches(TYPING) || target.closest("dialog")) return false;
    if (event.key === " ") return !(tabbing && target.matches(OWN_SPACE));
    if (tabbing && target.matches("[type=radio]")) return false;
    return root.contains(target) || !target.matches(OWN_ARROWS);
  };

  const onKey = (event) => {
    tabbing ||= event.key === "Tab";
    if (!ours(event)) return;
    if (event.type === "keydown") actions[nameOf(event)]();
    if (event.key === "Escape") return; // it may also have a menu to close
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener("keydown", onKey, options);
  window.addEventListener("keyup", onKey, options);
}
