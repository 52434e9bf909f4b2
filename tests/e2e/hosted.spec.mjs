import { expect, expectState, openExample, operatorFile, rows, saved, test } from "./fixtures.mjs";
import { serve, serveSite } from "./site.mjs";

let host, requests;

test.beforeEach(async () => {
  requests = [];
  host = await serve((request, response) => {
    requests.push(request);
    if (request.url !== "/private.yaml") response.setHeader("Access-Control-Allow-Origin", "*");
    if (request.url === "/gone.yaml") response.writeHead(404).end();
    else if (request.url === "/slow.yaml")
      response.writeHead(200, { "Content-Length": 9000 }).write("#".repeat(3000));
    else response.end(operatorFile("dns", request.url === "/broken.yaml" ? "True" : "False").buffer);
  });
});

test.afterEach(() => host.close());

const linkTo = (name) => `#/v1/overview?url=${host.url}/${name}.yaml`;
const fetchIt = (reader) => reader.getByRole("button", { name: "Fetch and open" }).click();

test("the single file never fetches", async ({ visit }, { project }) => {
  test.skip(project.name !== "file", "it is about the single file");
  const reader = await visit(linkTo("broken"));
  await expect(reader.getByRole("main")).toContainText("never fetches");
  await expect(reader.getByRole("button", { name: "Fetch and open" })).toHaveCount(0);
  expect(requests).toEqual([]);
});

test.describe("the site", () => {
  test.beforeEach(({}, { project }) => test.skip(project.name !== "http", "it is about the site"));

  test("fetches both bundles after a click, without credentials, and is then sealed", async ({ visit }) => {
    const reader = await visit(`${linkTo("broken")}&working-url=${host.url}/working.yaml`);
    await reader.context().addCookies([{ name: "session", value: "1", url: host.url }]);
    await expect(reader.getByTestId("host").first()).toContainText(new URL(host.url).host);
    expect(requests).toEqual([]);
    await fetchIt(reader);
    await expectState(reader, "ready");
    await expect(rows(reader, "operators")).toContainText(["dns"]);
    expect(
      await reader.evaluate(
        (url) =>
          fetch(url).then(
            () => "fetched",
            () => "refused",
          ),
        host.url,
      ),
    ).toBe("refused");
    expect(requests.map(({ url, headers }) => [url, headers.cookie, headers.referer])).toEqual([
      ["/broken.yaml", undefined, undefined],
      ["/working.yaml", undefined, undefined],
    ]);
  });

  test("makes a hosted link, which also opens in a tab that is in use", async ({ page, visit }) => {
    await openExample(page);
    await page.getByRole("button", { name: "Link…" }).click();
    await page.getByText("The bundle is on a web server").click();
    await page.getByLabel("Bundle's address").fill(`${host.url}/broken.yaml`);
    await expect(page.getByTestId("preview")).toHaveValue(/url=/);
    const reader = await visit("#");
    await reader.goto(await page.getByTestId("preview").inputValue());
    await fetchIt(reader);
    await expect(reader.getByRole("alert")).toContainText("a different bundle");
  });

  test("shows progress, and can be cancelled", async ({ visit }) => {
    const reader = await visit(linkTo("slow"));
    await fetchIt(reader);
    await expect(reader.getByTestId("progress")).toHaveText("3.0 kB of 9.0 kB");
    await reader.getByRole("button", { name: "Cancel" }).click();
    await expect(reader.getByRole("button", { name: "Fetch and open" })).toBeVisible();
  });

  test("explains each failure", async ({ visit }) => {
    for (const [name, message] of [
      ["gone", "HTTP 404"],
      ["private", "CORS"],
      ["down", "could not be reached"],
    ]) {
      const reader = await visit(linkTo(name));
      if (name === "down") host.close();
      await fetchIt(reader);
      await expect(reader.getByRole("alert")).toContainText(message);
    }
    await expect((await visit("#/v1/overview?url=javascript:alert(1)")).getByRole("alert")).toContainText(
      "not fetched",
    );
  });

  test("offers the single file", async ({ visit }) => {
    expect(await saved(await visit("#"), "download mustsee as one file", "link")).toContain(
      "connect-src 'none'",
    );
  });

  test("picks up a new release, and then works offline", async ({ visit }) => {
    let build = null;
    const restamp = (body) => body.toString().replaceAll(/build=\w{16}/g, `build=${build}`);
    const site = await serveSite((name, body) =>
      build && /^(index\.html|offline\.js)$/.test(name) ? restamp(body) : body,
    );
    const reader = await visit(site.url);
    await reader.evaluate(() => navigator.serviceWorker.ready);

    build = "1".repeat(16);
    await reader.reload();
    await expect(reader.locator("script").first()).toHaveAttribute("src", `site.js?build=${build}`);
    await expect.poll(() => reader.evaluate(() => caches.keys())).toEqual([`${site.url}?build=${build}`]);

    site.close();
    await reader.reload();
    await openExample(reader);
    await expect(reader.getByTestId("verdict")).toContainText("bootstrap");
  });
});
