// Serves dist/site/ under a sub-path, as a static host might.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { root } from "./chromium.mjs";

const prefix = "/some/sub-path/";
const mediaTypes = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

export async function serveSite() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(prefix.length) || "index.html";
    const body = pathname.startsWith(prefix) && (await readFile(path.join(root, "dist/site", name)).catch(() => null));
    // Open to any origin, so that only the page's own policy can stop a fetch.
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (body) response.writeHead(200, { "Content-Type": mediaTypes[path.extname(name)] }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, close: () => server.close() };
}
