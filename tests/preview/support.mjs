// A preview of a config in a folder of its own, and browsers to look at it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

export const program = path.resolve(process.env.MAPSTAGE ?? "build/bin/mapstage");
export const plugin = path.join(program, "../../tests/preview/preview_plugin");

export const generate = (cwd, ...words) =>
  execFileSync(program, ["generate", "--plugin", plugin, ...words], { cwd });

// In milliseconds. Only a failing test waits this long, so it can suit the busiest machine.
export const patience = 60_000;

// Asks until the answer is true, and fails if that takes too long.
export async function until(holds) {
  const end = Date.now() + patience;
  while (!(await holds())) {
    if (Date.now() > end) throw new Error(`never true: ${holds}`);
    await new Promise((done) => setTimeout(done, 40));
  }
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mapstage-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

// A new folder that holds `files`.
export function folderWith(files) {
  const root = fs.mkdtempSync(path.join(scratch, "test-"));
  for (const [name, bytes] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), bytes);
  }
  return root;
}

export async function startPreview(cwd, ...words) {
  const child = spawn(program, ["preview", "--port", "0", ...words], { cwd });
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  const url = await new Promise((resolve, reject) => {
    child.stdout.once("data", (text) => resolve(String(text).trim()));
    child.once("close", () => reject(new Error(`the preview did not start: ${said}`)));
  });
  const stop = async () => child.kill() && once(child, "exit");
  const post = (name, request) =>
    fetch(`${url}api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
    });
  const ask = async (name, request) => (await post(name, request)).json();
  return { url, port: Number(new URL(url).port), stop, post, ask };
}

// Unlike import, require looks in NODE_PATH, which tools/install.sh sets.
const playwright = () => createRequire(import.meta.url)("playwright-core");

const onPath = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name)))
    .find((file) => fs.existsSync(file));

// This channel is Mozilla's own build, driven by WebDriver BiDi.
export const launchFirefox = (downloadsPath) =>
  playwright().firefox.launch({
    channel: "moz-firefox",
    downloadsPath,
    // That panel would take the focus from the page.
    firefoxUserPrefs: {
      "browser.download.alwaysOpenPanel": false,
      "browser.download.panel.shown": true,
    },
    executablePath: onPath("firefox-esr", "firefox"),
  });

export function launchChromium() {
  return playwright().chromium.launch({
    executablePath: onPath("chromium"),
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

// A preview of `config`, with the test plugin, that lasts as long as the test `t`.
export async function previewOf(t, files, config = "level.yaml", ...words) {
  const root = folderWith(files);
  const preview = await startPreview(root, config, "--plugin", plugin, ...words);
  t.after(preview.stop);
  const save = (name, text) => fs.writeFileSync(path.join(root, name), text);
  const run = (edits = [], more = {}) => preview.ask("run", { edits, seed: "7", ...more });
  const download = async (map, format) =>
    Buffer.from(await (await preview.post("download", { map: map.number, format })).arrayBuffer());
  return { ...preview, root, save, run, download };
}

export const battle = { "level.yaml": "extends: battle_tank\n" };
export const flags = { "level.yaml": "extends: battle_tank\nstages:\n  - use: flags\n" };
export const island = { "level.yaml": "extends: island\n" };
