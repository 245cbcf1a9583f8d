// web_imports.mjs LIBRARY...: fails if a library for the web takes anything of C++ from the engine.
// The engine's C++ runtime has no exceptions, and what binds to it aborts the game.
import fs from "node:fs";

// __cxa_atexit belongs to the C library. Boost leaves a few symbols of its own visible, but the
// engine has no Boost, so those bind to the library's own.
const ofCpp =
  /^(_Z(?!N5boost)|__cxa_(?!atexit$)|_Unwind_|__cpp_exception|__wasm_lpad|__dynamic_cast)/;

for (const file of process.argv.slice(2)) {
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(fs.readFileSync(file)));
  const names = imports.map(({ name }) => name).filter((name) => ofCpp.test(name));
  console.log(`${file}: ${imports.length} imports, ${names.length} of C++`, ...names);
  if (names.length > 0) process.exitCode = 1;
}
