// Tests that use the page in a browser, as a person would.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import {
  folderWith,
  generate,
  launchChromium,
  launchFirefox,
  patience,
  previewOf,
  until,
} from "./support.mjs";

// Firefox reports no download of a blob to its driver, so the tests look in the folder.
const downloads = folderWith({});
const launchers = { Chromium: launchChromium, Firefox: () => launchFirefox(downloads) };
const browsers = [];
const pages = {};

// Each browser has one page for all tests, since a new one costs more than most tests do.
async function openPage(kind) {
  const browser = await launchers[kind]();
  browsers.push(browser);
  const page = await browser.newPage(kind === "Chromium" ? { reducedMotion: "reduce" } : {});
  page.setDefaultTimeout(patience);
  return page;
}

// Waits for a finished download, and takes it out of the folder.
async function takeDownload(encoding) {
  let names = [];
  await until(() => {
    names = fs.readdirSync(downloads);
    const isWhole = (name) => fs.statSync(path.join(downloads, name)).size;
    return (
      names.length > 0 && !names.some((name) => name.endsWith(".part")) && names.every(isWhole)
    );
  });
  assert.equal(names.length, 1, String(names));
  const file = path.join(downloads, names[0]);
  const content = fs.readFileSync(file, encoding);
  fs.rmSync(file);
  return [names[0], content];
}

function testIn(kind, name, files, body, hash = "#seed=7") {
  return test(`${kind}: ${name}`, async (t) => {
    const page = (pages[kind] ??= await openPage(kind));
    t.after(async () => {
      page.removeAllListeners();
      await page.goto("about:blank");
    });
    const preview = await previewOf(t, files);
    await page.setViewportSize({ width: 1280, height: 800 });
    if (kind === "Chromium") {
      page.on("download", async (file) =>
        fs.renameSync(await file.path(), path.join(downloads, file.suggestedFilename())),
      );
    }
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (line) => /Security Policy/.test(line.text()) && faults.push(line.text()));
    page.on(
      "request",
      (request) => request.url().includes(preview.url) || faults.push(request.url()),
    );

    const canvas = page.locator("#pane-a canvas");
    const tools = {
      ...preview,
      page,
      canvas,
      press: async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
      },
      pixels: (of = canvas) => of.evaluate((element) => element.toDataURL()),
      // Does something, and waits for the new picture.
      async redraw(action, of = canvas) {
        const before = await of.getAttribute("data-shows");
        await action();
        await until(async () => (await of.getAttribute("data-shows")) !== before);
      },
      labelled: (label) => page.getByLabel(label, { exact: true }),
      async type(label, text) {
        const box = tools.labelled(label).last();
        await box.fill(text);
        await box.press("Enter");
      },
      text: (selector) => page.locator(selector).innerText(),
      settled: () => page.waitForSelector('body[aria-busy="false"]'),
      changes: () => page.locator("#change-list span").allTextContents(),
      format: (name) => page.locator("#download-list b", { hasText: new RegExp(`^${name}$`) }),
      async saved(format, { encoding = "utf8", clickCount = 1 } = {}) {
        await page.locator("#download").click();
        await tools.format(format).click({ clickCount });
        return takeDownload(encoding);
      },
    };
    await page.goto(preview.url + hash);
    await page.waitForSelector("canvas[data-shows]");
    await body(tools);
    assert.deepEqual(faults, []);
  });
}

// A test that gets a page on a preview of `files`, and fails on any error or outside request there.
export const pageTest = (...all) => testIn("Chromium", ...all);

// The same, for what depends on the browser: input, focus, drawing, layout, history and downloads.
export async function inBothBrowsers(...all) {
  for (const kind of Object.keys(launchers)) await testIn(kind, ...all);
}

export const closeBrowsers = () => Promise.all(browsers.map((each) => each.close()));

export const hashOf = (root, ...words) =>
  String(generate(root, "level.yaml", "--seed", "7", "--format", "hash", ...words));
