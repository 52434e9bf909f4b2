import { gzipSync } from "node:zlib";
import { bundle, expect, file, follow, goTo, goToFragment, open, rows, test } from "./fixtures.mjs";

test("an incident leads from the overview to the timeline, and a count to its line", async ({ page }) => {
  await open(page, bundle("gcp-4.18"));
  const storm = page.getByTestId("incidents").locator("details.finding", { hasText: "13:17:50 to" });
  await storm.getByText("lost leases").first().click();
  await follow(storm.getByRole("link", { name: "Show on the timeline" }));
  await expect(page.getByTestId("story")).toContainText("Came first");
  const errors = page.locator('[data-lane="Track Error lines"] path');
  const { x, y, width, height } = await errors.boundingBox();
  await page.mouse.click(x + width / 2, y + height - 1);
  await expect(page.getByTestId("drawer")).toContainText("error line");
  await follow(page.getByTestId("drawer").locator(".source-link"));
  await expect(page.locator(".marked")).toBeVisible();
});

test("an audit log alone ranks its callers, and says who deleted an object", async ({ page }) => {
  const request = (username, verb, id) =>
    JSON.stringify({
      apiVersion: "audit.k8s.io/v1",
      auditID: String(id),
      stage: "ResponseComplete",
      verb,
      user: { username },
      objectRef: { resource: "configmaps", namespace: "shop", name: "<b>menu</b>" },
      responseStatus: { code: 200 },
      requestReceivedTimestamp: "2025-03-12T09:00:00.000000Z",
    }) + "\n";
  const lists = Array.from({ length: 900 }, (_, id) => request("system:busy", "list", id));
  await open(page, file("audit.log.gz", gzipSync(lists.join("") + request("ann", "delete", 900))));
  await follow(page.getByRole("link", { name: "see who loads the API" }));
  await expect(rows(page, "audited").first()).toContainText("system:busy900");
  await expect(rows(page, "edits")).toContainText(["deleteconfigmaps shop/<b>menu</b>"]);
  await goTo(page, "Timeline");
  await expect(page.getByTestId("timeline")).toContainText("901 requests");
  await goToFragment(page, `#/v1/object?id=/ConfigMap/shop/${encodeURIComponent("<b>menu</b>")}`);
  await expect(page.getByTestId("changed-by")).toContainText("ann");
});
