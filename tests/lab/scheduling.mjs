// Holds the "fits" links of a pod against the scheduler.
import { judgeChoice, related } from "./bench.mjs";
import { IMAGE, object } from "./objects.mjs";
import { inParallel } from "./processes.mjs";
import { times } from "./random.mjs";

const [FLEETS, PODS_PER_FLEET, CLAIMS_PER_NAMESPACE] = [5, 40, 2];
const [HOST, ZONE, GPU] = ["kubernetes.io/hostname", "topology.kubernetes.io/zone", "example.com/gpu"];
const CORDON = { key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" };
const NAMESPACES = { "fit-a": { team: "red" }, "fit-b": { team: "blue" }, "fit-c": {} };
const NODE_LABELS = { [ZONE]: ["east", "west", "north"], disk: ["ssd", "hdd"], cores: ["4", "8", "16"] };
const POD_LABELS = { app: ["web", "db", "cache"], tier: ["front", "back"] };
const TAINTS = { dedicated: ["infra", "batch"], spot: ["", "true"] };
const EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

const required = (terms) => ({ requiredDuringSchedulingIgnoredDuringExecution: terms });

function node(random) {
  const taint = (key) => ({ key, value: random.pick(TAINTS[key]), effect: random.pick(EFFECTS) });
  const taints = random.chance(0.35) ? random.some(Object.keys(TAINTS)).map(taint) : [];
  const unschedulable = random.chance(0.15);
  // A controller adds the taint a moment after the cordon, so a capture may show either.
  if (unschedulable && random.chance(0.5)) taints.push(CORDON);
  const allocatable = {
    cpu: random.pick(["1500m", "2", "4"]),
    memory: random.pick(["2Gi", "4G", "8Gi"]),
    pods: random.pick(["2", "3", "4", "110", "110", "110"]),
    [GPU]: random.maybe(0.4, () => random.pick(["1", "2"])),
  };
  return { labels: random.labels(NODE_LABELS, 0.85), taints, unschedulable, allocatable };
}

function nodeTerm(random, nodes) {
  const comparison = () => ({
    key: "cores",
    operator: random.pick(["Gt", "Lt"]),
    values: [random.pick(["4", "8", "10"])],
  });
  const expression = () => (random.chance(0.3) ? comparison() : random.expression(NODE_LABELS));
  const field = () => ({
    key: "metadata.name",
    operator: random.pick(["In", "NotIn"]),
    values: [random.pick(nodes)],
  });
  // A term with neither matches no node.
  return {
    matchExpressions: random.maybe(0.85, () => random.several(2, expression)),
    matchFields: random.maybe(0.3, () => [field()]),
  };
}

function toleration(random) {
  const effect = random.maybe(0.5, () => random.pick(EFFECTS));
  if (random.chance(0.25)) return { operator: "Exists", effect };
  if (random.chance(0.15)) return { key: CORDON.key, operator: "Exists", effect };
  const key = random.pick(Object.keys(TAINTS));
  if (random.chance(0.4)) return { key, operator: "Exists", effect };
  return { key, operator: random.maybe(0.7, () => "Equal"), value: random.pick(TAINTS[key]), effect };
}

const podTerm = (random) => ({
  topologyKey: random.pick([HOST, ZONE]),
  labelSelector: random.maybe(0.95, () => random.selector(POD_LABELS)),
  namespaces: random.maybe(0.35, () => random.some(Object.keys(NAMESPACES))),
  namespaceSelector: random.maybe(0.35, () =>
    random.chance(0.3) ? {} : random.selector({ team: ["red", "blue"] }),
  ),
});

const spread = (random, topologyKey) => ({
  topologyKey,
  maxSkew: random.pick([1, 1, 1, 2]),
  whenUnsatisfiable: random.chance(0.9) ? "DoNotSchedule" : "ScheduleAnyway",
  labelSelector: random.chance(0.5)
    ? { matchExpressions: [{ key: "app", operator: "Exists" }] }
    : random.selector(POD_LABELS),
  nodeAffinityPolicy: random.maybe(0.5, () => random.pick(["Honor", "Ignore"])),
  nodeTaintsPolicy: random.maybe(0.5, () => random.pick(["Honor", "Ignore"])),
});

function spreads(random) {
  return random.some([HOST, ZONE]).map((key) => {
    const constraint = spread(random, key);
    const isHard = constraint.whenUnsatisfiable === "DoNotSchedule";
    return { ...constraint, minDomains: random.maybe(isHard ? 0.4 : 0, () => random.between(2, 6)) };
  });
}

const hostPort = (random) => ({
  containerPort: 8080,
  hostPort: random.pick([8080, 8080, 9090]),
  protocol: random.pick(["TCP", "TCP", "UDP"]),
  hostIP: random.maybe(0.4, () => random.pick(["0.0.0.0", "127.0.0.1", "127.0.0.2"])),
});

function container(random, name, isLarge) {
  const amounts = {
    cpu: random.maybe(0.7, () =>
      random.pick(isLarge ? ["0.5", "1", "1500m", "2"] : ["0", "100m", "250m", "0.5"]),
    ),
    memory: random.maybe(0.6, () => random.pick(isLarge ? ["1Gi", "2G", "2Gi", "4Gi"] : ["128Mi", "500M"])),
  };
  const gpu = random.maybe(0.05, () => ({ [GPU]: "1" }));
  // Limits alone become requests.
  const resources = random.chance(0.15)
    ? { limits: { ...amounts, ...gpu } }
    : { requests: amounts, limits: gpu };
  return { name, image: IMAGE, resources };
}

function pod(random, name, { isLarge, portChance }) {
  const containers = random.several(2, (index) => container(random, `main-${index}`, isLarge));
  const init = (index) => ({
    ...container(random, `init-${index}`, isLarge),
    restartPolicy: random.maybe(0.5, () => "Always"),
  });
  const initContainers = random.maybe(0.35, () => random.several(3, init));
  const listener = random.pick([...containers, ...(initContainers ?? [])]);
  listener.ports = random.maybe(portChance, () => [hostPort(random)]);
  // Most share a namespace, because spreading only counts pods of the same one.
  const namespace = random.chance(0.6) ? "fit-a" : random.pick(Object.keys(NAMESPACES));
  const metadata = { name, namespace, labels: random.labels(POD_LABELS, 0.85) };
  return object("v1", "Pod", metadata, { spec: { containers, initContainers } });
}

/** A pod that is already on a node. One that has finished holds nothing there. */
function resident(random, name, nodes) {
  const made = pod(random, name, { isLarge: false, portChance: 0.45 });
  made.spec.nodeName = random.pick(nodes);
  made.spec.affinity = random.maybe(0.15, () => ({ podAntiAffinity: required([podTerm(random)]) }));
  return {
    ...made,
    status: { phase: random.chance(0.15) ? random.pick(["Succeeded", "Failed"]) : "Running" },
  };
}

function candidate(random, name, nodes, fleet) {
  const made = pod(random, name, { isLarge: random.chance(0.3), portChance: 0.3 });
  const claimName = `data-${fleet}-${random.between(0, CLAIMS_PER_NAMESPACE - 1)}`;
  Object.assign(made.spec, {
    schedulingGates: [{ name: "example.com/hold" }],
    nodeSelector: random.maybe(0.2, () => random.someLabels(NODE_LABELS, 1)),
    tolerations: random.maybe(0.65, () => random.several(3, () => toleration(random))),
    affinity: {
      nodeAffinity: random.maybe(0.35, () =>
        required({ nodeSelectorTerms: random.several(3, () => nodeTerm(random, nodes)) }),
      ),
      podAffinity: random.maybe(0.2, () => required(random.several(2, () => podTerm(random)))),
      podAntiAffinity: random.maybe(0.25, () => required(random.several(2, () => podTerm(random)))),
    },
    topologySpreadConstraints: random.maybe(0.35, () => spreads(random)),
    volumes: random.maybe(0.2, () => [{ name: "data", persistentVolumeClaim: { claimName } }]),
  });
  return made;
}

/** Creates a claim that is bound to a volume which only some nodes reach. */
async function boundClaim(bench, random, metadata, nodes) {
  const volumeName = `${metadata.namespace}-${metadata.name}`;
  const term = () => ({ matchExpressions: [random.expression({ ...NODE_LABELS, [HOST]: nodes })] });
  const [common, size] = [{ accessModes: ["ReadWriteOnce"], storageClassName: "" }, { storage: "1Gi" }];
  const nodeAffinity = { required: { nodeSelectorTerms: random.several(2, term) } };
  // If the claim named the volume instead, the binder would often race itself, and retry 15 seconds later.
  const spec = { ...common, capacity: size, local: { path: "/mnt/data" }, nodeAffinity, claimRef: metadata };
  const volume = await bench.create(object("v1", "PersistentVolume", { name: volumeName }, { spec }));
  await bench.wait(volume, "to be available", ({ status }) => status.phase === "Available");
  const wish = { ...common, resources: { requests: size } };
  const claim = await bench.create(object("v1", "PersistentVolumeClaim", metadata, { spec: wish }));
  await bench.wait(claim, "to be bound", ({ status }) => status.phase === "Bound");
}

/** Lets one pod through its gate, and removes it again, so that the next meets the captured state. */
async function schedule(bench, gated) {
  await bench.api.patch(gated, { spec: { schedulingGates: null } });
  const refusal = ({ status }) => status.conditions?.find(({ reason }) => reason === "Unschedulable");
  const decided = await bench.wait(gated, "to be judged", (read) => read.spec.nodeName || refusal(read));
  await bench.remove(gated);
  const chosen = decided.spec.nodeName;
  return chosen
    ? { answer: "yes", chosen }
    : { answer: "no", reason: refusal(decided).message.split(/\.? (?:no new claims|preemption:)/)[0] };
}

async function askFleet(bench, random, fleet) {
  const nodes = times(random.between(4, 7), (index) => `node-${fleet}-${index}`);
  for (const name of nodes) await bench.node(name, node(random));
  await bench.createAll(
    times(nodes.length * 2, (index) => resident(random, `resident-${fleet}-${index}`, nodes)),
  );
  for (const namespace of Object.keys(NAMESPACES)) {
    for (const name of times(CLAIMS_PER_NAMESPACE, (index) => `data-${fleet}-${index}`)) {
      await boundClaim(bench, random, { name, namespace }, nodes);
    }
  }
  const pods = await bench.createAll(
    times(PODS_PER_FLEET, (index) => candidate(random, `pod-${fleet}-${index}`, nodes, fleet)),
  );
  const kinds = ["namespaces", "nodes", "pods", "persistentvolumes", "persistentvolumeclaims"];
  const folder = await bench.capture(`fleet-${fleet}`, kinds);
  const questions = await inParallel(pods, 1, async (gated) => ({
    args: related("pod", gated.metadata, folder),
    real: { ...(await schedule(bench, gated)), candidates: nodes },
  }));
  await bench.clear();
  return questions;
}

/** @type {import("./relations.mjs").Relation} */
export const scheduling = {
  async ask(bench, random) {
    for (const [name, labels] of Object.entries(NAMESPACES)) await bench.namespace(name, labels);
    const questions = [];
    for (let fleet = 0; fleet < FLEETS; fleet++) questions.push(...(await askFleet(bench, random, fleet)));
    return questions;
  },
  judge: (output, real) =>
    judgeChoice(
      JSON.parse(output).links.filter(({ kind }) => kind === "fits"),
      real,
    ),
};
