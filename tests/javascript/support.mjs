// The package as a user gets it, and a web server that knows nothing of Mapstage.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { folderWith, program } from "../preview/support.mjs";

export const configs = fs
  .readdirSync("configs")
  .filter((name) => name.endsWith(".yaml"))
  .map((name) => path.basename(name, ".yaml"));

export const native = (...words) =>
  execFileSync(program, ["generate", ...words], { maxBuffer: Infinity, stdio: "pipe" });

// A new project that has installed the packed package. Its entry.mjs exports all that that does.
export function installed(files = {}) {
  const root = folderWith({
    "package.json": "{}",
    "entry.mjs": 'export * from "mapstage";',
    ...files,
  });
  const words = ["install", "--offline", "--no-audit", "--no-fund", process.env.MAPSTAGE_PACKAGE];
  execFileSync("npm", words, { cwd: root });
  return root;
}

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

// Serves a folder on loopback, without keeping the process alive, and returns its address.
export async function serve(root, headers = {}) {
  const server = http.createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    fs.readFile(path.join(root, name), (error, bytes) => {
      const type = types[path.extname(name)] ?? "application/octet-stream";
      response.writeHead(error ? 404 : 200, { "Content-Type": type, ...headers }).end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}/`;
}
