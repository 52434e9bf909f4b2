import path from "node:path";
import { defineConfig } from "@playwright/test";
import { launchOptions, root, viewport } from "./chromium.mjs";

const isRelease = Boolean(process.env.MUSTSEE_ALL_BROWSERS);
// A test ends before optimising its WASM pays off. A release is checked with the browser's defaults.
const args = isRelease ? [] : ["--js-flags=--liftoff-only --wasm-lazy-validation"];
// The site differs from the single file only in how it loads and links. A release also opens each input on both.
const overHttp = isRelease ? /(boot|hosted|inputs|links|opening|webkit)\.spec/ : /(boot|hosted|links)\.spec/;

export default defineConfig({
  outputDir: path.join(root, "target/e2e"),
  testIgnore: isRelease ? [] : /(firefox|webkit)\.spec/,
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // Limits only end a hang; no test asserts a speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: { ...launchOptions, args }, viewport, screenshot: "only-on-failure" },
  projects: [{ name: "http", testMatch: overHttp }, { name: "file" }],
});
