import { readFileSync } from "node:fs";
import { bundle, expect, file, follow, goTo, open, test } from "./fixtures.mjs";

test("Storage shows Ceph's health checks and its OSDs", async ({ page }) => {
  await open(page, bundle("ceph-osd-down"));
  await goTo(page, "Ceph health");
  await expect(page.getByRole("main")).toContainText("PG_DAMAGED");
  await goTo(page, "OSDs");
  await expect(page.getByRole("main")).toContainText(/osd\.1\s*w1\s*ssd\s*down/);
  await page.goBack();
  await expect(page.getByRole("main")).toContainText("PG_DAMAGED");
});

test("an alert has a page that says what it means", async ({ page }) => {
  await open(page, bundle("alert-in-insights-metrics"));
  await goTo(page, "Alerts");
  await expect(page.getByRole("main")).toContainText(/CephMonQuorumAtRisk.*Watchdog.*VirtAPIDown.*pending/s);
  await follow(page.getByRole("link", { name: "CephMonQuorumAtRisk" }));
  await expect(page.getByTestId("alert")).toContainText("What to check");
  await expect(page.getByRole("main")).toContainText("severity=critical");
});

test("an Automatic operator says which Manual one holds its InstallPlan", async ({ page }) => {
  const olm = (kind, name, rest) => ({
    apiVersion: "operators.coreos.com/v1alpha1",
    kind,
    metadata: { name, namespace: "tools" },
    ...rest,
  });
  const status = { installedCSV: "saw.v1", currentCSV: "saw.v2", installPlanRef: { name: "install-1" } };
  const items = [
    olm("Subscription", "saw", { spec: { channel: "stable" }, status }),
    olm("Subscription", "drill", { spec: { installPlanApproval: "Manual" } }),
    olm("InstallPlan", "install-1", { status: { phase: "RequiresApproval" } }),
  ];
  await open(page, file("olm.json", JSON.stringify({ apiVersion: "v1", kind: "List", items })));
  await goTo(page, "Installed operators");
  await expect(page.getByRole("main")).toContainText(
    "because Subscription drill in this namespace is Manual",
  );
});

test("a dropped pack teaches the page a product", async ({ page }) => {
  const oven = {
    apiVersion: "bakery.example.com/v1",
    kind: "Oven",
    metadata: { name: "left", namespace: "shop" },
    status: { state: "Cold", fault: "the flame went out" },
  };
  await open(page, file("oven.json", JSON.stringify(oven)));
  const pack = new URL("../../crates/signatures/tests/samples/pack-v2.yaml", import.meta.url);
  await open(page, file("bakery.yaml", readFileSync(pack, "utf8")));
  await expect(page.getByRole("main")).toContainText("Oven shop/left is failing: the flame went out");
});
