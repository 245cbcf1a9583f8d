// Answers each message with the reply of the preview's own code, off the page's thread.
import instantiate from "./program.js";

const loading = instantiate();

/** @param {MessageEvent<{name: string, body: string}>} message */
self.onmessage = async ({ data: { name, body } }) => {
  try {
    const program = await loading;
    const texts = [`/api/${name}`, body].map((text) => program.stringToNewUTF8(text));
    const at = program._playground_answer(texts[0], texts[1]) / 4;
    for (const text of texts) program._free(text);
    const [status, type, start, size] = program.HEAPU32.subarray(at, at + 4);
    const bytes = program.HEAPU8.slice(start, start + size);
    postMessage({ status, type: program.UTF8ToString(type), bytes }, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
