// Several pages use one preview at once, while its config is saved again and again.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { folderWith, startPreview } from "../preview/support.mjs";

const pages = 2;
const rounds = 6;
const configOf = (count) => `extends: battle_tank\nstages: [{id: towers, count: ${count}}]\n`;

const root = folderWith({ "level.yaml": configOf(1) });
const preview = await startPreview(root, "level.yaml");

// Whole or not at all, as editors save.
function save(text) {
  fs.writeFileSync(path.join(root, "next.yaml"), text);
  fs.renameSync(path.join(root, "next.yaml"), path.join(root, "level.yaml"));
}

async function expect(statuses, name, request) {
  const response = await preview.post(name, request);
  const body = await response.text();
  assert.ok(statuses.includes(response.status), `${name}: ${response.status} ${body}`);
}

async function browse(page) {
  for (let round = 0; round < rounds; round++) {
    const edits = [{ set: "stones.clusters", to: round }];
    const { revision, map: made } = await preview.ask("run", { edits, seed: String(page) });
    const map = made.number;
    await Promise.all([
      expect([200], "picture", { map, side: 200, step: round }),
      expect([200], "picture", { map, side: 100 }),
      expect([200], "thumbnail", { map, side: 100, seed: "9", metric: "detour" }),
      expect([200], "cell", { map, x: 1, y: 8, step: round + 1 }),
      expect([200], "metrics", { map }),
      expect([200], "download", { map, format: ["json", "tmx", "tscn"][round % 3] }),
    ]);
    const job = `${page} ${round}`;
    await Promise.all([
      expect([200], "watch", { revision }),
      expect([200, 409], "run", { job, edits: [{ set: "parameters.size", to: [512, 512] }] }),
      expect([200], "metrics", { map }).then(() => expect([200], "cancel", { job })),
      expect([200], "catalogue", {}).then(() => save(configOf(2 + page * rounds + round))),
    ]);
  }
}

try {
  await Promise.all(Array.from({ length: pages }, (_, page) => browse(page)));
} finally {
  await preview.stop();
}
