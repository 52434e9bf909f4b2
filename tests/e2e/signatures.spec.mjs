import { click, expect, file, goToFragment, open, openExample, test } from "./fixtures.mjs";

const log = file("agent.log", "agent started\nall gold seats are taken\n");
const signatures = (pattern) =>
  file("team.yaml", `- id: seats\n  pattern: '${pattern}'\n  title: <b>No seats</b>\n  remedy: Buy more\n`);

test("a signature file joins the diagnosis, goes with its case, and can be removed", async ({ page }) => {
  await open(page, log);
  await expect(page.getByTestId("verdict")).not.toContainText("No seats");
  await open(page, signatures("seats are taken"));
  await expect(page.getByTestId("verdict")).toContainText("<b>No seats</b>");

  await click(page, "Close");
  await expect(page.getByTestId("signatures")).toBeHidden();
  await open(page, signatures("seats are taken"), "empty");
  await expect(page.getByTestId("signatures")).toBeVisible();
  await open(page, log);
  await expect(page.getByTestId("verdict")).toContainText("No seats");
  await expect(page.getByTestId("known-errors")).toContainText("your signature");
  await page.getByTestId("signatures").click();
  await expect(page.getByTestId("verdict")).not.toContainText("No seats");
});

test("a bad signature names its line, and leaves the bundle open", async ({ page }) => {
  await openExample(page);
  await open(page, signatures("(seats"));
  await expect(page.getByTestId("failure")).toContainText(/team\.yaml is not used.*line \d/);
  await expect(page.getByTestId("verdict")).toContainText("bootstrap");
});

test("a signature that is drafted from a line finds that line", async ({ page }) => {
  await open(page, log);
  await goToFragment(page, "#/v1/source?path=agent.log&line=2");
  await page.getByRole("button", { name: "Make a signature" }).click();
  await page.getByRole("button", { name: "Add to this case" }).click();
  await expect(page.getByTestId("signatures")).toBeVisible();
  await page.keyboard.press("Escape");
  await goToFragment(page, "#/v1/overview");
  await expect(page.getByTestId("verdict")).toContainText("gold seats");
});

test("a second signature file applies beside the first", async ({ page }) => {
  await open(page, file("agent.log", "all gold seats are taken\nthe ledger is sealed for good\n"));
  await open(page, signatures("seats are taken"));
  await open(
    page,
    file(
      "more.yaml",
      "- id: ledger\n  pattern: ledger is sealed\n  title: Sealed ledger\n  remedy: Unseal it\n",
    ),
  );
  await expect(page.getByTestId("signatures")).toHaveText([/team/, /more/]);
  for (const title of ["No seats", "Sealed ledger"]) await expect(page.locator("main")).toContainText(title);
});
