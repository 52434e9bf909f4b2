// Saves light and dark screenshots of dist/mustsee.html.
import path from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { launchOptions, singleFile, viewport } from "./chromium.mjs";

const { values, positionals } = parseArgs({
  options: { baseline: { type: "string" }, out: { type: "string" } },
  allowPositionals: true,
});
const [bundle, ...fragments] = positionals;
if (!bundle || !values.out) {
  console.error(
    "Usage: node screenshots.mjs BUNDLE|example|none [--baseline BUNDLE] --out DIR [FRAGMENT...]",
  );
  process.exit(2);
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
page.on("pageerror", (error) => console.error(error));
page.on("console", (message) => message.type() === "error" && console.error(message.text()));

// The worker answers a view's questions after the view is first drawn.
const settle = () => page.waitForTimeout(700);

async function opened() {
  await settle();
  await page.locator("body[data-state=ready], body[data-state=failed]").waitFor();
}

await page.goto(singleFile);
if (bundle === "example") await page.getByRole("button", { name: "Try an example" }).click();
else if (bundle !== "none") await page.getByTestId("open-file").setInputFiles(bundle);
if (bundle !== "none") await opened();
if (values.baseline) {
  await page.getByTestId("open-baseline").first().setInputFiles(values.baseline);
  await opened();
}

for (const fragment of fragments.length ? fragments : [""]) {
  if (fragment) await page.evaluate((hash) => (location.hash = hash), fragment);
  await settle();
  await page.locator(".waiting").first().waitFor({ state: "detached" });
  const name = fragment.match(/[\w.]+/g)?.join("-") ?? "start";
  for (const colorScheme of ["light", "dark"]) {
    const file = path.join(values.out, `${name}-${colorScheme}.png`);
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: file, animations: "disabled" });
    console.log(file);
  }
}
await browser.close();
