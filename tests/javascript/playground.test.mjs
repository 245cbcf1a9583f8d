// The playground in Chromium, from a static server. tests/preview covers the page itself.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { launchChromium, until } from "../preview/support.mjs";
import { configs, native, serve } from "./support.mjs";

const browser = await launchChromium();
// It must work from any folder of a site.
const url = `${await serve("build")}playground/`;

function playgroundTest(name, address, body) {
  return test(name, async (t) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    t.after(() => page.close());
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
    const saved = async (format) => {
      await page.waitForSelector('body[aria-busy="false"] #pane-a canvas[data-shows]');
      await page.locator("#download").click();
      const started = page.waitForEvent("download");
      await page.locator("#download-list b", { hasText: new RegExp(`^${format}$`) }).click();
      return (await started).path();
    };
    const hash = async () => fs.readFileSync(await saved("hash"), "utf8");
    const redraw = async (action) => {
      const shows = () => page.locator("#pane-a canvas").getAttribute("data-shows");
      await until(shows);
      const before = await shows();
      await action();
      await until(async () => (await shows()) !== before);
    };
    await page.goto(url + address);
    await body({ page, saved, hash, redraw, area: page.getByLabel("The config's text") });
    assert.deepEqual(faults, []);
  });
}

const nativeHash = (...words) => String(native(...words, "--seed", "7", "--format", "hash"));

await playgroundTest("every config gives the native hash", "#seed=7", async ({ page, hash }) => {
  assert.equal(await hash(), nativeHash());
  for (const config of configs) {
    await page.getByLabel("Config", { exact: true }).selectOption(config);
    await page.waitForURL(`**/?config=${config}*`);
    await page.goto(`${url}?config=${config}#seed=7`);
    await until(async () => (await page.locator("#seed").inputValue()) === "7");
    const got = await hash();
    // Of an endless world, the page saves the cells in view, and says which.
    await page.locator("#download").click();
    const note = await page.locator("#download-note").textContent();
    await page.keyboard.press("Escape");
    const [, window] = /--window (\S+)\./.exec(note) ?? [];
    assert.equal(got, nativeHash(config, ...(window ? [`--window=${window}`] : [])), config);
  }
});

await playgroundTest("the text is edited", "#seed=7", async ({ page, hash, redraw, area }) => {
  await page.getByRole("button", { name: "Edit text" }).click();
  assert.equal(await area.inputValue(), fs.readFileSync("configs/battle_tank.yaml", "utf8"));
  await redraw(() => area.fill("extends: battle_tank\nstages: [{id: towers, count: 3}]"));
  const fewer = nativeHash("--set", "towers.count=3");
  assert.equal(await hash(), fewer);
  await page.reload();
  assert.equal(await hash(), fewer);

  await page.getByRole("button", { name: "Edit text" }).click();
  await area.fill("stages:\n  - use: <b>grss</b>\n");
  assert.match(
    await page.locator("#problems li").first().textContent(),
    /battle_tank.yaml:2.*<b>grss/s,
  );
  await redraw(() => page.getByRole("button", { name: "Restore" }).click());
  assert.equal(await hash(), nativeHash());
});

await playgroundTest("slow work is called off", "#seed=7", async ({ page, hash, redraw, area }) => {
  await page.getByRole("button", { name: "Edit text" }).click();
  await page.waitForSelector("#pane-a canvas[data-shows]");
  await area.fill("extends: caves\nstages: [{id: parameters, size: [8192, 8192]}]");
  await page.waitForTimeout(1000);
  await page.waitForSelector('body[aria-busy="true"]');
  const replaced = page.waitForEvent("worker");
  await redraw(() => area.fill("extends: caves"));
  await replaced;
  assert.equal(await hash(), nativeHash("caves"));
});

await playgroundTest(
  "seeds, and a Tiled map with its images",
  "?config=dungeon",
  async ({ page, saved }) => {
    assert.match(String(execFileSync("unzip", ["-l", await saved("tmj")])), /\.png.*\.tmj/s);
    await page.locator("#mode-seeds").click();
    await until(async () => (await page.locator("#grid canvas").count()) > 3);
  },
);

await test("a config that does not exist is named", async () => {
  const page = await browser.newPage();
  await page.goto(`${url}?config=cave`);
  await page.getByText(/there is no config cave.*caves/).waitFor();
});

await browser.close();
