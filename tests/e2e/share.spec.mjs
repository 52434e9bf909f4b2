import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import {
  bundle,
  click,
  expect,
  follow,
  goTo,
  goToFragment,
  open,
  openExample,
  saved,
  test,
} from "./fixtures.mjs";

const pin = (page) => page.getByRole("button", { name: /^Pin/ }).first().click();

async function openPair(page, broken, working) {
  await open(page, broken);
  await page.getByTestId("open-baseline").setInputFiles(working);
  await goTo(page, "Compare");
  await expect(page.getByTestId("differences")).toBeVisible();
}

test("pins of each kind go into the report, with their notes", async ({ page }) => {
  await openExample(page);
  for (const fragment of [
    "object?id=/Node//worker-0",
    "source?path=timestamp&line=1",
    "timeline?lane=ClusterOperator%20authentication&bar=0",
    "pair?right=/ConfigMap/kube-system/bootstrap&working=/ConfigMap/kube-system/bootstrap",
  ]) {
    await goToFragment(page, `#/v1/${fragment}`);
    await pin(page);
    await expect(page.getByRole("button", { name: "Unpin" })).toBeVisible();
  }
  await goTo(page, "Share");
  await page.getByLabel("Note on Node worker-0").fill("Look at Acme");
  await page.getByLabel("More words to mask").pressSequentially("other, acme");
  await page.getByLabel("Timeline").uncheck();
  const report = await saved(page, "Save report");
  expect(report).toMatch(
    /Node masked-node-A.*Look at masked-word-A.*timestamp:1.*authentication.*only in working/s,
  );
  expect(report).not.toMatch(/worker-0|<svg/);
  await expect(page.getByTestId("report")).toHaveAttribute("srcdoc", report);
});

test("what is copied is what the preview shows", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openExample(page);
  await page.getByRole("button", { name: "Copy CSV" }).last().click();
  await expect(page.getByTestId("preview")).toHaveValue(/"masked-master-A"/);
  await page.getByLabel("The cluster's owner").check();
  await click(page, "Copy");
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain('"master-0"');
  await expect(page.getByTestId("preview")).toHaveValue(copied.replaceAll("\r", ""));
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Copy CSV" }).last()).toBeFocused();
});

test("the page and the command line write the same report", async ({ page }) => {
  const [broken, working] = [bundle("bootstrap-missing"), bundle("vsphere-4.8")];
  await openPair(page, broken, working);
  await goTo(page, "Share");
  const written = execFileSync(process.env.MUSTSEE_COMMAND_LINE, ["report", broken, "--baseline", working], {
    stdio: "pipe",
  });
  expect(await saved(page, "Save report")).toBe(written.toString());
});

test("no planted secret leaves, and no planted markup runs", async ({ page, visit }, info) => {
  await openPair(page, bundle("canaries"), bundle("vsphere-4.8"));
  const links = (within) => within.evaluateAll((anchors) => anchors.map((anchor) => anchor.hash));
  const pairs = await links(page.getByTestId("differences").locator("a.subject"));
  await goToFragment(page, "#/v1/search?case=1&text=CANARY");
  await expect(page.getByRole("status")).toContainText("in the collected text files");
  const lines = await links(page.locator("a.hit"));
  const objects = pairs.map((pair) => pair.replace(/pair\?right=([^&]*).*/, "object?id=$1"));
  expect(Math.min(pairs.length, lines.length)).toBeGreaterThan(5);
  for (const fragment of new Set([...pairs, ...lines, ...objects])) {
    await goToFragment(page, fragment);
    await pin(page);
  }
  await goTo(page, "Events");
  await page.getByRole("button", { name: "Copy CSV" }).click();
  const left = [await page.getByTestId("preview").inputValue()];
  await page.keyboard.press("Escape");

  await goTo(page, "Share");
  const report = await saved(page, "Save report");
  for (const form of ["Case comment", "Markdown"]) {
    await follow(page.getByRole("link", { name: form }));
    left.push(await page.getByTestId("preview").inputValue());
  }
  await follow(page.getByRole("link", { name: "Snapshot link" }));
  const link = await page.getByTestId("link").inputValue();
  left.push(report, inflateSync(Buffer.from(link.split(".").at(-1), "base64url")).toString());
  expect(left.join().match(/CANARY0\d|dG9rZW49Q0FO|Q0FOQVJZ/g)).toBeNull();
  expect(report).toContain("CANARY_RAN");

  writeFileSync(info.outputPath("report.html"), report);
  const reader = await visit(link);
  await expect(reader.frameLocator("iframe").locator("main")).toContainText("CANARY_RAN");
  const framed = await Promise.all(reader.frames().map((frame) => frame.evaluate(() => window.CANARY_RAN)));
  await reader.goto(pathToFileURL(info.outputPath("report.html")).href);
  await expect(reader.locator("script, img, a, iframe")).toHaveCount(0);
  const ran = await Promise.all([page, reader].map((shown) => shown.evaluate(() => window.CANARY_RAN)));
  expect([...framed, ...ran].filter(Boolean)).toEqual([]);
});

test("a comment is edited before it is copied, and a doubtful word is masked with a click", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openExample(page);
  await goToFragment(page, "#/v1/share?as=text");
  await page.getByLabel("Your note").fill("They tried Autumn2031x twice");
  const comment = page.getByTestId("preview");
  await expect(comment).toHaveValue(/They tried masked-word-A twice/);
  await page.getByLabel("The cluster's owner").check();
  await expect(comment).toHaveValue(/They tried Autumn2031x twice/);
  await page.getByRole("button", { name: "Mask Autumn2031x" }).click();
  await expect(comment).toHaveValue(/They tried masked-word-A twice/);
  await expect(comment).not.toHaveValue(/stand for real ones/);
  await comment.fill("Dear Ann, master-0 is fine.");
  await page.getByRole("button", { name: "Copy comment" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe("Dear Ann, master-0 is fine.");
  await page.getByLabel("The public").check();
  await expect(comment).not.toHaveValue(/Dear Ann/);
});

test("search text in a view link is checked too", async ({ page }) => {
  await openExample(page);
  await goToFragment(page, "#/v1/search?text=db.acme.de");
  await page.getByRole("button", { name: "Link…" }).click();
  await page.getByRole("button", { name: "Mask db.acme.de" }).click();
  await expect(page.getByTestId("preview")).toHaveValue(/text=masked-word-A$/);
});
