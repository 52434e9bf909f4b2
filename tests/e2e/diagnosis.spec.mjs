import {
  bundle,
  click,
  expect,
  file,
  follow,
  goTo,
  open,
  openExample,
  operatorFile,
  test,
} from "./fixtures.mjs";

test("the verdict names the cause, and its evidence opens at its line", async ({ page }) => {
  await openExample(page);
  await expect(page.getByTestId("verdict")).toContainText("kube-system/bootstrap is missing");
  await expect(page.getByRole("list", { name: "From symptom to cause" }).first()).toContainText(
    /ClusterVersion.*ClusterOperator.*ConfigMap/s,
  );
  await expect(page.getByRole("region", { name: "False leads" })).toContainText("kubelet skew");
  await follow(page.getByRole("link", { name: /clusteroperators\.yaml:\d+/ }).first());
  await expect(page.locator(".marked")).toContainText("PreconditionNotReady");
  await expect(page.locator(".marked")).toBeInViewport();
});

test("the update view marks who holds the update, and who only waits", async ({ page }) => {
  await openExample(page);
  await goTo(page, "Update");
  await expect(page.getByTestId("levels").getByRole("link", { name: /holds the update/ })).toHaveText([
    /authentication/,
    /openshift-apiserver/,
  ]);
  await expect(page.getByTestId("levels").getByRole("link", { name: /machine-config/ })).toContainText(
    "waiting",
  );
});

test("evidence deep in a log opens at its line", async ({ page }) => {
  await open(page, bundle("drain-pdb"));
  await follow(page.getByRole("link", { name: /current\.log:\d+/ }).first());
  await expect(page.locator(".marked")).toContainText("ledger-db-0");
  await expect(page.locator(".marked")).toBeInViewport();
});

test("each command has its own copy button, and a fix is marked", async ({ page }) => {
  await openExample(page);
  const fix = page.getByRole("list", { name: "Commands" }).first().locator("li", { hasText: "Fix:" });
  await expect(fix).toContainText(/changes the cluster.*create configmap bootstrap/);
  await fix.getByRole("button", { name: "Copy" }).click();
  await expect(fix.getByRole("button")).toHaveText(/Copied|refused/);
});

test("an input without logs is not said to be free of known errors", async ({ page }) => {
  await open(page, operatorFile("dns"));
  await expect(page.getByTestId("known-errors")).toContainText("holds no logs");
  await click(page, "Close");
  await open(page, file("a.log", "I0312 09:00:00.000000 1 a.go:1] started\n"));
  await expect(page.getByTestId("known-errors")).toContainText("No known error");
});
