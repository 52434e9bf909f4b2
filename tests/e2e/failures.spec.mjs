import { expect, file, goToFragment, open, openExample, test } from "./fixtures.mjs";

const OBJECT = "#/v1/object?id=config.openshift.io/ClusterOperator//etcd";

/** `views` has each view, with the requests behind its lesser parts, whose absence nobody would notice. */
async function expectFailuresShown(page, views) {
  // The worker refuses a request about a bundle that is not open.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (typeof message[0] === "string" && message[0].includes(`"${window.refused}"`)) {
        message[0] = message[0].replace(/"bundle":\d+/, '"bundle":999');
      }
      post.call(this, message, ...rest);
    };
  });
  for (const [fragment, requests] of views) {
    for (const request of requests) {
      await goToFragment(page, "#/v1/search");
      await expect(page.getByRole("alert")).toHaveCount(0);
      await page.evaluate((name) => (window.refused = name), request);
      await goToFragment(page, fragment);
      await expect(page.getByRole("alert").first(), request).toHaveText("That bundle is no longer open.");
    }
  }
}

test("a request that fails is shown as failed", async ({ page }) => {
  await openExample(page);
  await expectFailuresShown(page, [
    ["#/v1/overview", ["GetGlance", "GetChart", "GetIncidents", "GetKnownErrors", "GetUpdateRisks"]],
    ["#/v1/resources", ["GetTopics", "GetRows"]],
    [OBJECT, ["GetObjectChanges", "GetDetails"]],
  ]);
});

test("a request about a log that fails is shown as failed", async ({ page }) => {
  await open(page, file("a.log", "E0312 09:00:00.000000 1 a.go:1] the disk is gone\n"));
  await expectFailuresShown(page, [
    ["#/v1/source?path=a.log&filter=disk&line=1", ["GetLevels", "LocateLine"]],
  ]);
});
