// What Emscripten makes of the C interface, as mapstage.js.
export type Module = {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  addFunction(callback: (...numbers: number[]) => number, signature: string): number;
} & Record<`_${string}`, (...numbers: number[]) => number>;

export default function instantiate(options: {
  wasmBinary?: ArrayBuffer | Uint8Array;
  locateFile?: () => string;
}): Promise<Module>;
