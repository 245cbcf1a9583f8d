// Params, groups, lists and selections in the page.
import assert from "node:assert/strict";
import { hashOf, inBothBrowsers, pageTest } from "../pages.mjs";
import { battle, generate, island, until } from "../support.mjs";

const rowsOf = (ui) => ui.page.locator(".folded > details > summary");
const tilesOf = async (ui) =>
  (await rowsOf(ui).allTextContents()).map((row) => /tile: (\w+)/.exec(row)[1]);

// The downloaded changes, which must make the map on screen.
async function savedChanges(ui) {
  const [name, yaml] = await ui.saved("changes");
  ui.save(name, yaml);
  assert.equal(String(generate(ui.root, name, "--format=hash")), (await ui.saved("hash"))[1]);
  return yaml;
}

await inBothBrowsers("a biome is added, moved and removed", island, async (ui) => {
  const { page, labelled, type, redraw } = ui;
  await labelled("Stage biomes").click();
  await labelled("Add to biomes.biomes").click();
  await type("biomes.biomes 10, tile", "dirt");
  await page.locator(".setting > .error", { hasText: "row 10 (dirt) can never match" }).waitFor();
  await labelled("Add to biomes.biomes 10, max").click();
  await type("biomes.biomes 10, max 1, name", "moisture");
  await type("biomes.biomes 10, max 1", "300");
  await ui.settled();
  await redraw(() => labelled("Move biomes.biomes 10 up").click());
  assert.ok(await page.locator("#problems").isHidden());

  await labelled("Remove biomes.biomes 4").dblclick();
  await labelled("Insert before biomes.biomes 1").click();
  await type("biomes.biomes 1, where", "x < 2");
  await type("biomes.biomes 1, tile", "snow");
  const expected = "snow deep_water water sand mountain hill water forest dirt grass".split(" ");
  assert.deepEqual(await tilesOf(ui), expected);
  const yaml = await savedChanges(ui);
  assert.deepEqual(
    [...yaml.matchAll(/tile: (\w+)/g)].map((match) => match[1]),
    expected,
  );
});

const shores = (...rows) =>
  `stages:\n- use: parameters\n- use: noise\n- {use: field, layer: east, value: 2 * x}
- {use: biomes, biomes: [${rows}, {tile: grass}]}\n`;
const water = (top) => `{tile: water, max: {height: ${top}}}`;
const sand = (top) => `{tile: sand, max: {east: ${top}}}`;

await pageTest(
  "a change covers only its own value",
  { "level.yaml": shores(water(300), sand(20)) },
  async (ui) => {
    await ui.labelled("Stage biomes").click();
    await rowsOf(ui).nth(1).click();
    const slider = ui.page.getByRole("slider", { name: "biomes.biomes 2, max 1" });
    assert.ok((await slider.boundingBox()).width > 100);
    // The field runs from 0 to 88.
    await ui.redraw(() => slider.press("Home"));
    await ui.redraw(() => slider.press("End"));
    await ui.redraw(() => slider.press("ArrowLeft"));
    assert.deepEqual(await ui.changes(), ["biomes.biomes[sand].max.east = 89"]);

    const snow = "{tile: snow, min: {height: 800}}";
    await ui.redraw(() => ui.save("level.yaml", shores(snow, water(450), sand(20))));
    ui.save("same.yaml", shores(snow, water(450), sand(89)));
    const same = String(generate(ui.root, "same.yaml", "--seed=7", "--format=hash"));
    assert.equal((await ui.saved("hash"))[1], same);
  },
);

const camps = {
  "level.yaml": `params: {huts: 2, paved: false}
stages:
  - use: parameters
  - use: grass
  - use: free_cells
  - id: camp
    use: group
    each: x % 15 > 3
    stages:
      - {id: yard, use: group, within: y > 4, stages: [{use: paint, where: paved or x > 5}]}
      - {id: huts, use: scatter, tile: house, count: huts}
`,
};

