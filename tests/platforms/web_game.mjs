// web_game.mjs FOLDER web|web_threads: opens an exported game in Chromium, and prints its console
// until it has finished.
import { serve } from "../javascript/support.mjs";
import { launchChromium } from "../preview/support.mjs";

const [folder, platform] = process.argv.slice(2);
// Only threads need these, so a game without must run without.
const isolation = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
const url = await serve(folder, platform === "web_threads" ? isolation : {});
const browser = await launchChromium();
try {
  // Without a GPU, each pixel costs time.
  const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
  await new Promise((resolve, reject) => {
    page.on("console", (line) => {
      console.log(line.text());
      if (line.text() === "result finished") resolve();
    });
    page.on("pageerror", reject);
    page.on("crash", () => reject(new Error("the page crashed")));
    // The page shows here why the engine could not start.
    const notice = page.locator("#status-notice");
    page
      .goto(url)
      .then(() => notice.waitFor({ timeout: 0 }))
      .then(async () => reject(new Error(await notice.textContent())), reject);
  });
} finally {
  await browser.close();
}
