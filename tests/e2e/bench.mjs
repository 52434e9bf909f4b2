// Times the built page: node tests/e2e/bench.mjs [BUNDLE [WORKING]]. docs/performance.md has the method.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { launchOptions, singleFile, viewport } from "./chromium.mjs";

const [bundle, working] = process.argv.slice(2);
const runs = Number(process.env.RUNS ?? 3);
const scratch = mkdtempSync(path.join(tmpdir(), "mustsee-bench-"));
const browser = await chromium.launch(launchOptions);
const session = await browser.newBrowserCDPSession();
const samples = new Map();
const note = (name, value) => samples.set(name, [...(samples.get(name) ?? []), value]);

async function timed(name, work) {
  const start = performance.now();
  await work();
  note(`${name}, ms`, performance.now() - start);
}

/** The proportional set size of all the browser's processes, in MiB. Linux only. */
async function memory() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const size = ({ id }) => Number(/Pss:\s+(\d+)/.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]) / 1024;
  return processInfo.map(size).reduce((a, b) => a + b);
}

async function openPage(name, file) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(900_000);
  await timed("page ready for a drop", async () => {
    await page.goto(singleFile);
    await page.waitForSelector("[data-testid=open-file]", { state: "attached" });
  });
  await page.waitForTimeout(500);
  const idle = await memory();
  await timed(`${name}: drop to verdict`, async () => {
    await page.getByTestId("open-file").setInputFiles(file);
    await page.waitForFunction(() => document.body.dataset.state === "ready");
  });
  note(`${name}: memory above idle, MiB`, (await memory()) - idle);
  return page;
}

/** 500 nodes that each went down and came back 100 times. */
function flappingNodes() {
  const items = Array.from({ length: 100_000 }, (_, index) => ({
    metadata: { name: `e${index}`, namespace: "default" },
    involvedObject: { kind: "Node", name: `node-${index % 500}` },
    reason: Math.floor(index / 500) % 2 ? "NodeReady" : "NodeNotReady",
    lastTimestamp: new Date(Date.UTC(2025, 0, 1) + index * 100).toISOString(),
  }));
  const file = path.join(scratch, "events.json");
  writeFileSync(file, JSON.stringify({ apiVersion: "v1", kind: "EventList", items }, null, 1));
  return file;
}

async function timelineFrames() {
  const page = await openPage("100,000 transitions", flappingNodes());
  await timed("100,000 transitions: timeline drawn", async () => {
    await page.getByRole("link", { name: "Timeline" }).click();
    await page.waitForSelector("[data-lane]");
  });
  const frames = await page.getByTestId("timeline").evaluate(async (frame) => {
    const times = [];
    for (let step = 0; step < 120; step++) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      frame.dispatchEvent(new WheelEvent("wheel", { clientX: 900, clientY: 400, deltaY: step % 20 < 10 ? -40 : 40, cancelable: true }));
      // A task posted now runs after this frame's script, layout and paint.
      await new Promise((resolve) => scheduler.postTask(resolve, { priority: "user-blocking" }));
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  });
  note("100,000 transitions: frame while zooming, median, ms", frames[60]);
  note("100,000 transitions: frame while zooming, 95th percentile, ms", frames[114]);
  await page.close();
}

async function realBundle() {
  if (!process.env.NO_TAR) {
    const folder = mkdtempSync(path.join(scratch, "tar-"));
    await timed("tar xzf", () => execFileSync("tar", ["xzf", bundle, "-C", folder]));
    rmSync(folder, { recursive: true });
  }
  const page = await openPage(path.basename(bundle), bundle);
  if (process.env.LAST_LINE_OF) {
    await timed("last line of the log shown", async () => {
      await page.evaluate((log) => (location.hash = `#/v1/source?path=${log}`), process.env.LAST_LINE_OF);
      await page.getByTestId("lines").evaluate((frame) => frame.scrollTo(0, frame.scrollHeight));
      await page.getByText("needle-in-the-last-line").waitFor();
    });
  }
  if (working) {
    await page.getByRole("link", { name: "Compare" }).click();
    await timed("working cluster dropped to ranked list", async () => {
      await page.getByTestId("open-baseline").setInputFiles(working);
      await page.waitForFunction(() => document.querySelector("[data-testid=differences]"));
    });
  }
  await page.close();
}

for (let run = 0; run < runs; run++) await (bundle ? realBundle() : timelineFrames());
for (const [name, values] of samples) console.log(values.sort((a, b) => a - b)[values.length >> 1].toFixed(1).padStart(10), name);
await browser.close();
rmSync(scratch, { recursive: true });
