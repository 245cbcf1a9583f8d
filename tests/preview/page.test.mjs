// The page's forms, its map and its modes.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { closeBrowsers, hashOf, inBothBrowsers, pageTest } from "./pages.mjs";
import { battle, flags, generate, until } from "./support.mjs";

await pageTest("the next map brings its picture along", battle, async (ui) => {
  const asked = [];
  ui.page.on("request", (request) => asked.push(path.basename(request.url())));
  await ui.redraw(() => ui.press("n"));
  const early = await ui.pixels();
  assert.ok(asked.includes("run") && !asked.includes("picture"), String(asked));
  await until(() => ui.page.url().includes("seed=8"));
  await ui.page.reload();
  await ui.page.waitForSelector("canvas[data-shows]");
  assert.ok(early === (await ui.pixels()));
});

await inBothBrowsers(
  "a slider changes the map, and the address brings it back",
  battle,
  async (ui) => {
    const { page, redraw, pixels } = ui;
    const original = await pixels();
    await ui.labelled("Stage towers").click();
    const slider = page.getByRole("slider", { name: "towers.count" });
    await redraw(() => slider.press("ArrowRight"));
    await redraw(() => ui.press("ArrowRight"));
    assert.deepEqual(await ui.saved("hash"), [
      "level_7.hash",
      hashOf(ui.root, "--set=towers.count=10"),
    ]);
    const edited = await pixels();
    assert.notEqual(edited, original);

    await until(() => decodeURIComponent(page.url()).includes('"to":10'));
    await page.reload();
    await page.waitForSelector("canvas[data-shows]");
    assert.equal(await pixels(), edited);
    await redraw(() => page.getByText("Discard all").click());
    assert.equal(await pixels(), original);
    await redraw(() => ui.press("Control+z"));
    assert.equal(await pixels(), edited);
    assert.deepEqual(fs.readdirSync(ui.root), ["level.yaml"]);
    assert.equal(fs.readFileSync(path.join(ui.root, "level.yaml"), "utf8"), battle["level.yaml"]);
  },
);

await pageTest(
  "a count takes an expression or a range, and where a selection",
  battle,
  async (ui) => {
    const { redraw, labelled, type } = ui;
    await labelled("Stage towers").click();
    await labelled("Expression for towers.count").click();
    await redraw(() => type("towers.count", "map.width / 9"));
    assert.equal((await ui.saved("hash"))[1], hashOf(ui.root, "--set=towers.count=5"));
    await redraw(() => type("towers.where", "x < 20"));
    await labelled("towers.count, written as").selectOption("pair");
    await type("towers.count, first", "1");
    await redraw(() => type("towers.count, second", "3"));
    const same = hashOf(ui.root, "--set=towers.count=[1,3]", "--set=towers.where=x<20");
    assert.equal((await ui.saved("hash"))[1], same);
  },
);

await pageTest("stages are added, moved, swapped and removed", battle, async (ui) => {
  const { page, redraw, press } = ui;
  const order = async () => (await page.locator("#timeline span").allTextContents()).slice(-5, -1);
  await press("a");
  await page.keyboard.type("flag");
  await redraw(() => press("Enter"));
  assert.deepEqual(await order(), ["trees", "patrol", "towers", "flags"]);
  await redraw(() => press("Alt+ArrowUp"));
  await redraw(() => press("Alt+ArrowUp"));
  assert.deepEqual(await order(), ["trees", "flags", "patrol", "towers"]);
  await redraw(() => press("Delete"));
  assert.deepEqual(await order(), ["stones", "trees", "patrol", "towers"]);
  await redraw(() => ui.labelled("Stage trees").dragTo(ui.labelled("Stage stones")));
  assert.deepEqual(await order(), ["trees", "stones", "patrol", "towers"]);

  await ui.labelled("Stage towers").click();
  await redraw(() => ui.labelled("towers.use").selectOption("waves"));
  await ui.labelled("towers.growth").first().waitFor();
  const [name, yaml] = await ui.saved("config");
  assert.equal(name, "level_edited.yaml");
  assert.ok(yaml.endsWith("  - id: towers\n    use: waves\n    count: 8\n"), yaml);
});

