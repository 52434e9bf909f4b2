import {
  expect,
  follow,
  goTo,
  goToFragment,
  goToTab,
  open,
  openExample,
  operatorFile,
  rows,
  test,
} from "./fixtures.mjs";

test("the example opens a broken cluster beside a working one", async ({ page }) => {
  await openExample(page);
  await expect(page.getByTestId("verdict").getByRole("img")).toHaveAccessibleName("failing");
  await goTo(page, "Compare");
  await expect(page.getByTestId("sides")).toContainText(/working example.*broken example/);
  await follow(page.getByTestId("differences").getByRole("link").first());
  await expect(page.getByTestId("side-by-side")).toContainText("metadata:");
  await expect(page.getByTestId("identity")).toContainText("broken example");
});

test("an unhealthy operator comes first, and opens to its conditions and YAML", async ({ page }) => {
  await open(page, [operatorFile("dns"), operatorFile("storage", "True")]);
  await expect(rows(page, "operators")).toContainText(["storage", "dns"]);
  await follow(rows(page, "operators").getByRole("link", { name: "storage" }));
  await expect(rows(page, "conditions").filter({ hasText: "Degraded" })).toContainText(
    /True.*<b>as reported<\/b>/,
  );
  await goToTab(page, "YAML");
  await expect(page.getByTestId("lines")).toContainText("name: storage");
});

test("the timeline zooms, and a bar opens its details", async ({ page }) => {
  const shownSpan = () => {
    const settings = new URLSearchParams(page.url().split("?")[1]);
    return Date.parse(settings.get("to")) - Date.parse(settings.get("from"));
  };
  await openExample(page);
  await goTo(page, "Timeline");
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(shownSpan).toBeGreaterThan(0);
  const span = shownSpan();
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(shownSpan).toBeLessThan(span);

  // The frame takes the pointer for all its bars.
  await page.getByTestId("timeline").locator("[data-lane] path").first().click({ force: true });
  await expect(page.getByTestId("drawer").getByTestId("interval")).toBeVisible();
});

test("Back, Forward and the fragment follow the view", async ({ page }) => {
  const current = page.getByRole("navigation", { name: "Views" }).locator("[aria-current=page]");
  await openExample(page);
  await goTo(page, "Timeline");
  await expect(page).toHaveURL(/#\/v1\/timeline$/);
  await goTo(page, "Compare");
  await page.goBack();
  await expect(current).toHaveText("Timeline");
  await page.goBack();
  await expect(page.getByTestId("verdict")).toBeVisible();
  await page.goForward();
  await expect(current).toHaveText("Timeline");
  await goToFragment(page, "#/v1/compare");
  await expect(page.getByTestId("differences")).toBeVisible();
});

test("the colours follow the system's light or dark setting", async ({ page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.emulateMedia({ colorScheme: "light" });
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(background).not.toBe(light);
});
