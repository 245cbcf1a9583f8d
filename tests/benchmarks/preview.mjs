// Each time runs from the change (a key going down, or the start of saving the file) to the end of
// the frame that shows the new map. The window is 1920×1080, with no GPU.
import fs from "node:fs";
import path from "node:path";
import { folderWith, launchChromium, startPreview } from "../preview/support.mjs";

const rounds = 21;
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

async function measure(page, change) {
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

const browser = await launchChromium();
for (const each of cases) {
  const root = folderWith({ "level.yaml": configOf(each, 8) });
  const preview = await startPreview(root, "level.yaml");
  try {
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    await page.goto(preview.url);
    await page.waitForSelector("canvas[data-shows]");
    await page.getByLabel("Stage stones").click();
    await page.getByRole("slider", { name: "stones.spread" }).focus();
    const changes = {
      slider: () => page.keyboard.press("ArrowRight"),
      seed: () => page.keyboard.press("n"),
      "saved file": (round) =>
        fs.writeFileSync(path.join(root, "level.yaml"), configOf(each, round + 9)),
    };
    for (const [name, change] of Object.entries(changes)) {
      const times = await measure(page, change);
      const [best, median, worst] = [0, rounds >> 1, -1].map((at) => times.at(at).toFixed(0));
      const label = `${each.size.join("×")}, ${name}`.padEnd(24);
      console.log(`${label} median ${median} ms (${best} to ${worst}); target ${each.target} ms`);
    }
    await page.close();
  } finally {
    await preview.stop();
  }
}
await browser.close();
