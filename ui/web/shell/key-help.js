/** The list of keys. */

import { openDialog } from "./dialog.js";
import { html, write } from "../stage/dom.js";

const TALK = [
  ["PageDown, PageUp", "Next beat, previous beat"],
  ["R", "Reset this beat, and play it again"],
  ["1 to 9", "Try this"],
  ["N", "Speaker’s notes"],
  ["W", "The notes in a window of their own"],
  ["Q", "Link, QR code and exports"],
  ["B", "Blank the screen"],
  ["F", "Full screen on or off"],
  ["Esc", "Leave the talk"],
];
const PLAYBACK = [
  ["Space", "Play or pause"],
  ["← →", "Step one frame"],
  ["Home, End", "First frame, last frame"],
  ["?", "This list"],
];
const EDITS = [
  ["Ctrl or ⌘ + Z", "Undo; with Shift, redo"],
  ["Ctrl or ⌘ + Enter", "Apply what is typed in a box"],
];
const PICTURE = [
  ["Tab", "Go to a panel"],
  ["↑ ↓", "Go from mark to mark"],
  ["Enter", "Open its arithmetic"],
  ["Shift + arrows", "Move it, change its number, or pick a dot"],
  ["F2", "Type its name or number"],
  ["L, then L on another", "Link the two"],
  ["A", "Add a thing"],
];

/**
 * @param {Node} parent
 * @param {boolean} talking
 */
export function showKeys(parent, talking) {
  const columns = html("div", "columns", openDialog(parent, "Keys", "keys"));
  const groups = { ...(talking ? { Talk: TALK } : { Edits: EDITS }), Playback: PLAYBACK, "In the picture": PICTURE };
  for (const [title, keys] of Object.entries(groups)) {
    const section = html("section", "", columns);
    write(html("h3", "", section), title);
    const list = html("dl", "", section);
    for (const [key, does] of keys) {
      write(html("dt", "", list), key);
      write(html("dd", "", list), does);
    }
  }
}
