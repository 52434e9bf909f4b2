// Holds the links that mustsee finds in a terminal transcript against those it finds in the same objects' YAML.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { related } from "./bench.mjs";
import { IMAGE, object } from "./objects.mjs";
import { transcript } from "./oc.mjs";
import { inParallel } from "./processes.mjs";
import { condition } from "./stage.mjs";

const NAMESPACE = "store";
const GLOBAL_KINDS = ["nodes", "persistentvolumes"];
const KINDS = [
  ...GLOBAL_KINDS,
  "deployments",
  "replicasets",
  "pods",
  "services",
  "ingresses",
  "networkpolicies",
  "resourcequotas",
  "limitranges",
  "persistentvolumeclaims",
  "configmaps",
  "serviceaccounts",
];
/** The text shows all that these links rest on. */
const EXACT = ["selects", "routes-to", "owns", "runs-on"];
/** Describe leaves out the names of a container's ports, so the text cannot decide these Services. */
const BY_PORT_NAME = ["Service/store/web", "Service/store/wrong-port"];

const NODES = {
  plain: { labels: { disk: "hdd", "node-role.kubernetes.io/worker": "" } },
  infra: {
    labels: { disk: "ssd" },
    taints: [
      { key: "dedicated", value: "infra", effect: "NoSchedule" },
      { key: "spot", effect: "PreferNoSchedule" },
    ],
  },
  gpu: { labels: { disk: "nvme" }, taints: [{ key: "example.com/gpu", effect: "NoExecute" }] },
  cordoned: { labels: { disk: "tape" }, unschedulable: true },
};

const local = (apiVersion, kind, name, rest) =>
  object(apiVersion, kind, { name, namespace: NAMESPACE }, rest);
const podSpec = (container, rest) => ({
  containers: [{ name: "main", image: IMAGE, ...container }],
  ...rest,
});
const pod = (name, container, rest) =>
  object(
    "v1",
    "Pod",
    { name, namespace: NAMESPACE, labels: { app: name } },
    { spec: podSpec(container, rest) },
  );
const mounting = (name, volumes) =>
  pod(
    name,
    { volumeMounts: volumes.map((each) => ({ name: each.name, mountPath: `/${each.name}` })) },
    { volumes },
  );
const service = (name, selector, targetPort, rest) =>
  local("v1", "Service", name, {
    spec: { selector, ports: [{ name: "main", port: 80, targetPort }], ...rest },
  });
const policy = (name, spec) => local("networking.k8s.io/v1", "NetworkPolicy", name, { spec });
const backend = (name, port) => ({ service: { name, port } });

function deployment(name, replicas, labels, spec) {
  const template = { metadata: { labels: { app: name, ...labels } }, spec };
  return local("apps/v1", "Deployment", name, {
    spec: { replicas, selector: { matchLabels: { app: name } }, template },
  });
}

function ingress(name, backends, rest) {
  const paths = backends.map((each, index) => ({ path: `/${index}`, pathType: "Prefix", backend: each }));
  return local("networking.k8s.io/v1", "Ingress", name, {
    spec: { rules: [{ host: `${name}.example.com`, http: { paths } }], ...rest },
  });
}

function volume(name, storage, storageClassName, rest) {
  const spec = {
    capacity: { storage },
    storageClassName,
    accessModes: ["ReadWriteOnce"],
    hostPath: { path: `/mnt/${name}` },
    ...rest,
  };
  return object("v1", "PersistentVolume", { name, labels: { use: name } }, { spec });
}

function claim(name, storage, storageClassName, rest) {
  const spec = {
    resources: { requests: { storage } },
    storageClassName,
    accessModes: ["ReadWriteOnce"],
    ...rest,
  };
  return local("v1", "PersistentVolumeClaim", name, { spec });
}

const onDisk = (disk) => ({
  nodeSelectorTerms: [{ matchExpressions: [{ key: "disk", operator: "In", values: [disk] }] }],
});

const VOLUMES = [
  volume("ledger", "5Gi", "fast", { nodeAffinity: { required: onDisk("hdd") } }),
  volume("small", "1Gi", "slow"),
  volume("reserved", "50Gi", "slow", { claimRef: { namespace: "elsewhere", name: "archive" } }),
];

