/** @typedef {(signal: AbortSignal) => Promise<void>} Task */

/** Runs one task at a time, and of those that wait, only the newest. */
export class Latest {
  /** @type {{controller: AbortController, since: number} | null} */
  #running = null;
  /** @type {Task | null} */
  #waiting = null;
  #patience;
  #onError;

  /**
   * @param {number} patience A task that is superseded may still finish within this many
   *   milliseconds of its start, so that a dragged slider shows a stream of quick maps.
   * @param {(error: unknown) => void} onError
   */
  constructor(patience, onError) {
    this.#patience = patience;
    this.#onError = onError;
  }

  /** @param {Task} task */
  run(task) {
    this.#waiting = task;
    if (!this.#running) return void this.#drain();
    const { controller, since } = this.#running;
    setTimeout(() => controller.abort(), since + this.#patience - performance.now());
  }

  async #drain() {
    for (let task; (task = this.#waiting); ) {
      const controller = new AbortController();
      this.#waiting = null;
      this.#running = { controller, since: performance.now() };
      try {
        await task(controller.signal);
      } catch (error) {
        if (!controller.signal.aborted) this.#onError(error);
      }
    }
    this.#running = null;
  }
}
