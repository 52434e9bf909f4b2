// Servers on 127.0.0.1 for the tests: the site under a sub-path, as a static host might have it.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { root } from "./chromium.mjs";

const prefix = "/some/sub-path/";
const mediaTypes = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

export async function serve(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, close };
}

/** `edit` may change a file on its way out. */
export async function serveSite(edit = (name, body) => body) {
  const { url, close } = await serve(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(prefix.length) || "index.html";
    const body =
      pathname.startsWith(prefix) && (await readFile(path.join(root, "dist/site", name)).catch(() => null));
    // Open to any origin, so that only the page's own policy can stop a fetch.
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (body)
      response.writeHead(200, { "Content-Type": mediaTypes[path.extname(name)] }).end(edit(name, body));
    else response.writeHead(404).end();
  });
  return { url: url + prefix, close };
}