const SURROUNDINGS = [
  claim("ledger", "2Gi", "fast"),
  claim("too-large", "20Gi", "slow"),
  claim("shared", "1Gi", "slow", { accessModes: ["ReadWriteMany"] }),
  // Describe does not print a claim's selector.
  claim("picky", "1Gi", "slow", { selector: { matchLabels: { use: "nothing" } } }),
  local("v1", "ConfigMap", "settings", { data: { mode: "live" } }),
  local("v1", "ServiceAccount", "api"),
  local("v1", "LimitRange", "defaults", {
    spec: {
      limits: [{ type: "Container", defaultRequest: { cpu: "50m", memory: "64Mi" }, max: { memory: "1Gi" } }],
    },
  }),
  service("web", { app: "web" }, "http"),
  service("front", { tier: "front" }, 8080, { type: "NodePort" }),
  service("api", { app: "api", tier: "back" }, 9000, { clusterIP: "None" }),
  service("wrong-port", { app: "web" }, "metrics"),
  service("wrong-label", { app: "web", tier: "back" }, 8080),
  service("waiting", { app: "stuck" }, 8080),
  service("manual", undefined, 8080),
  ingress("shop", [backend("web", { number: 80 }), backend("api", { name: "main" })]),
  ingress("astray", [backend("absent", { number: 80 }), backend("web", { number: 81 })], {
    defaultBackend: backend("front", { number: 80 }),
  }),
  policy("deny-all", { podSelector: {}, policyTypes: ["Ingress"] }),
  policy("web-to-api", {
    podSelector: { matchLabels: { app: "api" } },
    ingress: [{ from: [{ podSelector: { matchLabels: { app: "web" } } }], ports: [{ port: 9000 }] }],
  }),
  policy("tiers", {
    podSelector: {
      matchExpressions: [
        { key: "tier", operator: "In", values: ["front", "back"] },
        { key: "canary", operator: "DoesNotExist" },
      ],
    },
    policyTypes: ["Egress"],
  }),
  policy("nobody", { podSelector: { matchLabels: { app: "absent" } } }),
];

const WORKLOADS = [
  deployment(
    "web",
    2,
    { tier: "front" },
    podSpec({
      ports: [
        { name: "http", containerPort: 8080 },
        { containerPort: 5353, protocol: "UDP" },
      ],
      readinessProbe: { httpGet: { path: "/ready", port: "http" } },
      livenessProbe: { tcpSocket: { port: 8080 } },
      env: [
        { name: "PLAIN", value: "a: b" },
        { name: "MODE", valueFrom: { configMapKeyRef: { name: "settings", key: "mode" } } },
      ],
    }),
  ),
  deployment(
    "api",
    1,
    { tier: "back" },
    podSpec(
      {
        ports: [{ name: "grpc", containerPort: 9000 }],
        readinessProbe: { grpc: { port: 9000 } },
        envFrom: [{ configMapRef: { name: "settings" } }],
      },
      {
        serviceAccountName: "api",
        nodeSelector: { disk: "ssd" },
        tolerations: [{ key: "dedicated", value: "infra", effect: "NoSchedule" }],
      },
    ),
  ),
  deployment("stuck", 1, { tier: "front", canary: "" }, podSpec({}, { nodeSelector: { disk: "ssd" } })),
  pod("trainer", {}, { nodeSelector: { disk: "nvme" }, tolerations: [{ operator: "Exists" }] }),
  pod("hungry", { resources: { requests: { cpu: "5" } } }),
  pod("cordoned-off", {}, { nodeSelector: { disk: "tape" } }),
  // Describe does not print a pod's affinity.
  pod(
    "choosy",
    {},
    { affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: onDisk("none") } } },
  ),
  pod("misprobed", {
    ports: [{ name: "http", containerPort: 8080 }],
    readinessProbe: { httpGet: { port: "admin" } },
    livenessProbe: { tcpSocket: { port: 9999 } },
    startupProbe: { grpc: { port: 9001 } },
    env: [
      { name: "KEY", valueFrom: { configMapKeyRef: { name: "settings", key: "absent" } } },
      { name: "EXTRA", valueFrom: { configMapKeyRef: { name: "extras", key: "mode", optional: true } } },
    ],
  }),
  mounting("bookkeeper", [
    { name: "data", persistentVolumeClaim: { claimName: "ledger" } },
    { name: "settings", configMap: { name: "settings" } },
    { name: "lost", configMap: { name: "absent" } },
    { name: "scratch", emptyDir: {} },
  ]),
  mounting("archiver", [{ name: "data", persistentVolumeClaim: { claimName: "too-large" } }]),
  mounting("unclaimed", [{ name: "data", persistentVolumeClaim: { claimName: "absent" } }]),
];
const POD_COUNT = WORKLOADS.reduce((sum, { spec }) => sum + (spec.replicas ?? 1), 0);

