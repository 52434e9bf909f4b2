import { expect, follow, goTo, goToFragment, openExample, test } from "./fixtures.mjs";

const first = (page) => page.getByTestId("differences").locator("> li").first();

test.beforeEach(async ({ page }) => {
  await openExample(page);
});

test("the culprit comes first, and can be hidden and shown again", async ({ page }) => {
  await goTo(page, "Compare");
  await expect(first(page)).toContainText(/suspect.*kube-system\/bootstrap.*only in working/s);
  await first(page).getByRole("button", { name: "Hide" }).click();
  await goTo(page, "Overview");
  await goTo(page, "Compare");
  await expect(first(page)).not.toContainText("bootstrap");
  await page.getByTestId("hidden").getByRole("button").click();
  await follow(first(page).getByRole("link", { name: /bootstrap/ }));
  await page.getByRole("button", { name: "Copy as manifest" }).click();
  await expect(page.getByTestId("preview")).toHaveValue(/Review it.*status: complete/s);
});

test("expected differences are counted, and can be filtered", async ({ page }) => {
  await goTo(page, "Compare");
  await follow(page.getByTestId("tiers").getByRole("link", { name: /expected [1-9]/ }));
  await page.getByLabel("kind").selectOption("Infrastructure");
  await expect(page.getByTestId("differences").locator("> li")).toHaveText([/follows from/]);
});

test("two nodes of one bundle compare, with changed words marked", async ({ page }) => {
  await follow(page.getByTestId("nodes").getByRole("link", { name: "worker-0" }));
  await page.getByLabel("Compare with").selectOption("worker-1");
  await expect(page.getByTestId("side-by-side").locator("mark")).toHaveText(["worker-1", "worker-0"]);
});

test("a row shows its change, an area narrows the list, and the pair leads back to it", async ({ page }) => {
  await goTo(page, "Compare");
  await follow(page.getByLabel("Areas that differ").getByRole("link", { name: "control plane" }));
  await expect(page.locator(".change").first()).toHaveText(/^\S+: .+ → .+$/);
  await follow(first(page).locator(".subject"));
  await follow(page.getByRole("link", { name: "All differences" }));
  await expect(page.getByLabel("Areas that differ").locator("[aria-current]")).toContainText("control plane");
});

test("a pattern that is entered twice stays, and a released link still hides", async ({ page }) => {
  await goToFragment(page, "#/v1/compare?hide=ConfigMap%20kube-system/bootstrap");
  for (let time = 0; time < 2; time++) {
    await page.getByLabel("Hide fields that match a pattern").fill("status.*");
    await page.keyboard.press("Enter");
  }
  await expect(page.getByTestId("hidden").getByRole("button")).toHaveText([/bootstrap/, /status/]);
});
