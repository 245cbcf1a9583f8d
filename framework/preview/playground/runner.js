// Gives requests to the worker one at a time. A worker cannot be interrupted, so one that is stuck
// on work that nobody wants any more is replaced. The page makes a forgotten map again by itself.

/** How long unwanted work may go on, in milliseconds. */
const patience = 1000;

export class Runner {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #opening;

  /** @param {() => object} opening The request "open", which a new worker gets first. */
  constructor(opening) {
    this.#opening = opening;
  }

  /**
   * As fetch does.
   * @param {string} name
   * @param {object} request
   * @param {AbortSignal | null} [signal]
   * @returns {Promise<Response>}
   */
  send(name, request, signal) {
    const reply = this.#queue.then(async () => {
      signal?.throwIfAborted();
      if (!this.#worker && name !== "open") await this.#ask("open", this.#opening());
      signal?.throwIfAborted();
      const response = await this.#ask(name, request, signal);
      signal?.throwIfAborted();
      return response;
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }

  /**
   * @param {string} name
   * @param {object} request
   * @param {AbortSignal | null} [signal]
   * @returns {Promise<Response>}
   */
  #ask(name, request, signal) {
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve) => {
      let timer = 0;
      const onAbort = () => (timer = setTimeout(giveUp, patience, "the work was not wanted"));
      /** @param {Response} response */
      const finish = (response) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", onAbort);
        resolve(response);
      };
      /** @param {string} why */
      const giveUp = (why) => {
        worker.terminate();
        this.#worker = null;
        finish(new Response(`Mapstage stopped: ${why}`, { status: 500 }));
      };
      signal?.addEventListener("abort", onAbort);
      worker.onerror = () => giveUp("its files could not be loaded");
      worker.onmessage = ({ data: { failure, status, type, bytes } }) => {
        if (failure) giveUp(failure);
        else finish(new Response(bytes, { status, headers: { "Content-Type": type } }));
      };
      worker.postMessage({ name, body: JSON.stringify(request) });
    });
  }
}
