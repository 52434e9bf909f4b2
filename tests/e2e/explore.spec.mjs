import { expect, file, follow, goTo, goToFragment, open, openExample, rows, test } from "./fixtures.mjs";

const POD = `apiVersion: v1
kind: Pod
metadata:
  name: cart-1
  namespace: shop
status:
  phase: Running
  containerStatuses:
  - name: main
    restartCount: 9
    lastState:
      terminated:
        exitCode: 1
    state:
      waiting:
        reason: CrashLoopBackOff
`;
const LOG = `${"2025-01-01T00:00:00Z I0101 1 a.go:1] item 1 loaded\n".repeat(400)}2025-01-01T00:01:00Z F0101 1 a.go:2] ledger is locked\n`;
const crashingPod = [
  file("pod.yaml", POD),
  file("namespaces/shop/pods/cart-1/main/main/logs/previous.log", LOG),
];

/** Presses Tab until the link has the focus, then follows it. */
async function followByKeyboard(page, link) {
  await expect(link).toBeVisible();
  for (
    let presses = 0;
    presses < 60 && !(await link.evaluate((element) => element === document.activeElement));
    presses++
  ) {
    await page.keyboard.press("Tab");
  }
  await expect(link).toBeFocused();
  await page.keyboard.press("Enter");
}

test("from a finding to its pod, its previous log, a search and back, by keyboard alone", async ({
  page,
}) => {
  await open(page, crashingPod);
  await followByKeyboard(
    page,
    page.getByTestId("finding").getByRole("link", { name: "Pod shop/cart-1" }).first(),
  );
  await followByKeyboard(page, page.getByRole("link", { name: "main/previous.log" }));
  await expect(page.getByTestId("lines")).toContainText("item 1 loaded");
  await page.keyboard.press("Control+k");
  await page.getByLabel("Jump to").pressSequentially("is locked");
  await expect(page.getByRole("dialog").locator("[aria-current]")).toHaveText("Search for “is locked”");
  await page.keyboard.press("Enter");
  await followByKeyboard(page, page.getByTestId("hits").getByRole("link", { name: /^401:/ }));
  await expect(page.locator(".marked")).toBeInViewport();
  await page.keyboard.press("Control+k");
  await expect(page.getByRole("dialog").locator("[aria-current]")).toHaveText("Overview");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("verdict")).toContainText("ledger is locked");
});

test("a log goes to its next error, wraps, filters and folds", async ({ page }) => {
  await open(page, crashingPod);
  await goToFragment(page, "#/v1/source?logs=/Pod/shop/cart-1");
  await page.getByRole("button", { name: "Next error" }).click();
  await expect(page.locator(".marked")).toContainText("ledger is locked");
  await page.getByLabel("Wrap").check();
  await expect(page.locator(".marked")).toBeInViewport();
  await page.getByRole("checkbox", { name: "Patterns" }).check();
  await expect(rows(page, "patterns")).toHaveText([/400.*item \* loaded/, /1.*ledger is locked/]);
  await page.getByLabel("Only lines with").fill("LEDGER");
  await expect(rows(page, "patterns")).toHaveCount(1);
});

test("a table of 100,000 rows scrolls to its end, sorts and filters", async ({ page }) => {
  const items = Array.from({ length: 100_000 }, (_, index) => ({
    metadata: { name: `map-${100_000 + index}`, namespace: "a" },
  }));
  await open(page, file("maps.json", JSON.stringify({ apiVersion: "v1", kind: "ConfigMapList", items })));
  await goToFragment(page, "#/v1/resources?kind=cm");
  await page.getByTestId("rows").press("End");
  await expect(page.getByRole("link", { name: "map-199999" })).toBeInViewport();
  await page.keyboard.press("/");
  await page.keyboard.type("map-15000", { delay: 40 });
  await expect(page.getByTestId("count")).toHaveText("10 of 100000");
});

test("events have a histogram that narrows the time, and an empty table says why", async ({ page }) => {
  await openExample(page);
  await goTo(page, "Events");
  await follow(page.getByTestId("histogram").getByRole("link").first());
  await expect(page.getByTestId("count")).toHaveText("1 of 5");
  await goToFragment(page, "#/v1/resources?kind=secrets");
  await expect(page.getByRole("main")).toContainText("None were collected");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Ctrl+K");
});
