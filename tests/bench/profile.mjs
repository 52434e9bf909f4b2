// Samples the worker while it opens a bundle. It needs a build that keeps function names; see docs/performance.md.
import { parseArgs } from "node:util";
import puppeteer from "puppeteer-core";
import { launchOptions, singleFile } from "../e2e/chromium.mjs";

const { values: options, positionals } = parseArgs({
  options: { working: { type: "string" }, rows: { type: "string", default: "40" } },
  allowPositionals: true,
});
const [bundle, fragment, selector] = positionals;
if (!bundle) {
  console.error(
    "Usage: node profile.mjs BUNDLE [--working BUNDLE] [--rows N] [FRAGMENT SELECTOR]\nWith a fragment, it samples that view until the selector appears.",
  );
  process.exit(2);
}

const browser = await puppeteer.launch({ ...launchOptions, args: ["--no-sandbox"] });
const page = await browser.newPage();
page.setDefaultTimeout(900_000);
await page.goto(singleFile);
const input = await page.waitForSelector("#open-file");
await page.waitForNetworkIdle();
const { client } = page.workers()[0];

async function open() {
  await input.uploadFile(bundle);
  await page.waitForSelector("body[data-state=ready]");
}

async function openBoth() {
  await page.evaluate(() => (location.hash = "#/v1/compare"));
  await input.uploadFile(bundle);
  await (await page.waitForSelector("[data-testid=open-baseline]")).uploadFile(options.working);
  await page.waitForSelector("[data-testid=differences]");
}

if (fragment) await open().then(() => page.waitForNetworkIdle({ idleTime: 1500 }));
await client.send("Profiler.enable");
await client.send("Profiler.start");
if (fragment) {
  await page.evaluate((hash) => (location.hash = hash), fragment);
  await page.waitForSelector(selector);
} else await (options.working ? openBoth() : open());
const { nodes, samples, timeDeltas } = (await client.send("Profiler.stop")).profile;
await browser.close();

const parents = new Map(nodes.flatMap((node) => (node.children ?? []).map((child) => [child, node.id])));
const names = new Map(
  nodes.map((node) => [node.id, node.callFrame.functionName.replace(/::h[0-9a-f]{16}$/, "")]),
);
const [own, total] = [new Map(), new Map()];
const add = (times, name, time) => times.set(name, (times.get(name) ?? 0) + time / 1000);
samples.forEach((id, index) => {
  add(own, names.get(id), timeDeltas[index]);
  const stack = new Set();
  for (let node = id; node; node = parents.get(node)) stack.add(names.get(node));
  stack.forEach((name) => name.includes("mustsee") && add(total, name, timeDeltas[index]));
});
for (const [title, times] of [
  ["Own time, ms", own],
  ["With callees, ms", total],
]) {
  console.log(title);
  for (const [name, time] of [...times].sort((a, b) => b[1] - a[1]).slice(0, Number(options.rows)))
    console.log(time.toFixed(0).padStart(7), name.slice(0, 140));
}
