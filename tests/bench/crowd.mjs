// Grows a real bundle to 500 nodes, 20,000 pods and 100,000 events, by copying one of each.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, mkdtempSync } from "node:fs";
import path from "node:path";
import { root } from "../e2e/chromium.mjs";

const NAMESPACES = 200;

export function crowded(bundle, scratch) {
  const folder = mkdtempSync(path.join(scratch, "crowd-"));
  execFileSync("tar", ["xzf", bundle, "-C", folder]);
  const get = (...words) =>
    execFileSync(path.join(root, "dist/mustsee"), ["get", ...words, "--from", folder], {
      maxBuffer: 1 << 30,
    }).toString();
  /** The object of median size, as an item of a list. */
  const typical = (kind) => {
    const items = get(kind, "-A", "-o", "yaml")
      .split(/^kind:/m)[0]
      .split(/^(?=- )/m)
      .slice(1);
    return items.sort((a, b) => a.length - b.length)[items.length >> 1];
  };
  const set = (item, fields) =>
    Object.entries(fields).reduce(
      (text, [key, value]) => text.replaceAll(new RegExp(`^( {2,4}${key}): .*`, "gm"), `$1: ${value}`),
      item,
    );
  const write = (file, kind, count, item) => {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    const items = Array.from({ length: count }, (_, index) => item(index)).join("");
    appendFileSync(path.join(folder, file), `apiVersion: v1\nitems:\n${items}kind: ${kind}List\n`);
  };

  const [node, pod, event] = ["nodes", "pods", "events"].map(typical);
  write("crowd/cluster-scoped-resources/core/nodes.yaml", "Node", 500, (index) =>
    set(node, { name: `node-${index}` }),
  );
  for (let number = 0; number < NAMESPACES; number++) {
    const namespace = `tenant-${number}`;
    write(`crowd/namespaces/${namespace}/core/pods.yaml`, "Pod", 20_000 / NAMESPACES, (index) =>
      set(pod, { name: `app-${index}`, namespace, nodeName: `node-${(number * 100 + index) % 500}` }),
    );
    write(`crowd/namespaces/${namespace}/core/events.yaml`, "Event", 100_000 / NAMESPACES, (index) =>
      set(event, { name: `app-${index}`, namespace, uid: `${number}-${index}` }),
    );
  }
  const archive = path.join(scratch, "crowd.tar.gz");
  execFileSync("tar", ["czf", archive, "-C", folder, "."]);
  console.log(`Added pods of ${pod.length} bytes and events of ${event.length}`);
  return archive;
}
