// Endless worlds on the page.
import assert from "node:assert/strict";
import fs from "node:fs";
import { hashOf, inBothBrowsers, pageTest } from "../pages.mjs";
import { generate, until } from "../support.mjs";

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
