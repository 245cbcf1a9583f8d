// Downloads, the grid and the panels show the state that is on screen, or say that they do not.
import assert from "node:assert/strict";
import { hashOf, inBothBrowsers, pageTest } from "../pages.mjs";
import { battle, flags, generate, island, startPreview, until } from "../support.mjs";

await pageTest("a download is refused while the settings make no map", battle, async (ui) => {
  await ui.labelled("Stage towers").click();
  await ui.type("towers.count", "500");
  await ui.page.locator("#problems").waitFor();
  await ui.page.locator("#download").click();
  assert.match(await ui.text("#download-error"), /nothing to save.*500/);
  assert.equal(await ui.page.locator("#download-list button:enabled").count(), 0);
  await ui.page.locator("#downloads").getByLabel("Close").click();
  await ui.page.locator("#downloads").waitFor({ state: "hidden" });
});

await inBothBrowsers("a download waits for a slow map, and is saved once", flags, async (ui) => {
  let count = 0;
  ui.page.on("request", (request) => (count += request.url().endsWith("/download")));
  await ui.labelled("Stage flags").click();
  await ui.type("flags.stall", "1200");
  assert.match((await ui.saved("config"))[1], /stall: 1200/);
  assert.equal((await ui.saved("json", { clickCount: 2 }))[0], "level_7.json");
  assert.equal((await ui.saved("hash"))[0], "level_7.hash");
  assert.equal(count, 3);
});

await pageTest("in a comparison, each part says which map it is about", battle, async (ui) => {
  const { page } = ui;
  const second = page.locator("#pane-b canvas");
  await ui.redraw(() => ui.press("3"), second);
  await ui.labelled("Stage towers").click();
  await ui.redraw(() => ui.type("towers.count", "2"), second);
  await ui.canvas.hover();
  await page.locator("#cell-place", { hasText: "in A" }).waitFor();

  // Another tab can make the program forget any map.
  await page.locator("#side-a").click();
  await page.locator("#timeline").getByLabel("road", { exact: true }).check();
  await until(async () => /"step"/.test(await ui.canvas.getAttribute("data-shows")));
  for (let count = 0; count < 70; count++) await ui.run();
  await page.locator("#download").click();
  assert.match(
    await ui.text("#downloads"),
    /^Download A\s+The finished map of seed 7, with no changes. It includes the stages after road/,
  );
  await ui.press("Escape");
  assert.equal((await ui.saved("hash"))[1], hashOf(ui.root));

  await ui.type("towers.count", "500");
  await ui.redraw(() => ui.press("Escape", "n"), second);
  await page.locator("#pane-a .size", { hasText: "Last good map · seed 7" }).waitFor();
  assert.match(await ui.text("#pane-b .size"), /^45 × 22 · seed 8/);
  await page.locator("#metrics", { hasText: "A (old)" }).waitFor();
  assert.equal(await page.locator(".trend").count(), 0);
});

const metricOf = (root, seed) =>
  JSON.parse(generate(root, `--seed=${seed}`, "--metrics=all", "--format=json")).metrics.road_cells;

await pageTest(
  "the grid is of the current config, and is sorted and filtered",
  battle,
  async (ui) => {
    const { page } = ui;
    const painted = () =>
      until(async () => (await page.locator('.tile[aria-busy="false"]').count()) === 24);
    const seeds = () => page.locator(".tile:visible b").allTextContents();
    await ui.press("2");
    await ui.type("First seed", "5000");
    await page.locator("#grid-metric").selectOption("road_cells");
    await ui.labelled("Order").selectOption("high");
    await painted();
    const all = Array.from({ length: 24 }, (_, index) => String(5000 + index));
    const values = Object.fromEntries(all.map((seed) => [seed, metricOf(ui.root, seed)]));
    const sorted = all.sort((a, b) => values[b] - values[a]);
    assert.deepEqual(await seeds(), sorted);

    await ui.type("Only maps where", "road_cels > 1");
    await page.locator("#grid-error", { hasText: "did you mean road_cells" }).waitFor();
    const least = values[sorted[5]];
    const long = sorted.filter((seed) => values[seed] >= least);
    await ui.type("Only maps where", `road_cells >= ${least}`);
    await page.locator("#grid-tally", { hasText: `${long.length} of 24 match` }).waitFor();
    assert.deepEqual(await seeds(), long);
    await ui.type("Only maps where", "");

    // The page's own seed fails here, with most of the others.
    await ui.type("Seed", sorted.at(-1));
    await ui.type("First seed", "5000");
    ui.save(
      "level.yaml",
      `extends: battle_tank\nrequire: road_cells >= ${least}\nmax_attempts: 1\n`,
    );
    await until(async () => (await page.locator(".tile p").count()) === 24 - long.length);
    await painted();
    assert.equal(await page.locator(".tile canvas").count(), long.length);
    ui.save("level.yaml", "extends: battle_tank\ntileset: nope.yaml\n");
    await page.locator("#problems code", { hasText: "level.yaml:2:" }).waitFor();
    assert.deepEqual(await seeds(), []);
  },
);

