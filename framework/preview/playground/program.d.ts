// What Emscripten makes of entry.cpp, as program.js.
export default function instantiate(): Promise<{
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  UTF8ToString(address: number): string;
  stringToNewUTF8(text: string): number;
  _free(address: number): void;
  _playground_answer(path: number, body: number): number;
}>;
