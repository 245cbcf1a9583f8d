// Each time runs from the change (a key going down, or the start of saving the file) to the end of
// the frame that shows the new map. The window is 1920×1080, with no GPU.
import fs from "node:fs";
import path from "node:path";
import { folderWith, launchChromium, startPreview } from "../preview/support.mjs";

// Null stands for the config's own size.
const sizes = [null, [256, 256], [2048, 2048], [8192, 48], [48, 8192]];
const cases = [
  { size: [45, 22], clusters: 8, target: 50 },
  { size: [1024, 1024], clusters: 8000, target: 500 },
];

const configOf = ({ size, clusters }, towers) => `extends: battle_tank
stages:
  - {id: parameters, size: [${size}]}
  - {id: stones, clusters: ${clusters}}
  - {id: trees, clusters: ${clusters}}
  - {id: towers, count: ${towers}}
`;

// In the page: leaves a promise of when the next key went down and when the next map was shown.
function arm() {
  const now = () => performance.timeOrigin + performance.now();
  let key;
  const pressed = (event) => (key = performance.timeOrigin + event.timeStamp);
  addEventListener("keydown", pressed, { once: true, capture: true });
  window.timing = new Promise((done) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done({ key, shown: now() })));
    });
    observer.observe(document.querySelector("canvas"), { attributeFilter: ["data-shows"] });
  });
}

async function measure(page, change, rounds) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    await page.waitForTimeout(100);
    await page.evaluate(arm);
    const start = performance.timeOrigin + performance.now();
    await change(round);
    const { key, shown } = await page.evaluate(() => window.timing);
    times.push(shown - (key ?? start));
  }
  return times.sort((a, b) => a - b);
}

// Calls `use` with a page that shows this config, and the config's path.
async function withPage(config, use) {
  const root = folderWith({ "level.yaml": config });
  const preview = await startPreview(root, "level.yaml");
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  try {
    await page.goto(preview.url);
    await page.waitForSelector("canvas[data-shows]");
    return await use(page, path.join(root, "level.yaml"));
  } finally {
    await page.close();
    await preview.stop();
  }
}

async function timeChanges(each, page, file) {
  await page.getByLabel("Stage stones").click();
  await page.getByRole("slider", { name: "stones.spread" }).focus();
  const changes = {
    slider: () => page.keyboard.press("ArrowRight"),
    seed: () => page.keyboard.press("n"),
    "saved file": (round) => fs.writeFileSync(file, configOf(each, round + 9)),
  };
  for (const [name, change] of Object.entries(changes)) {
    const times = await measure(page, change, 21);
    const [best, median, worst] = [0, 10, 20].map((at) => times[at].toFixed(0));
    const label = `${each.size.join("×")}, ${name}`.padEnd(24);
    console.log(`${label} median ${median} ms (${best} to ${worst}); target ${each.target} ms`);
  }
}

// The time that the next seed takes, beyond that of the stages, which the page shows as their sum.
async function timeNextSeed(page) {
  const overheads = [];
  for (let round = 0; round < 3; round++) {
    const [time] = await measure(page, () => page.keyboard.press("n"), 1);
    const [number, unit] = (await page.textContent(".finished small")).split(" ");
    overheads.push(time - number * { µs: 1e-3, ms: 1, s: 1e3 }[unit]);
  }
  return Math.min(...overheads).toFixed(0);
}

const row = (name, cells) =>
  console.log(name.padEnd(14) + cells.map((c) => c.padStart(11)).join(""));

const browser = await launchChromium();
for (const each of cases) await withPage(configOf(each, 8), timeChanges.bind(null, each));

console.log("\nThe next seed, in ms over the stages' own time, best of 3:");
row(
  "",
  sizes.map((size) => size?.join("×") ?? "its own"),
);
for (const file of fs.readdirSync("configs").filter((name) => name.endsWith(".yaml"))) {
  if (fs.readFileSync(`configs/${file}`, "utf8").includes("size: endless")) continue;
  const { name } = path.parse(file);
  const times = [];
  for (const size of sizes) {
    const resized = size ? `stages: [{id: parameters, size: [${size}]}]\n` : "";
    times.push(await withPage(`extends: ${name}\n${resized}`, timeNextSeed));
  }
  row(name, times);
}
await browser.close();
