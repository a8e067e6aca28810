/** A track is one value, or a list with a value for each frame. */

/**
 * @typedef {object} Moment
 * @property {number} from The frame being left.
 * @property {number} frame The frame being shown or approached.
 * @property {number} blend How far from one to the other, 0 to 1.
 */

/** @type {(track: any, frame: number) => any} */
export const at = (track, frame) =>
  Array.isArray(track) ? track[Math.min(frame, track.length - 1)] : track;

/**
 * Numbers and lists of numbers tween. Text switches, so no in-between number is ever printed.
 * @type {(a: any, b: any, blend: number) => any}
 */
export function mix(a, b, blend) {
  if (blend >= 1) return b;
  if (typeof a === "number" && typeof b === "number") return a + (b - a) * blend;
  if (Array.isArray(a) && a.length === b.length) return a.map((v, i) => v + (b[i] - v) * blend);
  return b;
}

/**
 * @param {Record<string, any>} tracks
 * @param {Moment} moment
 * @returns {Record<string, any>}
 */
export function sample(tracks, { from, frame, blend }) {
  const values = {};
  for (const name in tracks) {
    const track = tracks[name];
    values[name] = Array.isArray(track) ? mix(at(track, from), at(track, frame), blend) : track;
  }
  return values;
}

/** @type {(t: number) => number} */
export const ease = (t) => t * t * (3 - 2 * t);
