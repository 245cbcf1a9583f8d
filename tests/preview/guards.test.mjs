// What the server refuses. Every request goes to a preview that the test started on loopback.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import test from "node:test";
import { battle, flags, folderWith, previewOf, program, until } from "./support.mjs";

// Sends a request exactly as written, which fetch would not, and returns all that comes back.
async function raw({ port }, line, headers, body = "") {
  const socket = net.connect(port, "127.0.0.1");
  let answer = "";
  socket.on("data", (text) => (answer += text)).on("error", () => {});
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.write(`${line} HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
  await new Promise((done) => socket.on("close", done));
  return answer;
}

const statusOf = (answer) => Number(answer.split(" ")[1]);
const json = { Host: "localhost", "Content-Type": "application/json" };
const messageOf = (report) => report.problems.map((problem) => problem.message).join("\n");

test("it listens on loopback alone", { skip: process.platform !== "linux" }, async (t) => {
  const { port } = await previewOf(t, battle);
  const suffix = `:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  const listening = ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter((table) => fs.existsSync(table))
    .flatMap((table) => fs.readFileSync(table, "utf8").split("\n"))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => state === "0A" && local.endsWith(suffix));
  assert.deepEqual(
    listening.map(([, local]) => local),
    [`0100007F${suffix}`],
  );
});

test("a foreign Host or Origin is refused", async (t) => {
  const preview = await previewOf(t, battle);
  const own = `127.0.0.1:${preview.port}`;
  const status = async (headers) => statusOf(await raw(preview, "GET /", headers));
  assert.equal(await status({ Host: own }), 200);
  assert.equal(await status({ Host: own, Origin: `http://${own}` }), 200);
  assert.equal(await status({ Host: `LocalHost:${preview.port}` }), 200);
  assert.ok([400, 403].includes(await status({})));
  for (const Host of ["game.example", "localhost.game.example", "localhost:80@game.example"])
    assert.equal(await status({ Host }), 403, Host);
  for (const Origin of [
    "http://game.example",
    "null",
    "http://127.0.0.1:1",
    `http://${own}.example`,
  ])
    assert.equal(await status({ Host: own, Origin }), 403, Origin);
});

test("the body of a refused request is not taken for another request", async (t) => {
  const preview = await previewOf(t, battle);
  const body = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(400);
  const headers = { ...json, Origin: "http://game.example", "Content-Length": body.length };
  const answer = await raw(preview, "POST /api/run", headers, body);
  assert.ok((answer.match(/HTTP\/1\.1 \d/g) ?? []).length <= 1);
  assert.doesNotMatch(answer, /200 OK/);
});

test("a body must be small, plain JSON", async (t) => {
  const preview = await previewOf(t, battle);
  const status = async (headers) => statusOf(await raw(preview, "POST /api/run", headers));
  assert.equal(await status({ ...json, "Transfer-Encoding": "chunked" }), 411);
  assert.equal(await status({ ...json, "Content-Length": 0, "Content-Encoding": "gzip" }), 411);
  assert.equal(await status({ ...json, "Content-Length": 0, "Content-Type": "text/plain" }), 415);
  assert.equal(await status({ ...json, "Content-Length": 0 }), 400);
  const large = await preview.post("run", { seed: "x".repeat(300_000) });
  assert.equal(large.status, 413);
  assert.match(await large.text(), /limit of 256 KiB/);
  assert.ok((await preview.run()).map);
});

test("odd requests get an answer", async (t) => {
  const { post, run } = await previewOf(t, battle);
  const { number } = (await run()).map;
  const names = ["watch", "cancel", "run", "picture", "thumbnail", "cell", "metrics", "download"];
  const selection = { stage: "towers", selection: "grass" };
  const window = { x: 0, y: 0, width: 9, height: 9 };
  for (const odd of [null, -1, 1e30, "", "x", [], [[]], {}, [{ set: 1, add: [] }], [{ add: 1 }]]) {
    const keys = ["edits", "seed", "side", "step", "window", "layers", "format", "x", "y", "cell"];
    for (const key of keys) {
      const request = { map: number, side: 64, x: 0, y: 0, [key]: odd };
      for (const name of key === "edits" ? names : names.slice(3, 6)) {
        const response = await post(name, request);
        await response.arrayBuffer();
        assert.ok([200, 400].includes(response.status), `${name} ${JSON.stringify(request)}`);
      }
    }
  }
  for (const odd of [null, -1, 0, "", "x", [], [[]], {}, [{ row: -1 }], [{ row: 9 }, "x"]]) {
    for (const [name, request] of [
      ["select", { ...selection, stage: odd }],
      ["select", { ...selection, selection: odd, shown: odd }],
      ["levels", { map: number, layer: odd, window, stride: 1 }],
      ["levels", { map: number, layer: "free", window, stride: odd }],
      ["levels", { map: number, layer: "free", window: odd, stride: 1 }],
      ["condition", { map: number, where: odd }],
      ...["set", "unset", "insert", "shift"].map((verb) => [
        "run",
        { edits: [{ [verb]: "parameters.size", at: odd, row: 5 }] },
      ]),
    ]) {
      const response = await post(name, request);
      await response.arrayBuffer();
      assert.ok([200, 400].includes(response.status), `${name} ${JSON.stringify(request)}`);
    }
  }
  assert.equal((await post("picture", { map: number - 9999, side: 64 })).status, 410);
  assert.equal((await post("picture", { map: number, side: 5000 })).status, 400);
});

