// Each side makes and hashes the maps of the same seeds, on one thread. Times are CPU time, the best
// of three. The program's start is taken off, and so is the first round, in which Node compiles.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { configs, installed } from "../javascript/support.mjs";
import { program } from "../preview/support.mjs";

const root = installed();
const { load } = await import(pathToFileURL(path.join(root, "entry.mjs")));
const best = (measure) => Math.min(measure(), measure(), measure());

function nativeSeconds(config, set, count) {
  const changes = Object.entries(set).map(
    ([key, value]) => `--set=${key}=${JSON.stringify(value)}`,
  );
  const words = [
    "generate",
    config,
    ...changes,
    `--seeds=1..${count}`,
    "--jobs=1",
    "--format=hash",
  ];
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" > /dev/null';
  const { status, stderr } = spawnSync("bash", ["-c", script, "-", program, ...words], {
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return user + system;
}

function ownSeconds(pipeline, count) {
  const before = process.cpuUsage();
  let digits = 0;
  for (let seed = 1; seed <= count; seed++) {
    const map = pipeline.generate(seed);
    digits += map.hash.length;
    map.free();
  }
  const { user, system } = process.cpuUsage(before);
  return digits && (user + system) / 1e6;
}

const start = performance.now();
const mapstage = await load();
mapstage.generate("battle_tank").free();
const first = performance.now() - start;

console.log("| Config | Native, µs a map | Node | Ratio |\n|---|---|---|---|");
const large = { "parameters.size": [1024, 1024] };
for (const [config, set] of [
  ...configs.map((name) => [name, {}]),
  ["caves", large],
  ["island", large],
]) {
  const pipeline = mapstage.pipeline(config, set);
  let count = 4;
  while (ownSeconds(pipeline, count) < 0.25 || ownSeconds(pipeline, count) < 0.25) count *= 2;
  const own = best(() => ownSeconds(pipeline, count)) / count;
  const alone = best(() => nativeSeconds(config, set, 1));
  const native = (best(() => nativeSeconds(config, set, count + 1)) - alone) / count;
  const name = set === large ? `\`${config}\` at 1024²` : `\`${config}\``;
  const [a, b] = [native, own].map((time) =>
    Number((time * 1e6).toPrecision(3)).toLocaleString("en"),
  );
  console.log(`| ${name} | ${a} | ${b} | ${(own / native).toFixed(2)}× |`);
}

const megabytes = (size) => `${(size / 1e6).toFixed(2)} MB`;
const wasm = fs.readFileSync(path.join(root, "node_modules/mapstage/mapstage.wasm"));
console.log(`
From loading to the first battle map: ${first.toFixed(0)} ms
The package: ${megabytes(fs.statSync(process.env.MAPSTAGE_PACKAGE).size)}
mapstage.wasm: ${megabytes(wasm.length)}
  with gzip: ${megabytes(gzipSync(wasm).length)}
  with Brotli: ${megabytes(brotliCompressSync(wasm).length)}`);