await inBothBrowsers(
  "the cell panel is whole, stays, and is pinned by a click",
  island,
  async (ui) => {
    const { page, canvas } = ui;
    const { x, y, width, height } = await canvas.boundingBox();
    const cellIs = (text) => until(async () => (await ui.text("#cell-place")) === text);
    const [left, top] = [x + width / 2 + 3, y + height / 2 + 3];
    await page.mouse.click(left, top);
    await cellIs("36, 24");
    await page.mouse.move(left + 90, top);
    await page.locator("#unpin").hover();
    const [panel, last] = [page.locator("#cell-panel"), page.locator("#cell dd").last()];
    assert.ok((await page.locator("#cell dd").count()) >= 7);
    assert.ok(await panel.evaluate((box) => box.scrollHeight <= box.clientHeight + 1));
    assert.ok((await last.boundingBox()).y < 790);
    assert.equal(await ui.text("#cell-place"), "36, 24");
    await page.locator("#unpin").click();
    await page.mouse.move(left + (0.96 * width) / 72, top);
    await cellIs("37, 24");
  },
);

const large = { "level.yaml": "extends: island\nstages: [{id: parameters, size: [600, 400]}]\n" };
await pageTest("a ticked field is filled in, and the route stays", large, async (ui) => {
  const { page, canvas } = ui;
  const colours = () =>
    canvas.evaluate((element) => {
      const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
      const pixels = [...new Uint32Array(data.buffer)].filter(Boolean);
      const changed = pixels.filter((pixel, at) => pixel !== window.earlier?.[at]).length;
      window.earlier = pixels;
      return changed / pixels.length;
    });
  const picture = (request) =>
    ui
      .post("picture", { ...request, side: 600 })
      .then((reply) => reply.arrayBuffer())
      .then(Buffer.from);
  await colours();
  await page.locator("#layers").getByLabel("height").check();
  await page.locator("#pane-a .legend").waitFor();
  const { map } = await ui.run();
  const { range } = map.layers.find(({ name }) => name === "height");
  assert.deepEqual((await ui.text("#pane-a .legend")).split(/\s+/), [
    "height",
    ...range.map(String),
  ]);
  const share = await colours();
  assert.ok(share > 0.95 && share < 1, String(share));

  const usual = await picture({ map: map.number });
  assert.ok(usual.equals(await picture({ map: map.number, show: ["height"] })));
  const [hidden, both] = [{ hide: ["route"] }, { hide: ["route"], show: ["safe"] }];
  assert.ok(!usual.equals(await picture({ map: map.number, ...hidden })));
  const withSafe = await picture({ map: map.number, show: ["safe"] });
  assert.ok(!withSafe.equals(await picture({ map: map.number, ...both })));
});

await inBothBrowsers("Back goes back, and an address knows its config", battle, async (ui) => {
  const { page, redraw, canvas } = ui;
  await redraw(() => ui.press("n"));
  await until(() => page.url().includes("seed=8"));
  await ui.labelled("Stage towers").click();
  await redraw(() => ui.type("towers.count", "3"));
  await until(() => page.url().includes("towers.count"));
  const { hash } = new URL(page.url());
  await redraw(() => page.evaluate(() => history.back()));
  assert.equal(await ui.labelled("towers.count").last().inputValue(), "8");
  await redraw(() => page.evaluate(() => history.back()));
  assert.equal(await canvas.getAttribute("data-seed"), "7");
  await redraw(() => page.evaluate(() => history.forward()));
  assert.equal(await canvas.getAttribute("data-seed"), "8");

  const other = await startPreview(ui.root, "classic");
  const { identity } = await other.ask("catalogue", {}).finally(other.stop);
  await page.evaluate(
    (to) => (location.hash = to),
    hash.replace(/config=\w+/, `config=${identity}`),
  );
  await page.locator("#foreign").waitFor();
  assert.deepEqual(await ui.changes(), []);
  await redraw(() => page.getByText("Apply them").click());
  assert.deepEqual(await ui.changes(), ["towers.count = 3"]);
});

await inBothBrowsers("every control fits a phone", island, async (ui) => {
  const { page } = ui;
  await page.setViewportSize({ width: 390, height: 800 });
  await ui.labelled("Stage biomes").click();
  await page.locator(".folded summary").first().click();
  for (const mode of ["compare", "seeds"]) {
    await page.locator(`#mode-${mode}`).click();
    await page.waitForSelector(`body[data-mode="${mode}"][aria-busy="false"]`);
    const cut = await page.$$eval(":is(button, input, select):not(#timeline *)", (controls) =>
      controls
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          const { left, right, width } = control.getBoundingClientRect();
          return (
            left < 0 ||
            right > 390 ||
            width < 12 ||
            (control.matches("button") && control.scrollWidth > width + 1)
          );
        })
        .map((control) => control.ariaLabel ?? control.outerHTML),
    );
    assert.deepEqual(cut, []);
  }
});