test("edits may ask for only so much, and the config on disk for more", async (t) => {
  const { run, save } = await previewOf(t, flags);
  const large = [{ set: "parameters.size", to: [4200, 4200] }];
  assert.match(messageOf(await run(large)), /limit of 4096×4096/);
  const many = Array.from({ length: 33 }, (_, index) => ({ add: `s${index}`, use: "items" }));
  assert.match(messageOf(await run(many)), /at most 32 stages/);
  assert.match(messageOf(await run(Array(501).fill(large[0]))), /limit of 500/);

  save("level.yaml", "stages: [{use: parameters, size: [4200, 4200]}, {use: flags}]");
  assert.deepEqual((await run([{ set: "flags.waving", to: true }])).map.size, [4200, 4200]);
});

test("the time limit is for edits alone", async (t) => {
  const files = { "level.yaml": "stages: [{use: parameters}, {use: flags, stall: 1100}]" };
  const { run } = await previewOf(t, files, "level.yaml", "--time-limit", "1");
  assert.ok((await run()).map);
  assert.match(messageOf(await run([{ set: "flags.stall", to: 600_000 }])), /limit of 1 s/);
});

test("only so many tasks run at once, and each can be cancelled", async (t) => {
  const { post, run } = await previewOf(t, flags);
  const edits = [{ set: "flags.stall", to: 600_000 }];
  const jobs = Array.from({ length: 13 }, (_, index) => `job ${index}`);
  const runs = [];
  for (const job of jobs) {
    runs.push(post("run", { edits, job }));
    await post("catalogue", {});
  }
  assert.equal((await Promise.race(runs)).status, 429);
  for (const job of jobs) await post("cancel", { job });
  const statuses = (await Promise.all(runs)).map((response) => response.status);
  assert.deepEqual(statuses.sort(), [...Array(12).fill(409), 429]);
  assert.equal((await post("run", { edits, job: jobs[0] })).status, 409);
  assert.ok((await run()).map);
});

test("an edit reads only the config's folder, and the files that the config names", async (t) => {
  const config = "extends: battle_tank\nstages: [{use: flags, motto: ../named.txt}]\n";
  const art = "tile_size: 64\natlases: [{image: ../secret.txt}]\ntiles: {grass: [0, 0]}\n";
  const files = {
    "game/level.yaml": config,
    "game/sub/in.txt": "inside",
    "game/art.yaml": art,
    "game2/near.txt": "secret",
    "named.txt": "named",
    "secret.txt": "secret",
  };
  const { root, run, ask, save, url } = await previewOf(t, files, "game/level.yaml");
  fs.symlinkSync("../secret.txt", path.join(root, "game/link.txt"));
  fs.symlinkSync("../game2", path.join(root, "game/door"));
  fs.symlinkSync("sub/in.txt", path.join(root, "game/alias.txt"));
  const read = async (to) => {
    const report = await run([{ set: "flags.motto", to }]);
    if (!report.map) return messageOf(report);
    return (await ask("cell", { map: report.map.number, x: 0, y: 0 })).at(-1).text;
  };
  for (const name of ["sub/in.txt", "sub/../sub/in.txt", "alias.txt", "sub\\in.txt"])
    assert.equal(await read(name), "#1 {motto: inside}");
  for (const name of ["../named.txt", path.join(root, "named.txt")])
    assert.equal(await read(name), "#1 {motto: named}");

  const refused = /is no file in the config's folder/;
  const outside = ["../secret.txt", path.join(root, "secret.txt"), "..\\secret.txt", "link.txt"];
  const winding = ["door/near.txt", "door/../secret.txt", "none/../link.txt", "../game2/near.txt"];
  for (const name of [...outside, ...winding, "../missing.txt", "sub", "../secret.txt\0/../game"])
    assert.match(await read(name), refused, name);
  assert.match(messageOf(await run([{ set: "tileset", to: "../secret.txt" }])), refused);
  assert.match(messageOf(await run([{ set: "tileset", to: "art.yaml" }])), refused);
  assert.match(
    messageOf(await run([{ set: "extends", to: "../secret.txt" }])),
    /extends cannot change/,
  );
  assert.equal((await fetch(`${url}level.yaml`)).status, 404);

  save("game/level.yaml", flags["level.yaml"]);
  await until(async () => refused.test(await read("../named.txt")));
});

test("a built-in config has no folder", async (t) => {
  const { run } = await previewOf(t, { "here.yaml": "name: x" }, "battle_tank");
  assert.match(messageOf(await run([{ set: "tileset", to: "here.yaml" }])), /no built-in file/);
  assert.ok((await run([{ set: "tileset", to: "tilesets/battle_tank.yaml" }])).map);
});

test("a busy port and a missing config get a clear message", async (t) => {
  const start = (...words) =>
    spawnSync(program, ["preview", ...words], { cwd: folderWith({}), timeout: 10_000 });
  const other = net.createServer().listen(0, "127.0.0.1");
  t.after(() => other.close());
  await once(other, "listening");
  for (const port of [other.address().port, (await previewOf(t, battle)).port]) {
    const { status, stderr } = start("--port", String(port));
    assert.equal(status, 1);
    assert.match(String(stderr), new RegExp(`port ${port}: it is in use.*--port`));
  }
  const { status, stderr } = start("missing.yaml", "--port", "0");
  assert.equal(status, 2);
  assert.match(String(stderr), /cannot read missing.yaml/);
});