async function arrange(bench) {
  await bench.namespace(NAMESPACE);
  for (const [name, options] of Object.entries(NODES)) await bench.node(name, options);
  for (const created of await bench.createAll(VOLUMES)) {
    await bench.wait(created, "to be available", ({ status }) => status.phase === "Available");
  }
  const [ledger] = await bench.createAll(SURROUNDINGS);
  await bench.wait(ledger, "to be bound", ({ status }) => status.phase === "Bound");
  const [web, api] = await bench.createAll(WORKLOADS);
  const pods = await bench.until("the scheduler's word on every pod", async () => {
    const all = await bench.api.list("v1", "Pod", NAMESPACE);
    const isRefused = (each) => condition(each, "PodScheduled") === "False";
    // This one is refused at first if the scheduler has not yet seen its claim bound.
    const isDecided = (each) =>
      each.spec.nodeName || (isRefused(each) && each.metadata.name !== "bookkeeper");
    return all.length === POD_COUNT && all.every(isDecided) && all;
  });
  for (const each of pods.filter(({ spec }) => spec.nodeName)) {
    await bench.start(each, { isReady: each.metadata.name !== "misprobed" });
  }
  for (const each of [web, api]) {
    await bench.wait(each, "to be ready", ({ spec, status }) => status.availableReplicas === spec.replicas);
  }
  const quotas = {
    full: { pods: `${POD_COUNT}` },
    roomy: { "requests.cpu": "20", "requests.storage": "1Ti" },
  };
  for (const [name, hard] of Object.entries(quotas)) {
    const quota = await bench.create(local("v1", "ResourceQuota", name, { spec: { hard } }));
    await bench.wait(quota, "to be counted", ({ status }) => status.used);
  }
}

/** The states of the links, by their ends and kind. Several links may share those. */
function statesOf(output) {
  const name = (end) =>
    end ? [end.group, end.kind, end.namespace, end.name].filter(Boolean).join("/") : "nothing";
  const states = new Map();
  for (const { from, to, kind, state } of JSON.parse(output).links) {
    const key = `${name(from)} ${kind} ${name(to)}`;
    states.set(key, [...new Set([...(states.get(key) ?? []), state])].sort());
  }
  return states;
}

/** @type {import("./relations.mjs").Relation} */
export const describe = {
  async ask(bench) {
    await arrange(bench);
    const scope = (kind) => (GLOBAL_KINDS.includes(kind) ? "" : ` -n ${NAMESPACE}`);
    const paste = (kind) =>
      transcript(bench.cluster, [`get ${kind}${scope(kind)} -o wide`, `describe ${kind}${scope(kind)}`]);
    const text = path.join(bench.folder, "describe.txt");
    writeFileSync(text, (await inParallel(KINDS, 1, paste)).join(""));
    const folder = await bench.capture("objects", KINDS, ["-n", NAMESPACE]);

    const types = new Map(
      [...VOLUMES, ...SURROUNDINGS, ...WORKLOADS].map(({ kind, apiVersion }) => [kind, apiVersion]),
    );
    types.set("Node", "v1").set("ReplicaSet", "apps/v1").set("ResourceQuota", "v1");
    const questions = [];
    for (const [kind, apiVersion] of types) {
      for (const { metadata } of await bench.api.list(apiVersion, kind, NAMESPACE)) {
        const from = (source) => related(kind.toLowerCase(), metadata, source);
        questions.push({ args: from(text), real: { sameAs: from(folder) } });
      }
    }
    return questions;
  },
  async judge(output, { sameAs }, lab) {
    const [text, yaml] = [statesOf(output), statesOf(await lab.mustsee(sameAs))];
    return [...new Set([...text.keys(), ...yaml.keys()])].flatMap((key) => {
      const [ours, theirs] = [text, yaml].map((states) => states.get(key) ?? []);
      const contradicts = (state, opposite) =>
        ours.includes(state) && theirs.includes(opposite) && !theirs.includes(state);
      const isExact = EXACT.includes(key.split(" ")[1]) && !BY_PORT_NAME.includes(key.split(" ")[0]);
      const isWrong = isExact
        ? ours.join() !== theirs.join()
        : contradicts("ok", "broken") || contradicts("broken", "ok");
      return isWrong
        ? [`${key} is ${ours.join() || "absent"} in the text, and ${theirs.join() || "absent"} in the YAML`]
        : [];
    });
  },
};
