import {
  bundle,
  click,
  expect,
  expectState,
  expectStored,
  file,
  follow,
  goTo,
  goToFragment,
  open,
  openExample,
  operatorFile,
  paste,
  saved,
  test,
} from "./fixtures.mjs";

async function add(page, files) {
  await page.getByTestId("open-more").setInputFiles(files);
  await click(page, "Add to this case");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectState(page, "ready");
}

test("a case is worked over a reload, gains a capture and a paste, and opens for a colleague", async ({
  page,
  visit,
}) => {
  test.slow();
  const [earlier, later] = [bundle("bootstrap-missing"), bundle("gcp-4.18")];
  await open(page, earlier);
  await goToFragment(page, "#/v1/object?id=config.openshift.io/ClusterOperator//etcd");
  await click(page, "Pin");
  await goTo(page, "Share");
  await page.getByLabel("Note on ClusterOperator etcd").fill("Ask about this");
  await expectStored(page);

  await page.reload();
  await expect(page.getByRole("region", { name: "Recent cases" })).toContainText("1 pin");
  await open(page, earlier);
  await expect(page.getByLabel("Note on ClusterOperator etcd")).toHaveValue("Ask about this");

  await add(page, later);
  await paste(page, "F0913 15:30:01.1 1 main.go:4] mkdir /var/lib/x: no space left on device\n");
  await click(page, "Add to this case");
  await expect(page.getByTestId("case")).toContainText("pasted.txt");
  await goTo(page, "Overview");
  await expect(page.getByTestId("verdict")).toContainText("no space left");
  const captures = page.getByTestId("case").locator("[aria-pressed]");
  await captures.last().click();
  await expect(page.getByTestId("finding-changes")).toContainText(/(Fixed|New).*bootstrap/);

  await click(page, "Save case…");
  await expect(page.getByRole("dialog")).toContainText("not redacted");
  const text = await saved(page, "Save case file");
  expect(text.length).toBeLessThan(2000);

  const colleague = await visit("#/v1/share");
  await open(colleague, file("case.json", text), "empty");
  await expect(colleague.getByTestId("waiting")).toContainText("bootstrap-missing.tar.gz");
  await open(colleague, later);
  await expect(colleague.getByTestId("case")).toContainText("Not open yet");
  await add(colleague, earlier);
  await expect(colleague.getByLabel("Note on ClusterOperator etcd")).toHaveValue("Ask about this");
  await expect(colleague.getByTestId("report")).toHaveAttribute("srcdoc", /Ask about this/);
});

test("a case that is closed from any view leaves no trace in the next", async ({ page }) => {
  test.slow();
  const mark = "worker-0";
  const views = ["overview", "timeline", "compare", "events", "search", "share"].map(
    (view) => `${view}?text=${mark}`,
  );
  views.push(
    `object?id=/Node//${mark}`,
    `source?logs=/Node//${mark}`,
    `pair?left=/Node//${mark}&right=/Node//worker-1`,
  );
  const next = file("next.yaml", "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: next\n");
  for (const view of views) {
    await openExample(page);
    await goTo(page, "Share");
    await page.getByLabel("The cluster's owner").check();
    await page.getByLabel("Your note").fill(mark);
    await expect.poll(() => page.evaluate(() => history.state)).not.toBeNull();
    await goToFragment(page, `#/v1/${view}`);
    await expect.poll(() => page.evaluate(() => history.state)).not.toBeNull();
    await goTo(page, "Overview");
    await page.goBack();
    await expectStored(page);
    await click(page, "Close");
    await open(page, next);
    await page.goForward();
    await page.goBack();
    await goTo(page, "Share");
    await expect(page.getByLabel("The public")).toBeChecked();
    const traces = () =>
      [location.href, document.body.innerHTML, JSON.stringify([sessionStorage, localStorage])].join();
    expect(await page.evaluate(traces), view).not.toContain(mark);
    await click(page, "Close");
    expect(page.url()).not.toContain("#");
    await page.getByRole("button", { name: /^Forget/ }).click();
  }
});

test("Back, and a reload, show no name of one case in another", async ({ page }) => {
  const next = file("next.yaml", "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: next\n");
  for (const leave of [() => goTo(page, "Events"), () => page.reload()]) {
    await openExample(page);
    await goToFragment(page, "#/v1/object?id=/Node//worker-0");
    await expect.poll(() => page.evaluate(() => history.state)).not.toBeNull();
    await leave();
    await open(page, next);
    await expect(page.getByTestId("identity")).toContainText("next.yaml");
    if (await page.evaluate(() => performance.getEntriesByType("navigation")[0].type !== "reload"))
      await page.goBack();
    await expect(page.getByTestId("verdict")).toBeVisible();
    await expect(page).not.toHaveURL(/worker-0/);
    await click(page, "Close");
  }
});

test("Back keeps the place and the case, also in a view that was left before its fingerprint came", async ({
  page,
}) => {
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (window.mayFingerprint || !String(message[0]).includes("GetFingerprint"))
        post.call(this, message, ...rest);
    };
  });
  await open(page, operatorFile("dns"));
  await page.getByTestId("checks").locator("summary").click();
  await goTo(page, "Timeline");
  await page.goBack();
  await expect(page.getByTestId("checks")).toHaveAttribute("open");

  await goToFragment(page, "#/v1/search?text=customer-name");
  await goTo(page, "Timeline");
  await click(page, "Close");
  await page.evaluate(() => (window.mayFingerprint = true));
  await open(page, operatorFile("etcd"));
  await page.goBack();
  await expect(page).not.toHaveURL(/customer-name/);
  await expect(page.getByTestId("verdict")).toBeVisible();
});

test("Back returns to the place in a view, and a new view starts at its top", async ({ page }) => {
  await open(page, bundle("gcp-4.18"));
  const view = page.locator("main");
  const scrolled = (frame) => frame.evaluate((element) => element.scrollTop);
  await page.getByTestId("checks").locator("summary").click();
  const node = page.getByTestId("nodes").getByRole("link").first();
  await node.scrollIntoViewIfNeeded();
  await follow(node);
  await expect(page.getByRole("button", { name: "Pin" })).toBeVisible();
  expect(await scrolled(view)).toBe(0);
  await page.goBack();
  await expect(page.getByTestId("checks")).toHaveAttribute("open");
  await expect(node).toBeInViewport();

  await goTo(page, "Resources");
  const rows = page.getByTestId("rows");
  await expect(rows.getByRole("link", { name: "etcd" }).or(rows.locator(".extent a")).first()).toBeVisible();
  await rows.evaluate((element) => (element.scrollTop = 2200));
  await goToFragment(page, "#/v1/search?text=error");
  await page.getByRole("button", { name: "Search on" }).click();
  await expect(page.getByRole("button", { name: "Search on" })).toBeVisible();
  const count = await page.locator("a.hit").count();
  await follow(page.locator("a.hit").last());
  await expect(page.getByRole("button", { name: "Download…" })).toBeVisible();
  await page.goBack();
  await expect(page.locator("a.hit")).toHaveCount(count);
  await expect(page.locator("a.hit").last()).toBeInViewport();
  await page.goBack();
  await expect.poll(() => scrolled(rows)).toBe(2200);
});