await pageTest("a plugin's lists, maps and groups are edited", flags, async (ui) => {
  const { redraw, labelled, type } = ui;
  await labelled("Stage flags").click();
  await redraw(() => labelled("Add to flags.flags").click());
  await redraw(() => type("flags.flags 1, at, second", "5"));
  await redraw(() => labelled("flags.flags 1, colour").selectOption("blue"));
  await redraw(() => labelled("Add to flags.flags").click());
  await redraw(() => labelled("Remove flags.flags 2").click());
  await labelled("Add to flags.weights").click();
  await redraw(() => type("flags.weights 1, name", "__proto__"));
  await redraw(() => type("flags.weights 1", "0.25"));
  await redraw(() => labelled("flags.waving").click());
  await labelled("Stage parameters").click();
  await labelled("parameters.enemy_start, written as").selectOption("pixel");
  await type("parameters.enemy_start, pixel, first", "100");
  await redraw(() => type("parameters.enemy_start, pixel, second", "200"));
  const [, yaml] = await ui.saved("config");
  assert.match(yaml, /enemy_start: {pixel: \[100, 200\]}/);
  const settings =
    "flags: [{at: [1, 5], colour: blue}]\n    weights: {__proto__: 0.25}\n    waving: true\n";
  assert.ok(yaml.endsWith(settings), yaml);
});

await pageTest("every setting of every stage has a control", battle, async (ui) => {
  const { stages } = await ui.ask("catalogue", {});
  const entries = stages.map(({ name }) => ({ id: `every_${name}`, use: name }));
  ui.save("level.yaml", JSON.stringify({ stages: entries }));
  await ui.labelled(`Stage ${entries[0].id}`).waitFor();
  await ui.page.$$eval(".card", (cards) => cards.forEach((card) => (card.open = true)));
  await until(async () => (await ui.page.locator(".more").count()) === stages.length);
  const labels = await ui.page.$$eval(".field [aria-label]", (all) => all.map((c) => c.ariaLabel));
  for (const { name, settings } of stages) {
    // A group's members have cards of their own.
    const isMembers = (key) => name === "group" && ["stages", "config"].includes(key);
    for (const key of Object.keys(settings.properties).filter((key) => !isMembers(key)))
      assert.ok(
        labels.some((label) => label.includes(`every_${name}.${key}`)),
        `${name}.${key}`,
      );
  }
});

await pageTest("a saved file redraws, and a mistake shows its line", battle, async (ui) => {
  const { page, save, redraw, pixels } = ui;
  const original = await pixels();
  const head = "extends: battle_tank\nstages:\n  - id: towers\n";
  await redraw(() => save("level.yaml", `${head}    count: 20\n`));
  const good = await pixels();
  assert.notEqual(good, original);
  for (const line of ["    cuont: 3", "\tcount: 3"]) {
    save("level.yaml", `${head}${line}\n`);
    await until(async () => (await page.locator("#problems").textContent()).endsWith(line));
    assert.match(await page.locator("#problems code").textContent(), /^level.yaml:4:/);
    assert.equal(await pixels(), good);
  }
  await redraw(() => ui.labelled("road").first().click());
  await redraw(() => save("level.yaml", battle["level.yaml"]));
  await page.locator("#problems").waitFor({ state: "hidden" });
});

