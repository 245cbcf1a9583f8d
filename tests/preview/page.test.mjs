// Runs the tests in page/, or those of the files named, in one process: a browser is slow to start.
import fs from "node:fs";
import { closeBrowsers } from "./pages.mjs";

const folder = new URL("page/", import.meta.url);
const named = process.argv.slice(2);
for (const file of named.length > 0 ? named : fs.readdirSync(folder))
  await import(new URL(file, folder));
await closeBrowsers();
