import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import {
  expect,
  expectState,
  file,
  follow,
  goTo,
  goToFragment,
  open,
  operatorFile,
  paste,
  rows,
  test,
} from "./fixtures.mjs";

test("pasted tables give a triage that is marked as partial", async ({ page }) => {
  await paste(page, "$ oc get co\ndns 4.16.1 True False True 2d DNS default is degraded\n");
  await expectState(page, "ready");
  await expect(page.getByTestId("verdict")).toContainText(/dns.*partial/);
  await expect(page.getByTestId("text-blocks")).toContainText("a table of 1 ClusterOperator row");
});

test("a picked folder opens, and its paths are below it", async ({ page }, info) => {
  mkdirSync(info.outputPath("gather/deep"), { recursive: true });
  writeFileSync(info.outputPath("gather/deep/dns.yaml"), operatorFile("dns").buffer);
  await page.getByTestId("open-folder").setInputFiles(info.outputPath("gather"));
  await expect(rows(page, "operators")).toContainText(["dns"]);
  await goTo(page, "Bundle");
  await expect(page.getByTestId("contents")).toContainText(/Not collected:.*nodes/);

  await follow(page.getByTestId("files").getByRole("link", { name: "dns.yaml" }));
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  await expect(page.getByRole("dialog")).toContainText("not redacted");
  await page.getByRole("button", { name: "Save the original" }).click();
  expect(readFileSync(await (await download).path())).toEqual(operatorFile("dns").buffer);
});

async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  const send = (type) =>
    session.send("Input.dispatchDragEvent", {
      type,
      x: 400,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  await send("dragEnter");
  await expect(page.getByText("Drop to open")).toBeVisible();
  for (const type of ["dragOver", "dragOver", "drop"]) await send(type);
}

test("a dropped folder opens whole, names with a colon too", async ({ page }, info) => {
  mkdirSync(info.outputPath("gather/deep"), { recursive: true });
  for (let index = 0; index < 120; index++)
    writeFileSync(info.outputPath(`gather/deep/system:${index}.yaml`), operatorFile(`op${index}`).buffer);
  await drop(page, [info.outputPath("gather")]);
  await expect(page.getByTestId("facts")).toContainText("120 objects");
  await expect(page.getByText("Drop to open")).toBeHidden();
});

test("a folder that is dropped with a file loses no name in silence", async ({ page }, info) => {
  mkdirSync(info.outputPath("gather"), { recursive: true });
  for (const path of ["gather/system:a.yaml", "gather/b.yaml", "c.yaml"])
    writeFileSync(info.outputPath(path), operatorFile(path.at(-6)).buffer);
  await drop(page, [info.outputPath("gather"), info.outputPath("c.yaml")]);
  await expect(page.locator("main")).toContainText(/3 objects|drop the folder by itself/);
});

test("a README is told that it is no cluster data, and the next drop replaces it", async ({ page }, info) => {
  await open(page, file("notes", "# Shelf\n\nIt sorts books, or prints `error: no shelf`.\n"));
  await expect(page.getByTestId("verdict")).toContainText("no cluster data");
  mkdirSync(info.outputPath(), { recursive: true });
  writeFileSync(info.outputPath("dns.yaml"), operatorFile("dns").buffer);
  await drop(page, [info.outputPath("dns.yaml")]);
  await expect(rows(page, "operators")).toContainText(["dns"]);
});

test("a log opens, names a known error and can be searched", async ({ page }) => {
  await open(
    page,
    file(
      "install.log",
      `${"level=info msg=waiting\n".repeat(900)}level=error msg=lookup api: no such host\n`,
    ),
  );
  await expect(page.getByTestId("verdict")).toContainText("does not resolve");
  await goTo(page, "Bundle");
  await follow(page.getByTestId("files").getByRole("link"));
  await page.getByLabel("Find", { exact: true }).fill("LOOKUP");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/line=901/);
  await expect(page.locator(".marked")).toBeInViewport();
});

test("of two clusters in one input, either can be chosen", async ({ page }) => {
  const version = (id) =>
    file(
      `${id}/version.yaml`,
      `apiVersion: config.openshift.io/v1\nkind: ClusterVersion\nmetadata:\n  name: version\nspec:\n  clusterID: ${id}\n`,
    );
  await open(page, [version("first"), version("second")]);
  await page
    .getByTestId("clusters")
    .getByRole("button", { name: /second/ })
    .click();
  await expect(page.getByTestId("facts")).toContainText("second");
});

test("a file that changes after it was opened is named as such", async ({ page }, info) => {
  // Too long for the worker to hold.
  writeFileSync(
    info.outputPath("dns.yaml"),
    operatorFile("dns").buffer + `# ${"padding ".repeat(12)}\n`.repeat(500_000),
  );
  await open(page, info.outputPath("dns.yaml"));
  writeFileSync(info.outputPath("dns.yaml"), "gone");
  await goToFragment(page, "#/v1/source?path=dns.yaml&line=3000");
  await expect(page.getByRole("alert")).toContainText("changed or moved");
});

test("closing the last bundle ends its worker, and leaves nothing in browser storage", async ({
  page,
  context,
}) => {
  await open(page, operatorFile("dns"));
  await page.getByRole("button", { name: "Close" }).click();
  await expect.poll(() => page.workers().length).toBe(0);
  expect(await context.storageState()).toEqual({ cookies: [], origins: [] });
  expect(await page.evaluate(() => window.mustseeListWork())).toBe("[]");
  await open(page, operatorFile("etcd"));
  await expect(rows(page, "operators")).toContainText(["etcd"]);
});
