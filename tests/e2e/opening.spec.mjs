import {
  currentWorker,
  expect,
  expectState,
  file,
  follow,
  goToTab,
  open,
  openExample,
  operatorFile,
  rows,
  test,
} from "./fixtures.mjs";

/** Keeps the worker's answers back, so that a read lasts until the returned function is called. */
async function holdAnswers(page) {
  const worker = await currentWorker(page);
  await worker.evaluate(() => {
    self.held = [];
    self.post = self.postMessage;
    self.postMessage = (...message) => self.held.push(message);
  });
  return () =>
    worker.evaluate(() => {
      self.postMessage = self.post;
      for (const message of self.held) self.postMessage(...message);
    });
}

async function killWorker(page) {
  await (
    await currentWorker(page)
  ).evaluate(() => {
    setTimeout(() => {
      throw new Error("out of luck");
    });
  });
}

test("the landing page says that nothing is uploaded, and how to collect a bundle", async ({ page }) => {
  await expectState(page, "empty");
  await expect(page.getByRole("main")).toContainText("Nothing is uploaded");
  await expect(page.getByRole("main")).toContainText("oc adm must-gather");
});

test("the button opens a file picker", async ({ page }) => {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose a file" }).click();
  await (await chooser).setFiles(operatorFile("dns"));
  await expect(rows(page, "operators")).toContainText(["dns"]);
});

test("a drop anywhere on the window opens the file", async ({ page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "dns.yaml"));
    return data;
  }, operatorFile("dns").buffer.toString());
  await page.dispatchEvent("header", "dragover", { dataTransfer });
  await expect(page.getByText("Drop to open")).toBeVisible();
  await page.dispatchEvent("header", "drop", { dataTransfer });
  await expect(rows(page, "operators")).toContainText(["dns"]);
  await expect(page.getByText("Drop to open")).toBeHidden();
});

test("a file that is no bundle is named for what it is", async ({ page }) => {
  await open(page, file("report.bin", "%PDF-1.7\n\0\0"), "failed");
  await expect(page.getByTestId("failure")).toContainText("PDF");
  await expect(page.getByTestId("failure")).toContainText("must-gather");
  await openExample(page);
  await expect(page.getByTestId("failure")).toBeHidden();
});

test("a bad YAML file is listed and the rest opens", async ({ page }) => {
  const bad = file("bad.yaml", `${operatorFile("bad").buffer}  versions: [{name: "unclosed\n`);
  await open(page, [operatorFile("dns"), bad]);
  await expect(page.getByTestId("unreadable")).toContainText("bad.yaml");
  await expect(rows(page, "operators").filter({ hasText: "dns" })).toHaveCount(1);
});

test("Cancel ends a read, and its late answer is ignored", async ({ page }) => {
  const release = await holdAnswers(page);
  await open(page, operatorFile("dns"), "loading");
  await expect(page.getByTestId("progress")).toContainText(/\d+%.*\/s/);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expectState(page, "empty");
  await release();
  await open(page, operatorFile("etcd"));
  await expect(rows(page, "operators")).toContainText(["etcd"]);
});

test("a worker that dies is replaced, and the open bundles are read again", async ({ page, errors }) => {
  await openExample(page);
  await killWorker(page);
  await expect(page.getByTestId("failure")).toContainText("out of luck");
  await expectState(page, "ready");
  await follow(rows(page, "operators").first().getByRole("link"));
  await goToTab(page, "YAML");
  await expect(page.getByTestId("lines")).toContainText("kind: ClusterOperator");
  expect(errors.splice(0).filter((error) => !error.includes("out of luck"))).toEqual([]);
});

test("a worker that dies in a read names the file, and the next one opens", async ({ page, errors }) => {
  await holdAnswers(page);
  await open(page, operatorFile("dns"), "loading");
  await killWorker(page);
  await expectState(page, "failed");
  await expect(page.getByTestId("failure")).toContainText("while reading dns.yaml");
  await open(page, operatorFile("etcd"));
  expect(errors.splice(0).filter((error) => !error.includes("out of luck"))).toEqual([]);
});
