import { readFile } from "node:fs/promises";
import { expect, follow, goTo, goToFragment, openExample, rows, saved, test } from "./fixtures.mjs";

test.beforeEach(async ({ page }) => {
  await openExample(page);
  await goTo(page, "Timeline");
  await expect(page.getByTestId("timeline")).toContainText("working: ");
});

test("filters narrow the lanes, and the working cluster stands above each", async ({ page }) => {
  await page.getByLabel("Troubled only").check();
  await expect(page.locator("[data-lane^=ClusterOperator]")).toHaveText([
    /authentication/,
    /openshift-apiserver/,
  ]);
  await page.getByLabel("Filter lanes").fill("auth");
  await expect(page.locator("[data-lane^=ClusterOperator]")).toHaveCount(1);
  await expect(page.getByTestId("timeline")).toContainText("working: authentication");
});

test("hovering tells the state, and the wheel and a drag move the range", async ({ page }) => {
  const bar = await page.locator('[data-lane="ClusterOperator authentication"] path.bad').boundingBox();
  await page.mouse.move(bar.x + 200, bar.y + 5);
  await expect(page.getByRole("tooltip")).toContainText(
    /Unavailable.*for 143m.*As of .*PreconditionNotReady/s,
  );
  await page.mouse.wheel(0, -300);
  await expect(page).toHaveURL(/from=/);
  const zoomed = page.url();
  await page.mouse.down();
  await page.mouse.move(bar.x + 100, bar.y + 5, { steps: 3 });
  await page.mouse.up();
  await expect(page).not.toHaveURL(zoomed);
});

test("the keyboard sets a cursor and selects a range", async ({ page }) => {
  await page.getByTestId("timeline").press("c");
  await expect(rows(page, "operators").first()).toContainText(/authentication.*False/);
  await page.getByTestId("timeline").press("s");
  await expect(page.getByTestId("changes")).toContainText("Available=False");
  await expect(page).toHaveURL(/select-from=/);
});

test("the table form lists the changes", async ({ page }) => {
  await page.getByLabel("Table", { exact: true }).check();
  await expect(page.getByTestId("changes")).toContainText("Update to 4.16.20");
});

for (const [format, start] of [
  ["SVG", /^<svg[^>]*xmlns.*working: authentication/s],
  ["PNG", /^.PNG/s],
]) {
  test(`it saves as ${format}`, async ({ page }) => {
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Picture" }).click();
    await page.getByRole("button", { name: `Save ${format}` }).click();
    expect(await readFile(await (await download).path(), "latin1")).toMatch(start);
  });
}

test("Back undoes one zoom or drag at a time", async ({ page }) => {
  const addresses = [page.url()];
  const rested = async () => {
    await expect(page).not.toHaveURL(addresses.at(-1));
    addresses.push(page.url());
  };
  await page.getByRole("button", { name: "Zoom in" }).click();
  await rested();
  const { x, y } = await page.getByTestId("timeline").boundingBox();
  await page.mouse.move(x + 600, y + 60);
  await page.mouse.down();
  for (const step of [560, 520]) {
    await page.mouse.move(x + step, y + 60);
    await page.waitForTimeout(400);
  }
  await page.mouse.up();
  await rested();
  for (const address of addresses.reverse().slice(1)) {
    await page.goBack();
    await expect(page).toHaveURL(address);
  }
});

test("the working cluster's bars are marked as shifted, and lead to its own object", async ({ page }) => {
  await expect(page.getByTestId("shift")).toBeVisible();
  await goToFragment(page, "#/v1/timeline?lane=ClusterOperator%20etcd&bar=0&side=working");
  await follow(page.getByRole("link", { name: "etcd of the working cluster" }));
  await expect(page.getByRole("heading", { level: 1 })).toContainText("working cluster");
});

test("quiet lanes fold into one row, and a label finds its lane", async ({ page }) => {
  await expect(page.locator('[data-lane="Node worker-1"]')).toHaveCount(0);
  await page.getByLabel("Filter lanes").fill("MCP worker");
  await expect(page.locator("[data-lane^=MachineConfigPool]")).toHaveText([/MCP worker/]);
});

test("the picture has a title, indented conditions and an axis for each screenful", async ({ page }) => {
  const open = ["ClusterOperator authentication", "quiet Operators", "quiet Pools and nodes"].join("%0A");
  await goToFragment(page, `#/v1/timeline?open=${open}`);
  await page.getByRole("button", { name: "Picture" }).click();
  const svg = await saved(page, "Save SVG");
  expect(svg).toMatch(/4\.15\.30 → 4\.16\.20: .*x="28"[^>]*>Available/s);
  expect(svg.match(/From 2025-03-12/g).length).toBeGreaterThan(1);
});

test.describe("in a zone whose clocks changed since the installation", () => {
  test.use({ timezoneId: "America/New_York" });
  test("each time has the offset of its own day", async ({ page }) => {
    await goToFragment(
      page,
      "#/v1/timeline?table=1&local=1&from=2024-12-01T00:00:00Z&to=2025-03-13T00:00:00Z",
    );
    await expect(page.getByTestId("changes")).toContainText("2024-12-12 05:00:00 local");
    await expect(page.getByTestId("changes")).toContainText("2025-03-12 03:10:00 local");
  });
});
