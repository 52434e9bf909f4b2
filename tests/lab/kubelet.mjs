// Stands in for the kubelets: it writes what they would report, and runs nothing.
import { setTimeout as sleep } from "node:timers/promises";
import { now, object } from "./objects.mjs";

/**
 * @param {number} port
 * @returns {object} What the kubelet of a Ready node reports.
 */
export function nodeStatus(port) {
  const room = { cpu: "4", memory: "16Gi", pods: "250" };
  const times = { lastHeartbeatTime: now(), lastTransitionTime: now() };
  return {
    capacity: room,
    allocatable: room,
    addresses: [{ type: "InternalIP", address: "127.0.0.1" }],
    daemonEndpoints: { kubeletEndpoint: { Port: port } },
    nodeInfo: { kubeletVersion: "v1.34.3", operatingSystem: "linux", architecture: "amd64" },
    conditions: [
      ["MemoryPressure", "False", "KubeletHasSufficientMemory", "kubelet has sufficient memory available"],
      ["DiskPressure", "False", "KubeletHasNoDiskPressure", "kubelet has no disk pressure"],
      ["PIDPressure", "False", "KubeletHasSufficientPID", "kubelet has sufficient PID available"],
      ["Ready", "True", "KubeletReady", "kubelet is posting ready status"],
    ].map(([type, status, reason, message]) => ({ type, status, reason, message, ...times })),
  };
}

/**
 * @param {object} pod
 * @returns {object} What a kubelet reports once the pod is ready.
 */
export function runningStatus(pod) {
  const types = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"];
  return {
    phase: "Running",
    startTime: now(),
    conditions: types.map((type) => ({ type, status: "True", lastTransitionTime: now() })),
    containerStatuses: pod.spec.containers.map(({ name, image }) => ({
      name,
      image,
      imageID: image,
      ready: true,
      started: true,
      restartCount: 0,
      state: { running: { startedAt: now() } },
    })),
  };
}

/** Keeps nodes alive, and reports every pod that is bound to them as running. */
export class Kubelets {
  #cluster;
  #leases = new Map();
  #stopped = false;
  #loop;

  /** @param {import("./control-plane.mjs").Cluster} cluster */
  constructor(cluster) {
    this.#cluster = cluster;
    this.#loop = this.#run();
  }

  /** Registers a Ready worker, and returns its Node. */
  async join(name, taints) {
    const { api, kubeletPort } = this.#cluster;
    const labels = { "kubernetes.io/hostname": name, "node-role.kubernetes.io/worker": "" };
    const status = nodeStatus(kubeletPort);
    const node = await api.create(object("v1", "Node", { name, labels }, { spec: { taints }, status }));
    const spec = { holderIdentity: name, leaseDurationSeconds: 40 };
    const lease = object("coordination.k8s.io/v1", "Lease", { name, namespace: "kube-node-lease" }, { spec });
    this.#leases.set(name, await api.create(lease));
    return node;
  }

  /** Stops reporting for a node, as if it had lost power. */
  silence(name) {
    this.#leases.delete(name);
  }

  async stop() {
    this.#stopped = true;
    await this.#loop;
  }

  async #run() {
    while (!this.#stopped) {
      // A pod may vanish in mid-round. The next round repeats whatever was missed.
      await this.#report().catch(() => {});
      await sleep(150);
    }
  }

  async #report() {
    const { api } = this.#cluster;
    const renewTime = new Date().toISOString().replace("Z", "000Z");
    for (const lease of this.#leases.values()) await api.patch(lease, { spec: { renewTime } });
    for (const pod of await api.list("v1", "Pod")) {
      if (!this.#leases.has(pod.spec.nodeName)) continue;
      if (pod.metadata.deletionTimestamp) await api.remove(pod);
      else if (pod.status.phase === "Pending")
        await api.patch(pod, { status: runningStatus(pod) }, "/status");
    }
  }
}
