import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { test as base, expect } from "@playwright/test";
import { singleFile } from "./chromium.mjs";
import { lag } from "./lag.mjs";
import { serveSite } from "./site.mjs";

export { expect };

export const test = base.extend({
  site: [
    async ({}, use) => {
      const site = await serveSite();
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],

  context: async ({ context }, use) => use(await withLag(context)),

  /** Uncaught errors. A test that provokes one empties the list. */
  errors: async ({ context }, use) => {
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    await use(errors);
    expect(errors, "uncaught errors").toEqual([]);
  },

  /** Policy violations: what the page tried to load and was refused. */
  refused: async ({ context }, use) => {
    const refused = [];
    context.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && refused.push(message.text()),
    );
    await use(refused);
    expect(refused, "policy violations").toEqual([]);
  },

  /** Where this project's page is. */
  address: async ({ site }, use, { project }) => use(project.name === "http" ? site : singleFile),

  /** Opens a link, or a fragment of this project's page, in a profile of its own. */
  visit: async ({ browser, address }, use) => {
    const contexts = [];
    await use(async (link) => {
      contexts.push(await withLag(await browser.newContext()));
      const page = await contexts.at(-1).newPage();
      await page.goto(link.startsWith("#") ? address + link : link);
      await expect(page.getByTestId("open-file")).toBeAttached();
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
  },

  /** The started page. Its test fails on any outside request, uncaught error or policy violation. */
  page: async ({ page, context, address, errors, refused }, use) => {
    void [errors, refused]; // Naming a fixture starts it.

    const isOwn = (url) =>
      /^(blob|data):/.test(url) || (url.startsWith(address) && isAsset(url.slice(address.length)));
    const requests = [];
    context.on("request", (request) => requests.push(request.url()));
    await page.goto(address);
    await expect(page.getByTestId("open-file").first()).toBeAttached();
    await use(page);
    expect(
      requests.filter((url) => !isOwn(url)),
      "requests that left the page",
    ).toEqual([]);
  },
});

async function withLag(context) {
  if (process.env.MUSTSEE_LAG) await context.addInitScript(lag, Number(process.env.MUSTSEE_LAG));
  return context;
}

function isAsset(rest) {
  return /^(#.*|offline\.js|[\w-]+\.(js|wasm)\?build=[0-9a-f]{16})?$/.test(rest);
}

/** The archive of a real bundle. Skips the test when there is no corpus. */
export function bundle(name) {
  test.skip(!process.env.MUSTSEE_CORPUS, "MUSTSEE_CORPUS is not set");
  return path.join(process.env.MUSTSEE_CORPUS, `${name}.tar.gz`);
}

export async function expectState(page, state) {
  await expect(page.locator("body")).toHaveAttribute("data-state", state);
}

export async function open(page, files, state = "ready") {
  await page.getByTestId("open-file").first().setInputFiles(files);
  await expectState(page, state);
}

export async function openExample(page) {
  await page.getByRole("button", { name: "Try an example" }).click();
  await expectState(page, "ready");
}

export async function currentWorker(page) {
  await expect.poll(() => page.workers().length).toBe(1);
  return page.workers()[0];
}

/** Packs the files behind a log of 12 MB, so that the worker reads the archive in several slices. */
export function longArchive(folder, ...files) {
  const line = (_, index) => `line ${index + 1} ${Math.imul(index, 0x9e3779b1).toString(16)} of the log\n`;
  const all = [file("long.log", Array.from({ length: 400_000 }, line).join("")), ...files];
  mkdirSync(folder, { recursive: true });
  for (const { name, buffer } of all) writeFileSync(path.join(folder, name), buffer);
  execFileSync("tar", ["czf", `${folder}.tar.gz`, "-C", folder, ...all.map(({ name }) => name)]);
  return `${folder}.tar.gz`;
}

export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
}

/** The browser tells the page of a new address a task later. Until then, a locator finds the view that is being left. */
async function navigate(page, action) {
  const change = await page.evaluateHandle(() => ({
    from: location.href,
    isHeard: new Promise((resolve) => window.addEventListener("hashchange", resolve, { once: true })),
  }));
  await action();
  await change.evaluate(async ({ from, isHeard }) => void (location.href === from || (await isHeard)));
}

/** Clicks a link within the page, and waits until its view has replaced the last one. */
export async function follow(link) {
  await navigate(link.page(), () => link.click());
}

export async function goTo(page, view) {
  const link = page.getByRole("navigation", { name: "Views" }).locator("a", { hasText: view });
  await link.evaluate((element) => element.closest("details")?.setAttribute("open", ""));
  await follow(link);
}

export async function goToTab(page, name) {
  await follow(page.getByRole("navigation", { name: "Tabs" }).getByRole("link", { name }));
}

export async function goToFragment(page, fragment) {
  await navigate(page, () => page.evaluate((hash) => (location.hash = hash), fragment));
}

/** The text of the file that a click on the control saves. */
export async function saved(page, name, role = "button") {
  const download = page.waitForEvent("download");
  await page.getByRole(role, { name }).click();
  return readFile(await (await download).path(), "utf8");
}

export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    window.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }, text);
}

export function rows(page, table) {
  return page.getByTestId(table).locator("tbody tr");
}

/** A file as the picker takes it. */
export function file(name, content) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

export function operatorFile(name, degraded = "False") {
  return file(
    `${name}.yaml`,
    `apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: ${name}
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    status: "True"
    type: Available
  - lastTransitionTime: "2024-01-01T01:00:00Z"
    message: <b>as reported</b>
    status: "${degraded}"
    type: Degraded
`,
  );
}

/** Waits until the browser has the work, which is when the page stops guarding the tab. */
export async function expectStored(page) {
  const isStored = async () =>
    window.dispatchEvent(new Event("beforeunload", { cancelable: true })) &&
    (await window.mustseeListWork()) !== "[]";
  await expect.poll(() => page.evaluate(isStored)).toBe(true);
}