await pageTest("params are sliders, and groups hold their members", camps, async (ui) => {
  const { page, labelled, redraw } = ui;
  await redraw(() => page.getByRole("slider", { name: "params.huts" }).press("ArrowRight"));
  await redraw(() => page.getByRole("switch", { name: "params.paved" }).click());
  assert.equal(
    (await ui.saved("hash"))[1],
    hashOf(ui.root, "--set=params.huts=3", "--set=params.paved=true"),
  );

  assert.ok(await labelled("Stage camp.yard").isHidden());
  for (const id of ["camp", "camp.yard", "camp.yard.paint"]) await labelled(`Stage ${id}`).click();
  await redraw(() => ui.type("camp.yard.paint.tile", "sand"));
  await labelled("Add a stage to camp.yard").click();
  await page.keyboard.type("paint");
  await redraw(() => ui.press("Enter"));
  await redraw(() => labelled("Move camp.yard down").click());
  const steps = (await page.$$eval(".stop", (stops) => stops.map(({ title }) => title))).slice(
    3,
    -1,
  );
  assert.deepEqual(steps, [
    "camp",
    "camp.huts",
    "camp.yard",
    "camp.yard.paint",
    "camp.yard.paint_2",
  ]);
  assert.match(await savedChanges(ui), /^extends: level.yaml\nparams: {huts: 3, paved: true}\n/);
});

await pageTest(
  "a param's slider follows the file, whatever the address has made of it",
  { "level.yaml": "extends: battle_tank\nparams: {sea: 0.3, gain: 1.0}\n" },
  async (ui) => {
    for (const name of ["params.sea", "params.gain"])
      await ui.redraw(() => ui.page.getByRole("slider", { name }).press("ArrowLeft"));
    assert.deepEqual(await ui.changes(), ["params.sea = 0.999", "params.gain = 0.99"]);
  },
  `#seed=7&a=${encodeURIComponent('[{"set":"params.sea","to":1}]')}`,
);

const lake = (tile, x = 3) => `extends: battle_tank
keep: [{tile: ${tile}, cells: [[18, 4, 3, 2], [${x}, 3]]}, {tile: stone, cells: "12,3"}]
`;
await pageTest(
  "kept cells are rows like any other",
  { "level.yaml": lake("water") },
  async (ui) => {
    await ui.page.getByText("Tileset, rules and kept cells").click();
    await rowsOf(ui).first().click();
    await ui.redraw(() => ui.type("keep 1, tile", "sand"));
    assert.equal(await ui.labelled("keep 1, cells").inputValue(), "18,4,3,2 3,3");
    await ui.redraw(() => ui.type("keep 1, cells", "18,4,3,2 5,3"));
    ui.save("same.yaml", lake("sand", 5));
    ui.save("changes.yaml", await savedChanges(ui));
    const hash = (name) => String(generate(ui.root, name, "--seed=7", "--format=hash"));
    assert.equal(hash("changes.yaml"), hash("same.yaml"));
  },
);

// The share of the canvas that has the colour of a selection.
const litShare = (canvas) =>
  canvas.evaluate((element) => {
    const { data } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    let [lit, all] = [0, 0];
    for (let at = 0; at < data.length; at += 4) {
      all += data[at + 3] > 0;
      lit += data[at] > data[at + 1] + 40 && data[at + 2] > data[at + 1] + 10;
    }
    return lit / all;
  });

await inBothBrowsers("a selection lights up as it is typed", battle, async (ui) => {
  const { page, canvas } = ui;
  const isLit = (columns) =>
    until(async () => Math.abs((await litShare(canvas)) - columns / 47) < 0.02);
  await ui.labelled("Stage towers").click();
  await ui.labelled("towers.where").click();
  await page.keyboard.type("x < 3");
  await isLit(4);
  await page.keyboard.type("0");
  await isLit(31);
  await page.keyboard.type(" and grss");
  await page.locator(".selection .error", { hasText: "did you mean grass" }).waitFor();
  await isLit(0);
  assert.deepEqual(await ui.changes(), []);
  await ui.type("towers.where", "x < 20");
  await isLit(21);
  await ui.press("Escape");
  await isLit(0);
  assert.equal((await ui.saved("hash"))[1], hashOf(ui.root, "--set=towers.where=x<20"));
});

const leftOvers = [
  { add: "paint", use: "paint", before: "patrol" },
  { set: "paint.tile", to: "sand" },
  { move: "stones", before: "paint" },
  { set: "towers.use", to: "waves" },
  { set: "towers.growth", to: 2 },
];
await pageTest(
  "a discarded change takes others with it, or they are marked",
  battle,
  async (ui) => {
    await ui.redraw(() => ui.labelled("Discard add paint before patrol").dblclick());
    await ui.redraw(() => ui.labelled("Discard towers.use = waves").click());
    assert.deepEqual(await ui.changes(), ["put stones before patrol", "towers.growth = 2"]);
    assert.equal(await ui.text(".skipped span"), "towers.growth = 2");
    assert.ok(await ui.page.locator("#problems").isHidden());
  },
  `#seed=7&a=${encodeURIComponent(JSON.stringify(leftOvers))}`,
);
