/** A scene's controls, drawn from its settings. */

export class Controls {
  /**
   * @param {HTMLElement} parent
   * @param {(message: object) => void} send
   */
  constructor(parent, send) {
    this.parent = parent;
    this.send = send;
  }

  /** @param {Record<string, any>} [controls] */
  load(controls) {
    this.controls = controls;
  }
}
