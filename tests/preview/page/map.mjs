// The map on the page, its seeds and its variants.
import assert from "node:assert/strict";
import path from "node:path";
import { hashOf, inBothBrowsers, pageTest } from "../pages.mjs";
import { battle, flags, generate, until } from "../support.mjs";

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
