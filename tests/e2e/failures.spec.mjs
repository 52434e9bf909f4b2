import { expect, goToFragment, openExample, test } from "./fixtures.mjs";

const OBJECT = "#/v1/object?id=config.openshift.io/ClusterOperator//etcd";
const LOGS = "#/v1/source?logs=operators&filter=e&file=a.log&line=1";

// Each view, with the requests behind its lesser parts, whose absence nobody would notice.
const VIEWS = [
  ["#/v1/overview", ["GetGlance", "GetChart", "GetIncidents", "GetKnownErrors", "GetUpdateRisks"]],
  ["#/v1/resources", ["GetTopics", "GetRows"]],
  [OBJECT, ["GetObjectChanges", "GetDetails"]],
  [LOGS, ["GetLevels", "LocateLine"]],
];

test("a request that fails is shown as failed", async ({ page }) => {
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
  await openExample(page);
  for (const [fragment, requests] of VIEWS) {
    for (const request of requests) {
      await goToFragment(page, "#/v1/search");
      await expect(page.getByRole("alert")).toHaveCount(0);
      await page.evaluate((name) => (window.refused = name), request);
      await goToFragment(page, fragment);
      await expect(page.getByRole("alert").first(), request).toHaveText("That bundle is no longer open.");
    }
  }
});
