// Measures a byte store made of Blobs, from file://. Linux only. See docs/byte-store.md.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { launchOptions } from "../e2e/chromium.mjs";

const mebibytes = Number(process.argv[2] ?? 1844);

function worker() {
  self.onmessage = async ({ data: { count, pause } }) => {
    const chunk = new Uint8Array(4 << 20).map(() => Math.random() * 256);
    const blobs = [];
    const start = performance.now();
    while (blobs.length < count) {
      chunk[0] = blobs.length;
      blobs.push(new Blob([chunk]));
      if (pause) await new Promise((resume) => setTimeout(resume));
    }
    const written = performance.now();
    const errors = new Set();
    const readable = blobs.filter((blob, index) => {
      try {
        return new Uint8Array(new self.FileReaderSync().readAsArrayBuffer(blob))[0] === index % 256;
      } catch (error) {
        errors.add(error.name);
        return false;
      }
    });
    const rate = (length, ms) => Math.round((length * chunk.length) / 1000 / ms);
    self.postMessage({
      writeMBps: rate(count, written - start),
      readMBps: rate(readable.length, performance.now() - written),
      unreadableMiB: (count - readable.length) * 4,
      errors: [...errors].join(),
    });
  };
}

/** The proportional set size of all the browser's processes, in MiB. */
async function memory(session) {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const kibibytes = processInfo.map(({ id }) => {
    try {
      return Number(readFileSync(`/proc/${id}/smaps_rollup`, "utf8").match(/^Pss:\s+(\d+)/m)[1]);
    } catch {
      return 0; // The process has ended.
    }
  });
  return Math.round(kibibytes.reduce((sum, size) => sum + size) / 1024);
}

async function measure(profile, pause) {
  const folder = mkdtempSync(path.join(tmpdir(), "blob-store-"));
  const blank = path.join(folder, "blank.html");
  writeFileSync(blank, "<!doctype html>");
  const persistent = profile === "normal" && (await chromium.launchPersistentContext(folder, launchOptions));
  const browser = persistent ? persistent.browser() : await chromium.launch(launchOptions);
  const page = await (persistent || browser).newPage();
  await page.goto(pathToFileURL(blank).href);

  const session = await browser.newBrowserCDPSession();
  const idleMiB = await memory(session);
  let peakMiB = idleMiB;
  let result;
  const run = page.evaluate(
    ([code, job]) =>
      new Promise((resolve) => {
        window.store = new Worker(URL.createObjectURL(new Blob([`(${code})()`])));
        window.store.onmessage = (event) => resolve(event.data);
        window.store.postMessage(job);
      }),
    [String(worker), { count: Math.ceil(mebibytes / 4), pause }],
  );
  while (!result) {
    result = await Promise.race([run, page.waitForTimeout(250)]);
    peakMiB = Math.max(peakMiB, await memory(session));
  }
  await (persistent || browser).close();
  rmSync(folder, { recursive: true });
  return { profile, pause, idleMiB, peakMiB, ...result };
}

const rows = [];
for (const profile of ["normal", "private"]) {
  for (const pause of [false, true]) rows.push(await measure(profile, pause));
}
console.table(rows);
