// The page's forms, and what they do to the map.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { hashOf, inBothBrowsers, pageTest } from "../pages.mjs";
import { battle, flags, until } from "../support.mjs";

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

const lanes = { "level.yaml": "extends: tower_defence\n" };
await inBothBrowsers("the boxes in a list of places have room for a number", lanes, async (ui) => {
  await ui.labelled("Stage parameters").click();
  const box = await ui.labelled("parameters.enemy_start 2, percent, second").boundingBox();
  assert.ok(box.width > 50, String(box.width));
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
