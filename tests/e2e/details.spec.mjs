import { bundle, expect, file, follow, goTo, goToFragment, open, openExample, test } from "./fixtures.mjs";

async function showKind(page, kind) {
  await page.getByLabel("kind").fill(kind);
  await page.getByLabel("kind").press("Enter");
}

test("why an operator restarted, and what the kubelet logged then, take no YAML", async ({ page }) => {
  await open(page, bundle("gcp-4.18"));
  await goTo(page, "Resources");
  await page.getByLabel("Filter").fill("ingress-operator");
  await expect(page.getByTestId("count")).toHaveText(/^1 of/);
  await follow(page.getByRole("link", { name: /ingress-operator-/ }));
  const container = page.getByRole("region", { name: "Container ingress-operator" });
  await expect(container).toContainText(/Last State.*Exit Code\d+.*Termination message/s);
  await follow(container.getByRole("link", { name: /kubelet's journal/ }));
  await page.getByLabel("Only lines with").fill("ingress-operator");
  await expect(page.locator(".line").first()).toContainText(/ingress-operator.*master-1 kubenswrapper/);

  const range = /from=[^&]*/.exec(page.url())[0] + "&" + /to=[^&]*/.exec(page.url())[0];
  await goTo(page, "Logs");
  await page.getByLabel("Filter").fill("master-0_logs_kubelet");
  await expect(page.getByTestId("count")).toHaveText(/^1 of/);
  await follow(page.getByRole("link", { name: "kubelet" }));
  await goToFragment(page, `${new URL(page.url()).hash}&${range}`);
  await expect(page.locator(".line").first()).toContainText(/13:2[012]:.*master-0/);
});

test("which pods run an image, and how full each node is, take no YAML", async ({ page }) => {
  await open(page, bundle("gcp-4.18"));
  await goTo(page, "Resources");
  await page.getByLabel("Add a column").fill("spec.containers.image");
  await page.getByLabel("Add a column").press("Enter");
  await page.getByLabel("Filter").fill("downloads-");
  await expect(page.getByTestId("count")).toHaveText(/^2 of/);
  const image = await page.locator(".row:not(.heading) > :last-child").first().textContent();
  await page.getByLabel("Filter").fill("");
  await page.getByLabel("Fields").fill(`spec.containers.image=${image},metadata.namespace=openshift-console`);
  await expect(page.locator(".row:not(.heading)")).toHaveText([/downloads-/, /downloads-/]);

  await goTo(page, "Nodes");
  await expect(page.locator(".row:not(.heading)")).toHaveText(
    Array(6).fill(/\d+% of [35]500m\d+% of 14.5Gi/),
  );
  await follow(page.getByRole("link", { name: /master-0/ }));
  await expect(page.getByRole("region", { name: "Pods" })).toContainText(/Show all \d+/);
  await expect(page.getByRole("region", { name: "Journals and dmesg" })).toContainText(
    /dmesg.*kubelet|kubelet.*dmesg/,
  );
  await expect(page.getByTestId("known-errors")).toContainText("its collected journals");
});

test("the marked line stays the file's line under a filter", async ({ page }) => {
  const lines = Array.from(
    { length: 200 },
    (_, index) => `${index % 5 === 4 ? "five" : "other"} ${index + 1}`,
  );
  await open(page, file("a.log", lines.join("\n")));
  await goToFragment(page, "#/v1/source?path=a.log&line=105&filter=five");
  await expect(page.locator(".marked")).toHaveText("five 105");
  await page.getByLabel("Find", { exact: true }).fill("five 120");
  await page.getByLabel("Find", { exact: true }).press("Enter");
  await expect(page).toHaveURL(/line=120/);
  await page.getByLabel("Without").fill("120");
  await expect(page.locator(".marked")).toHaveCount(0);
  await page.getByRole("button", { name: "Whole line" }).click();
  await expect(page.getByTestId("preview")).toHaveValue("five 120");
});

test("filters that cannot apply, or that a link brings, are shown", async ({ page }) => {
  await openExample(page);
  await goToFragment(page, "#/v1/events?namespace=nowhere&from=noonish");
  await expect(page.getByLabel("namespace")).toHaveValue("nowhere");
  await expect(page.getByText('"noonish" is not a time')).toBeVisible();
});

test("the kind box waits for Enter, and keeps the focus", async ({ page }) => {
  await openExample(page);
  await goTo(page, "Resources");
  await page.getByLabel("kind").pressSequentially("no");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("pods");
  await expect(page.getByRole("listbox").getByRole("option").filter({ hasText: "nodes" })).toContainText([
    "nodes",
  ]);
  await showKind(page, "nodes");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("nodes");
  await expect(page.getByLabel("kind")).toBeFocused();
});

test("a long list of files says that it is cut", async ({ page }) => {
  await open(page, bundle("gcp-4.18"));
  await goToFragment(page, "#/v1/bundle?text=NAMESPACES");
  await expect(page.getByTestId("files")).toContainText("More than 500 files match");
});

test("the overview's picture leads to the timeline, and an update has bars", async ({ page }) => {
  await openExample(page);
  await expect(page.getByRole("region", { name: "The cluster at a glance" })).toContainText("authentication");
  await page.getByTestId("small-timeline").click();
  await expect(page).toHaveURL(/timeline/);
  await goTo(page, "Update");
  await expect(page.getByTestId("progress-bars")).toContainText(/Operators\d+ of 13, Stalled/);
});

test("hits can be put in time order, and a log's histogram selects a time", async ({ page }) => {
  const stamped = (minute, text) => `2025-03-12T10:${minute}:00Z ${text}\n`;
  await open(page, [
    file("a.log", stamped(10, "one") + stamped(50, "lost c")),
    file("b.log", stamped(30, "lost b")),
  ]);
  await goToFragment(page, "#/v1/search?text=l.st&regex=1&by-time=1");
  await expect(page.locator(".hit")).toHaveText([/lost b/, /lost c/]);
  await expect(page.locator(".hit mark")).toHaveText(["lost", "lost"]);
  await goToFragment(page, "#/v1/source?path=a.log");
  await follow(page.getByTestId("histogram").locator("a").first());
  await expect(page.locator(".line")).toHaveText([/one/]);
});
