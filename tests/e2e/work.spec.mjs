import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.mjs";
import {
  click,
  expect,
  expectState,
  expectStored,
  file,
  goTo,
  goToFragment,
  open,
  openExample,
  operatorFile,
  paste,
  saved,
  test,
} from "./fixtures.mjs";

const recent = (page) => page.getByRole("region", { name: "Recent cases" });

async function note(page, text) {
  await goTo(page, "Share");
  await page.getByLabel("Your note").fill(text);
  await expectStored(page);
}

test("work outlives the browser, is stored encrypted, and can be forgotten", async ({ address }, info) => {
  const start = async () => {
    const context = await chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
    const page = await context.newPage();
    await page.goto(address);
    return page;
  };
  const before = await start();
  await open(before, operatorFile("dns"));
  await note(before, "Tuesday's suspicion");
  await before.context().close();

  const page = await start();
  await expect(recent(page)).toContainText(/dns\.yaml.*a note/);
  const stored = await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("mustsee.work.v1"));
    const records = await done(database.transaction("records").objectStore("records").getAll());
    return records.map((record) => JSON.stringify(record) + new TextDecoder().decode(record.sealed)).join();
  });
  expect(stored).toContain("dns.yaml");
  expect(stored).not.toContain("Tuesday");
  await open(page, operatorFile("dns"));
  await goTo(page, "Share");
  await expect(page.getByLabel("Your note")).toHaveValue("Tuesday's suspicion");
  await click(page, "Close");
  await click(page, "Forget dns.yaml");
  await expect(recent(page)).toBeHidden();
  await page.context().close();
});

test("two tabs on one case lose nothing", async ({ page, context, address }) => {
  const other = await context.newPage();
  await other.goto(address);
  for (const tab of [page, other]) await open(tab, operatorFile("dns"));
  await note(page, "From the first tab");
  await note(other, "From the second tab");
  await page.reload();
  await open(page, operatorFile("dns"));
  await expect(page.getByLabel("Your note")).toHaveValue(/(?=.*first tab).*second tab/s);
});

test("when storage is refused, the page says so and asks before work is lost", async ({ page }) => {
  await page.evaluate(() => {
    IDBObjectStore.prototype.add = () => {
      throw new DOMException("the disk is full", "QuotaExceededError");
    };
  });
  await openExample(page);
  await goTo(page, "Share");
  await page.getByLabel("Your note").fill("Half a day's work");
  await expect(page.getByTestId("failure")).toContainText("cannot keep your work (the disk is full)");
  expect(
    await page.evaluate(() => window.dispatchEvent(new Event("beforeunload", { cancelable: true }))),
  ).toBe(false);
  await page.getByTestId("open-file").setInputFiles(file("other.txt", "hello"));
  await expect(page.getByRole("dialog")).toContainText("you lose a note");
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Your note")).toHaveValue("Half a day's work");
});

test("pasted text returns after a reload, and with a case file that is dropped with its bundle", async ({
  page,
  visit,
}) => {
  await open(page, operatorFile("dns"));
  await paste(page, "F0101 01:30:01.1 1 main.go:4] mkdir /var/lib/x: no space left on device\n");
  await click(page, "Add to this case");
  await expect(page.getByTestId("case")).toContainText("pasted.txt");
  await expectStored(page);
  await page.reload();
  await open(page, operatorFile("dns"));
  await expect(page.getByTestId("verdict")).toContainText("no space left");

  await click(page, "Save case…");
  const colleague = await visit("#");
  await open(colleague, [file("case.json", await saved(page, "Save case file")), operatorFile("dns")]);
  await expect(colleague.getByTestId("verdict")).toContainText("no space left");
});

test("saved work opens on a bundle whose fingerprint has changed", async ({ page, visit }) => {
  await openExample(page);
  await note(page, "Half a day's work");
  await click(page, "Save case…");
  const text = await saved(page, "Save case file");
  const { fingerprint } = JSON.parse(text).bundles[0];

  const colleague = await visit("#/v1/share");
  await open(colleague, file("case.json", text.replaceAll(fingerprint, "0123456789ab")), "empty");
  await openExample(colleague);
  await goTo(colleague, "Share");
  await expect(colleague.getByLabel("Your note")).toHaveValue("");
  await colleague
    .getByTestId("unmatched")
    .getByRole("button", { name: /^Use the open/ })
    .click();
  await expect(colleague.getByLabel("Your note")).toHaveValue("Half a day's work");
  await expect(colleague.getByTestId("unmatched")).toBeHidden();

  const readBack = async () => {
    const label = { fingerprint: "earlier", captures: "", summary: "" };
    await window.mustseeWriteWork(JSON.stringify({ add: [[label, "secret"]], remove: [] }), "work");
    return JSON.parse(await window.mustseeReadWork("later", "secret")).map((record) => record.slice(1));
  };
  expect(await page.evaluate(readBack)).toEqual([["earlier", "work"]]);
});

test("two copies of a file that were saved in other ways each keep their work", async ({ page }) => {
  const plain = operatorFile("dns");
  const copies = { plain, windows: file("dns.yaml", plain.buffer.toString().replaceAll("\n", "\r\n")) };
  for (const [name, copy] of Object.entries(copies)) {
    await open(page, copy);
    if (name === "windows") await expect(page.getByRole("alert")).toContainText("saved in another way");
    await note(page, name);
    await page.reload();
  }
  for (const [name, copy] of Object.entries(copies)) {
    await open(page, copy);
    await goTo(page, "Share");
    await expect(page.getByLabel("Your note")).toHaveValue(name);
    await expectStored(page);
    await page.reload();
  }
});

test("an edited comment outlasts a change of reader", async ({ page }) => {
  await openExample(page);
  await goToFragment(page, "#/v1/share?as=text");
  const comment = page.getByTestId("preview");
  await comment.fill("My own words");
  await page.getByLabel("The cluster's owner").check();
  await expect(page.getByLabel("Your other edit")).toHaveValue("My own words");
  await page.getByLabel("The public").check();
  await expect(comment).toHaveValue("My own words");
});

test("a pinned difference means the same after the sides are swapped", async ({ page }) => {
  await openExample(page);
  const id = "/ConfigMap/kube-system/bootstrap";
  await goToFragment(page, `#/v1/pair?right=${id}&working=${id}`);
  await page.getByRole("button", { name: /^Pin/ }).first().click();
  await goTo(page, "Compare");
  await page.getByRole("button", { name: "Swap" }).click();
  await expectState(page, "ready");
  await goTo(page, "Share");
  await expect(page.getByTestId("report")).toHaveAttribute("srcdoc", /Pinned.*bootstrap.*only in working/s);
});

test("one click shows a masked word, and another masks it again", async ({ page }) => {
  await open(
    page,
    file("a.log", "F0101 01:30:01.1 1 main.go:4] mkdir /srv/zorblatt: no space left on device\n"),
  );
  await goToFragment(page, "#/v1/share?as=text");
  const comment = page.getByTestId("preview");
  await expect(comment).toHaveValue(/masked-\S+ no space left on device/);
  await page.getByRole("button", { name: /^Show .*zorblatt/ }).click();
  await expect(comment).toHaveValue(/zorblatt: no space/);
  await page.getByRole("button", { name: /^Mask .*zorblatt again/ }).click();
  await expect(comment).not.toHaveValue(/zorblatt/);
});
