// What one check of relations acts on: a cluster in which nothing changes unless the check changes it.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { nodeStatus, runningStatus } from "./kubelet.mjs";
import { object } from "./objects.mjs";
import { oc } from "./oc.mjs";
import { inParallel, until } from "./processes.mjs";

/** Short, because a check waits hundreds of times, one after another. */
const PAUSE_MILLISECONDS = 5;

export class Bench {
  #created = [];
  #addresses = 0;

  /**
   * @param {import("./control-plane.mjs").Cluster} cluster
   * @param {string} folder Takes the captures.
   */
  constructor(cluster, folder) {
    this.cluster = cluster;
    this.api = cluster.api;
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  /** Creates an object. `clear` removes it. */
  async create(manifest) {
    const created = await this.api.create(manifest);
    this.#created.push(created);
    return created;
  }

  createAll(manifests) {
    return inParallel(manifests, 4, (manifest) => this.create(manifest));
  }

  /** Creates a namespace that admits pods. It outlives `clear`, because its removal is slow. */
  async namespace(name, labels) {
    await this.api.create(object("v1", "Namespace", { name, labels }));
    await this.wait(
      object("v1", "ServiceAccount", { name: "default", namespace: name }),
      "to exist",
      Boolean,
    );
  }

  /** Registers a Ready node. */
  async node(name, { labels, taints = [], unschedulable, allocatable } = {}) {
    const status = nodeStatus(this.cluster.kubeletPort);
    if (allocatable) Object.assign(status, { allocatable, capacity: allocatable });
    const metadata = { name, labels: { "kubernetes.io/hostname": name, ...labels } };
    const node = await this.create(object("v1", "Node", metadata, { status }));
    // This also lifts the not-ready taint that admission adds.
    return this.api.patch(node, { spec: { taints, unschedulable } });
  }

  /** Reports a pod as running. Its address is one reserved for documentation, and nothing dials it. */
  start(pod, { isReady = true } = {}) {
    const status = { ...runningStatus(pod), podIP: `192.0.2.${(this.#addresses++ % 254) + 1}` };
    for (const each of status.conditions)
      if (!isReady && /^(Containers)?Ready$/.test(each.type)) each.status = "False";
    for (const each of status.containerStatuses) each.ready = isReady;
    return this.api.patch(pod, { status }, "/status");
  }

  until(what, probe) {
    return until(what, probe, PAUSE_MILLISECONDS);
  }

  /** Waits until the object passes the test, and returns it as it then is. */
  wait(resource, what, test) {
    return this.until(`${resource.kind} ${resource.metadata.name} ${what}`, async () => {
      const read = await this.api.read(resource);
      return test(read) && read;
    });
  }

  /** Saves `oc get KIND -o yaml` for each kind, and returns the folder. */
  async capture(name, kinds, scope = ["-A"]) {
    const folder = path.join(this.folder, name);
    mkdirSync(folder, { recursive: true });
    await inParallel(kinds, 2, async (kind) => {
      writeFileSync(
        path.join(folder, `${kind}.yaml`),
        await oc(this.cluster, ["get", kind, ...scope, "-o", "yaml"]),
      );
    });
    return folder;
  }

  /** Deletes an object without waiting for the controllers of its finalizers. */
  async remove(resource) {
    await this.api.remove(resource);
    if (!resource.metadata.finalizers) return;
    await this.api.patch(resource, { metadata: { finalizers: null } }).catch((error) => {
      if (error.status !== 404) throw error;
    });
  }

  async clear() {
    await inParallel(this.#created.splice(0).reverse(), 4, (resource) => this.remove(resource));
  }
}

/**
 * The arguments that ask for an object's links.
 * @param {string} kind
 * @param {{name: string, namespace?: string}} metadata
 * @param {string} from
 * @returns {string[]}
 */
export function related(kind, { name, namespace }, from) {
  return ["related", kind, name, "--from", from, ...(namespace ? ["-n", namespace] : []), "--json"];
}

/**
 * Judges links of which there must be one to each candidate, such as a pod's to each node.
 * @param {object[]} links
 * @param {{answer: string, chosen?: string, reason?: string, candidates: string[]}} real
 * @returns {string[]}
 */
export function judgeChoice(links, { answer, chosen, reason, candidates }) {
  const targets = links.map(({ to }) => to?.name).sort();
  if (targets.join() !== candidates.toSorted().join())
    return [`links lead to [${targets}], not to [${candidates}]`];
  const [truth, wrong] =
    answer === "yes"
      ? [`${chosen} was chosen`, links.filter(({ to, state }) => to.name === chosen && state !== "ok")]
      : [`none was chosen (${reason})`, links.filter(({ state }) => state !== "broken")];
  return wrong.map(({ to, state, why }) => `${truth}, but the link to ${to.name} is ${state}: ${why}`);
}
