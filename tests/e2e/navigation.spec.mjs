import {
  expect,
  file,
  follow,
  goTo,
  goToFragment,
  goToTab,
  open,
  openExample,
  operatorFile,
  test,
} from "./fixtures.mjs";

const sidebar = (page) => page.getByRole("navigation", { name: "Views" });
const stamped = (minute, text) => `2025-03-12T09:${minute}:00Z ${text}\n`;
const logOf = (pod, text) => file(`namespaces/shop/pods/${pod}/main/main/logs/current.log`, text);
const shop = [
  file("timestamp", "2025-03-12 10:00:00 +0000 UTC"),
  file(
    "pods.json",
    JSON.stringify({
      apiVersion: "v1",
      kind: "PodList",
      items: ["cart-a", "cart-b", "till"].map((name) => ({ metadata: { name, namespace: "shop" } })),
    }),
  ),
  logOf(
    "cart-a",
    stamped(10, "one") +
      stamped(30, "E0312 09:30:00.000000 1 a.go:1] three failed") +
      stamped(50, `${"hay ".repeat(500)}needle`),
  ),
  logOf("cart-b", stamped(20, "two")),
  logOf("till", stamped(25, "other")),
];

test("the sidebar counts what is unhealthy, and leaves out what the input lacks", async ({ page }) => {
  await open(page, [operatorFile("dns"), operatorFile("storage", "True")]);
  await expect(sidebar(page).locator("summary")).toHaveText(["Operators1"]);
  await goTo(page, "Cluster operators");
  await expect(page.getByRole("table").getByRole("row")).toHaveCount(3);
});

test("a count opens its rows, and Back from an object returns the focus to its row", async ({ page }) => {
  await openExample(page);
  await goTo(page, "Pods");
  await page.getByLabel("Filter").fill("count:namespace");
  await follow(page.getByRole("link", { name: /^openshift-etcd,/ }));
  const row = page.getByRole("table").getByRole("link", { name: /^etcd/ }).first();
  await row.click();
  await expect(page.getByRole("navigation", { name: "Breadcrumbs" })).toContainText("openshift-etcd");
  await page.goBack();
  await expect(row).toBeFocused();
});

test("the logs of a filtered list are merged, and narrowed by level, time and a drag", async ({ page }) => {
  await open(page, shop);
  await goTo(page, "Pods");
  await page.getByLabel("Filter").fill("shop cart ");
  await expect(page.getByTestId("count")).toHaveText("2 of 3");
  await follow(page.getByRole("link", { name: "Merge these logs" }));
  const lines = page.locator(".line");
  await expect(lines).toHaveText([/one/, /two/, /three/, /needle/]);
  await expect(page.getByTestId("lines")).toBeFocused();
  await page.getByLabel("level").selectOption("errors");
  await expect(lines).toHaveText([/three/]);
  await page.goBack();
  await expect(lines).toHaveCount(4);

  const bars = page.getByTestId("histogram").locator("a");
  await expect.poll(() => bars.count()).toBeGreaterThan(50);
  await bars.nth(5).hover();
  await page.mouse.down();
  await bars.nth(50).hover();
  await page.mouse.up();
  await expect(lines).toHaveText([/two/, /three/]);
  await page.getByLabel("From (UTC)").fill("9:25");
  await expect(lines).toHaveText([/three/]);
});

test("a log names its pod, and a match far into a line comes into sight", async ({ page }) => {
  await open(page, shop);
  await goToFragment(page, `#/v1/source?path=${shop[2].name}`);
  await page.getByLabel("Find", { exact: true }).fill("needle");
  await page.keyboard.press("Enter");
  await expect(page.locator(".marked mark")).toBeInViewport();
  await follow(page.getByRole("heading", { level: 1 }).getByRole("link", { name: "Pod shop/cart-a" }));
  await goToTab(page, "Logs");
  await expect(page.locator(".line")).toHaveCount(3);
});

test("a MachineConfig's files are listed, decoded and searchable", async ({ page }) => {
  const files = ["/etc/a", "/etc/b"].map((path, index) => ({
    path,
    contents: { source: `data:,server%20${index}` },
  }));
  const config = {
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfig",
    metadata: { name: "99-time" },
    spec: { config: { storage: { files } } },
  };
  await open(page, file("config.json", JSON.stringify(config)));
  await goToFragment(page, "#/v1/object?id=machineconfiguration.openshift.io/MachineConfig//99-time");
  await goToTab(page, "Files");
  await page.getByLabel("Search the paths").fill('"server 1"');
  await expect(page.getByTestId("config-files").locator("details")).toHaveText([/etc\/b.*server 1/]);
});
