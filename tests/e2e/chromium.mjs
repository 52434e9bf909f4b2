// How the tests and scripts launch the system's Chromium, and what they open in it.
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const singleFile = pathToFileURL(path.join(root, "dist/mustsee.html")).href;
export const viewport = { width: 1280, height: 720 };

const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
);

export const launchOptions = { executablePath: process.env.MUSTSEE_CHROMIUM ?? candidates.find(existsSync) };
