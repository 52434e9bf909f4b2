import { readFile } from "node:fs/promises";
import { expect, goTo, openExample, rows, test } from "./fixtures.mjs";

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
  await expect(page.getByRole("tooltip")).toContainText(/Unavailable.*PreconditionNotReady.*for 143m/s);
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
  ["SVG", /^<svg[^>]*xmlns.*working: machine-config/s],
  ["PNG", /^.PNG/s],
]) {
  test(`it saves as ${format}`, async ({ page }) => {
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Picture" }).click();
    await page.getByRole("button", { name: `Save ${format}` }).click();
    expect(await readFile(await (await download).path(), "latin1")).toMatch(start);
  });
}
