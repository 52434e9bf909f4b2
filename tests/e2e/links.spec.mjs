import { readFileSync } from "node:fs";
import path from "node:path";
import { root } from "./chromium.mjs";
import {
  expect,
  expectState,
  file,
  follow,
  goTo,
  goToFragment,
  open,
  openExample,
  operatorFile,
  paste,
  test,
} from "./fixtures.mjs";

const log = Array.from({ length: 500 }, (_, index) => `entry ${index + 1}`).join("\n");
const gather = (folder, degraded) => [
  { ...operatorFile("dns", degraded), name: `${folder}/dns.yaml` },
  file(`${folder}/pod.log`, log),
];

async function viewLink(page) {
  await page.getByRole("button", { name: "Link…" }).click();
  return page.getByTestId("preview").inputValue();
}

async function snapshotLink(page) {
  await goTo(page, "Share");
  await follow(page.getByRole("link", { name: "Snapshot link" }));
  await expect(page.getByRole("button", { name: "Copy link" })).toBeEnabled();
  return page.getByTestId("link").inputValue();
}

test("a view link asks for its bundle, and lands on its line after repacking", async ({ page, visit }) => {
  await open(page, gather("first"));
  await goToFragment(page, "#/v1/source?path=first/pod.log&line=321");
  const link = await viewLink(page);
  expect(link).not.toMatch(/file:|entry|first/);

  const reader = await visit(link);
  await expect(reader.getByRole("heading")).toHaveText("This link needs its bundle");
  await open(reader, gather("packed/again"));
  await expect(reader.locator(".marked")).toHaveText("entry 321");
  await expect(reader.getByRole("alert")).toHaveCount(0);
});

test("a version 1 view link warns of a different bundle, and is tried again with the next", async ({
  visit,
}) => {
  const reader = await visit("#/v1/source?for=ab516a9f2ea6&line=7&path=pod.log");
  await open(reader, gather("other", "True"));
  await expect(reader.getByRole("alert")).toContainText("a different bundle");
  await open(reader, gather("right"));
  await expect(reader.locator(".marked")).toHaveText("entry 7");
  await expect(reader.getByRole("alert")).toHaveCount(0);
});

test("a link to a comparison asks for the working cluster too", async ({ page, visit }) => {
  await open(page, operatorFile("dns", "True"));
  await page.getByTestId("open-baseline").setInputFiles(operatorFile("dns"));
  await goTo(page, "Compare");
  await expect(page.getByTestId("differences")).toContainText("dns");
  const reader = await visit(await viewLink(page));
  await open(reader, operatorFile("dns", "True"));
  await expect(reader.getByRole("heading")).toContainText("also needs a working cluster");
  await reader.getByTestId("open-baseline").setInputFiles(operatorFile("dns"));
  await expect(reader.getByTestId("differences")).toContainText("dns");
});

test("a secret that was typed into a filter stays out of the link", async ({ page }) => {
  await openExample(page);
  await goToFragment(page, "#/v1/search?text=password%3Dhunter2");
  expect(await viewLink(page)).toMatch(/text=password%3D%5Bsecret%20removed/);
});

test("links stand on the address that the user sets, which is remembered", async ({ page }) => {
  await openExample(page);
  await viewLink(page);
  await page.getByLabel("Base URL").fill("https://tools.example/mustsee/");
  await page.reload();
  await openExample(page);
  expect(await snapshotLink(page)).toMatch(/^https:\/\/tools\.example\/mustsee\/#\/v1\/snapshot\?s=1\./);
});

test("a snapshot opens with no bundle, from its link or pasted", async ({ page, visit }) => {
  await openExample(page);
  await goTo(page, "Share");
  await page.getByLabel("Your note").fill("Stuck since Tuesday?");
  const link = await snapshotLink(page);
  await expect(page.getByTestId("link-size")).toHaveText(`${link.length} characters`);
  expect(link.length).toBeLessThan(8000);
  expect(link).not.toContain("file:");

  const [clicker, paster] = [await visit(link), await visit("#")];
  await paste(paster, link);
  for (const reader of [clicker, paster]) {
    await expectState(reader, "ready");
    await expect(reader.getByTestId("snapshot")).toContainText("Snapshot");
    await expect(reader.frameLocator("iframe").locator("main")).toContainText(
      /Stuck since Tuesday\?.*kube-system\/bootstrap/s,
    );
  }
});

test("a snapshot that is too long offers the report", async ({ page }) => {
  await openExample(page);
  await goTo(page, "Share");
  await page
    .getByLabel("Your note")
    .fill(Array.from({ length: 4000 }, (_, index) => (index * 7919) % 100_003).join(" "));
  await snapshotLink(page);
  await expect(page.getByRole("status").getByRole("button", { name: "Save report" })).toBeVisible();
});

test("a link that was cut short, or is of a later version, says so", async ({ visit }) => {
  const sample = readFileSync(path.join(root, "crates/engine/tests/engine/samples/snapshot-v1.txt"), "utf8");
  for (const [link, message] of [
    [`#/v1/snapshot?s=${sample.slice(0, 900)}`, "cut short"],
    [`#/v1/snapshot?s=2${sample.slice(1)}`, "newer mustsee"],
    ["#/v2/timeline", "newer mustsee"],
  ]) {
    const reader = await visit(link);
    await expect(reader.getByRole("alert")).toContainText(message);
    await expectState(reader, "failed");
    await open(reader, operatorFile("dns"));
  }
});