await inBothBrowsers(
  "the map is panned, zoomed, inspected and stepped through",
  battle,
  async (ui) => {
    const { page, press, redraw, pixels, canvas } = ui;
    const finished = await pixels();
    const { x, y, width, height } = await canvas.boundingBox();
    const centre = [x + width / 2, y + height / 2];
    const cellIs = (text) =>
      until(async () => (await page.locator("#cell-place").textContent()) === text);
    const zoom = (0.96 * width) / 47;
    await page.mouse.move(centre[0] - 21 * zoom, centre[1] - 2.5 * zoom);
    await cellIs("1, 8");
    assert.match(await page.locator("#cell").innerText(), /enemy_start\s+#1[^]*road\s+road/);
    await page.mouse.down();
    await page.mouse.move(...centre);
    await page.mouse.up();
    await page.mouse.wheel(0, -200);
    await until(() => /view=1\.[45]\d%2C8\.[45]\d%2C(19|2\d)/.test(page.url()));
    await press("ArrowRight", "ArrowDown");
    await cellIs("2, 9");
    await press("f");
    await until(async () => (await pixels()) === finished);

    await redraw(() => page.locator("#layers").getByLabel("towers").uncheck());
    assert.notEqual(await pixels(), finished);
    await redraw(() => page.locator("#reset-layers").click());
    await redraw(() => page.locator("#timeline").getByLabel("grass").check());
    assert.ok(await page.locator("#layers").getByLabel("road", { exact: true }).isDisabled());
    await redraw(() => press("]"));
    assert.match(
      await page.locator(".stop:has(:checked)").innerText(),
      /^safe_area\s+[\d.]+ [µm]s$/,
    );
  },
);

await pageTest("seeds are stepped, typed and picked from a grid", battle, async (ui) => {
  const { page, press, redraw, canvas } = ui;
  const seed = () => canvas.getAttribute("data-seed");
  await redraw(() => press("n"));
  assert.equal(await seed(), "8");
  await redraw(() => ui.type("Seed", "18446744073709551614"));
  await redraw(() => press("ArrowUp"));
  assert.equal(await seed(), "18446744073709551615");
  await redraw(() => ui.type("Seed", "dark & 森"));
  assert.equal(await seed(), "dark & 森");
  await redraw(() => ui.type("Seed", "7"));

  await press("Escape", "2");
  await page.locator("#grid-metric").selectOption("road_cells");
  await until(async () => (await page.locator('.tile[aria-busy="false"] canvas').count()) === 24);
  const { metrics } = JSON.parse(generate(ui.root, "--seed=9", "--metrics=all", "--format=json"));
  assert.equal(await page.locator(".tile small").nth(2).textContent(), `${metrics.road_cells}`);
  await page.locator(".tile").first().focus();
  await redraw(() => press("ArrowRight", "ArrowRight", "Enter"));
  assert.equal(await seed(), "9");
});

await pageTest("two variants stand side by side", battle, async (ui) => {
  const { page, redraw, pixels } = ui;
  const second = page.locator("#pane-b canvas");
  await redraw(() => ui.press("3"), second);
  const before = await pixels(second);
  await ui.labelled("Stage towers").click();
  await redraw(() => ui.type("towers.count", "2"), second);
  assert.notEqual(await pixels(second), before);
  assert.deepEqual(await page.locator(".pane-title span").allTextContents(), [
    "As on disk",
    "towers.count = 2",
  ]);
  await page
    .locator("#metrics tr", { hasText: "road_cells" })
    .locator("td")
    .nth(2)
    .waitFor({ state: "attached" });
  await page.locator("#side-a").click();
  assert.equal(await ui.labelled("towers.count").last().inputValue(), "8");
  await page.locator("#side-b").click();
  await redraw(() => page.getByText("Keep only B").click());
  assert.equal((await ui.saved("hash"))[1], hashOf(ui.root, "--set=towers.count=2"));
});

await pageTest("a superseded run is cancelled", flags, async (ui) => {
  const { map } = await ui.run();
  const stalling = async () => (await ui.ask("metrics", { map: map.number })).at(-1).value;
  await ui.labelled("Stage flags").click();
  await ui.type("flags.stall", "600000");
  await until(async () => (await stalling()) === 1);
  await ui.redraw(() => ui.type("flags.stall", "0"));
  await until(async () => (await stalling()) === 0);
});

await inBothBrowsers("the page's picture is the PNG's, pixel for pixel", battle, async (ui) => {
  // Large cells travel as blocks, and small ones as one image.
  for (const to of [
    [45, 22],
    [1100, 30],
  ]) {
    const { map } = await ui.run([{ set: "parameters.size", to }]);
    const same = await ui.page.evaluate(async (number) => {
      const { askPicture, post } = await import("/api.js");
      const { canvas } = await askPicture({ map: number, side: 3000 });
      const sent = canvas.toDataURL();
      const file = await post("download", { map: number, format: "png" });
      const png = await createImageBitmap(await file.blob());
      Object.assign(canvas, { width: png.width, height: png.height });
      canvas.getContext("2d").drawImage(png, 0, 0);
      return sent === canvas.toDataURL();
    }, map.number);
    assert.ok(same, String(to));
  }
});

const markup = "<img src=x class=injected>";
const named = `extends: battle_tank\nstages:\n- {id: "<hr>", use: flags, layers: {flags: "${markup}"}, flags: [{}]}\n`;
await pageTest(
  "names from a config stay text",
  { "level.yaml": named },
  async (ui) => {
    const { page } = ui;
    await ui.labelled("Stage <hr>").click();
    await page.getByText("Plants <b>flags</b>.").waitFor();
    assert.ok((await page.locator("#layers").textContent()).includes(markup));
    assert.ok((await page.locator("#timeline").textContent()).includes("<hr>"));
    ui.save("level.yaml", `${named}"${markup}": 1\n`);
    await page.locator("#problems", { hasText: `unknown key ${markup}` }).waitFor();
    assert.equal(await page.locator("hr, .injected").count(), 0);
  },
  `#seed=${encodeURIComponent(markup)}&a=[1,null,{"set":{}}]&view=x&first=-1&step=none`,
);

const isometric = { "level.yaml": "extends: battle_tank\ntileset: isometric\n" };

await pageTest("the pointer finds the cells of an isometric map", isometric, async (ui) => {
  const { page, canvas, press } = ui;
  const { x, y, width, height } = await canvas.boundingBox();
  // The pane's pixel in the middle of a cell. The map's 47 × 24 cells are as wide as 35.5.
  const pixelOf = (cell, view = [22.5, 11, (0.96 * width) / 35.5]) => {
    const [east, south] = [cell[0] + 0.5 - view[0], cell[1] + 0.5 - view[1]];
    return [
      width / 2 + ((east - south) * view[2]) / 2,
      height / 2 + ((east + south) * view[2]) / 4,
    ];
  };
  const isRoad = (pixel) =>
    canvas.evaluate((element, [left, top]) => {
      const [red, green] = element.getContext("2d").getImageData(left, top, 1, 1).data;
      return red > green;
    }, pixel);
  // What the panel says of a cell is what the picture shows there.
  const checkCells = async (cells, view) => {
    const seen = new Set();
    for (const cell of cells) {
      const pixel = pixelOf(cell, view);
      await page.mouse.move(x + pixel[0], y + pixel[1]);
      const place = page.locator("#cell-place");
      await until(async () => (await place.textContent()) === cell.join(", "));
      const cursor = await page.locator("#pane-a .cursor").boundingBox();
      assert.ok(Math.abs(cursor.x + cursor.width / 2 - x - pixel[0]) < 1);
      assert.ok(Math.abs(cursor.width - 2 * cursor.height) < 1);
      const hasRoad = /road\s+road/.test(await page.locator("#cell").innerText());
      await until(async () => (await isRoad(pixel)) === hasRoad);
      seen.add(hasRoad);
    }
    assert.equal(seen.size, 2);
  };
  const cells = [1, 2].flatMap((column) => [11, 12, 13, 14].map((row) => [column, row]));
  await checkCells(cells);
  await canvas.focus();
  await press("ArrowLeft");
  await until(async () => (await page.locator("#cell-place").textContent()) === "1, 14");
  await page.evaluate(() => (location.hash = "seed=7&view=2,13,128"));
  await checkCells(cells, [2, 13, 128]);
});

const crypt = { "level.yaml": "extends: crypt\n" };
await pageTest("a dungeon shows its graph, and its forms change the map", crypt, async (ui) => {
  const plain = await ui.pixels();
  await ui.redraw(() => ui.page.getByLabel("room_links").first().check());
  assert.ok(plain !== (await ui.pixels()));
  await ui.labelled("Stage plan").click();
  await ui.redraw(() => ui.type("plan.main_path", "7"));
  await ui.labelled("Stage locks").click();
  await ui.redraw(() => ui.type("locks.count", "1"));
  await ui.labelled("Stage rooms").click();
  await ui.page.getByText(/^name: tombs/).click();
  await ui.redraw(() => ui.type("rooms.templates 9, limit", "1"));
  const [, config] = await ui.saved("config");
  assert.match(config, /main_path: 7/);
  assert.match(config, /name: tombs,?\s+weight: 2,?\s+limit: 1\b/);
});

const world = { "level.yaml": fs.readFileSync("tests/support/small_world.yaml", "utf8") };
const windowOf = async (canvas) =>
  (await canvas.getAttribute("data-window")).split(",").map(Number);

// Goes to a cell, and waits until its picture is there.
async function goTo(ui, x, y) {
  await ui.press("g");
  await ui.page.keyboard.type(`${x}, ${y}\n`);
  await until(async () => {
    const [left, top, width, height] = await windowOf(ui.canvas);
    return x >= left && x < left + width && y >= top && y < top + height;
  });
}

await inBothBrowsers(
  "an endless world pans, and fetches only what is in view",
  world,
  async (ui) => {
    const { page, canvas, pixels } = ui;
    const place = ui.labelled("Go to cell");
    await goTo(ui, 999_999_000, -5000);
    assert.equal(await place.inputValue(), "999999000, -5000");
    const [first, [left, , width, height]] = [await pixels(), await windowOf(canvas)];
    const box = await canvas.boundingBox();
    for (let drag = 0; drag < 3; drag++) {
      await page.mouse.move(box.x + box.width - 50, box.y + 200);
      await page.mouse.down();
      await page.mouse.move(box.x + 50, box.y + 200, { steps: 3 });
      await page.mouse.up();
    }
    await until(async () => (await windowOf(canvas))[0] > left + 1.5 * width);
    const [, , across, down] = await windowOf(canvas);
    assert.ok(across * down < 2 * width * height && across < 300);
    assert.notEqual(await pixels(), first);
    await goTo(ui, 999_999_000, -5000);
    await until(async () => (await pixels()) === first);

    for (let step = 0; step < 14; step++) await ui.press("-");
    await until(async () => (await windowOf(canvas))[2] > 1500);
    assert.ok(await page.locator("#problems").isHidden());
    await ui.type("Go to cell", "5, 3000000000");
    assert.match(await place.evaluate((input) => input.validationMessage), /within ±1000000000/);
  },
);

await pageTest("the panels and downloads follow the view of a world", world, async (ui) => {
  const { page } = ui;
  await goTo(ui, -70_000, 123_456_789);
  await ui.press("m", "ArrowRight");
  await page.locator("#cell-place", { hasText: "-70000, 123456789" }).waitFor();
  const words = ["level.yaml", "--seed", "7", "--format", "json", "--window=-70000,123456789,1,1"];
  const height = JSON.parse(generate(ui.root, ...words)).layers.find((l) => l.name === "height");
  assert.ok((await page.locator("#cell").innerText()).includes(`height\n${height.data[0]}\n`));

  await ui.press("d");
  const [, cells] = /--window (\S+)\./.exec(await page.locator("#download-note").innerText());
  await ui.press("Escape");
  const [name, text] = await ui.saved("hash");
  const [x, y, width] = cells.split(",").map(Number);
  assert.ok(Math.abs(x + width / 2 + 70_000) < 2);
  assert.deepEqual([name, text], [`level_7_x${x}_y${y}.hash`, hashOf(ui.root, "--window", cells)]);

  const seen = new Set([await ui.pixels()]);
  for (const action of [() => ui.labelled("walkable").check(), () => ui.press("[", "[", "[")]) {
    await ui.redraw(action);
    seen.add(await ui.pixels());
  }
  assert.equal(seen.size, 3);
  await ui.press("2");
  await page.locator("#grid canvas").nth(23).waitFor();
  await ui.press("3");
  const other = page.locator("#pane-b canvas");
  await page.waitForSelector("#pane-b canvas[data-shows]");
  await goTo(ui, 4000, 4000);
  await until(async () => (await ui.pixels(other)) === (await ui.pixels()));
  await until(async () => /\d.*s$/.test(await page.locator("#timeline .finished").innerText()));
  assert.ok(await page.locator("#problems").isHidden());
});

await pageTest(
  "a change that moves the start of a world leaves the view where it is",
  { "level.yaml": "extends: endless\n" },
  async (ui) => {
    const place = ui.labelled("Go to cell");
    const start = await place.inputValue();
    const moved = "extends: endless\nstages:\n  - {id: height, scale: 77}\n";
    await ui.redraw(() => ui.save("level.yaml", moved));
    assert.equal(await place.inputValue(), start);
    await ui.press("f");
    assert.notEqual(await place.inputValue(), start);
  },
);

await pageTest(
  "a narrow isometric view zooms out, and goes to the world's edge",
  { "level.yaml": `${world["level.yaml"]}\ntileset: isometric\n` },
  async (ui) => {
    await goTo(ui, 1_000_000_000, -1_000_000_000);
    await goTo(ui, 0, 0);
    await ui.page.setViewportSize({ width: 390, height: 700 });
    await ui.page.evaluate(() => (location.hash = "seed=7&view=500,500,0.001"));
    await until(async () => (await windowOf(ui.canvas))[2] > 500);
    assert.ok(await ui.page.locator("#problems").isHidden());
  },
);

await closeBrowsers();
