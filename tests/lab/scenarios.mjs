// The failures. Each twin differs from its failure as little as it can.
import { kubeletCsr, object } from "./objects.mjs";
import { condition } from "./stage.mjs";

/**
 * In commands and names, NS stands for the namespace and NODE for the first worker.
 * @typedef {object} Scenario
 * @property {string} name
 * @property {(stage: import("./stage.mjs").Stage, broken: boolean) => Promise<unknown>} arrange
 *   Brings about the failure or its twin, and waits until the cluster shows it.
 * @property {object[]} [taints] The workers join with them, so that the scheduler never sees them without.
 * @property {string[]} [inspect] What to inspect besides the namespace and the nodes.
 * @property {string[]} get Arguments of each `oc get`.
 * @property {string[]} describe Arguments of each `oc describe`.
 * @property {("inspect" | "get" | "describe")[]} shows The forms that show the fault.
 * @property {boolean} [needsAge] The fault only counts once it has lasted, so the inspect is postdated.
 * @property {(stage: import("./stage.mjs").Stage) => Promise<unknown>} [recover]
 *   Waits until the fault is gone, after the printed fix has run. Needed wherever a fix is printed.
 * @property {RegExp} subject Matches the first cause's subject, written as `Kind/name`.
 * @property {RegExp[]} words Each matches the first cause's title or detail.
 */

const EVERY_FORM = ["inspect", "get", "describe"];
const WORKLOAD = /^(Deployment\/web|(ReplicaSet|Pod)\/web-.+)$/;
const TAINT = { key: "dedicated", value: "gpu", effect: "NoSchedule" };
const REFUSED = {
  get: ["deployments,replicasets,pods -n NS", "events -n NS"],
  describe: ["deployment web -n NS", "replicasets -n NS"],
  shows: EVERY_FORM,
};
const UNSCHEDULABLE = {
  get: ["pods -n NS -o wide", "events -n NS", "nodes"],
  describe: ["pods -n NS"],
  shows: EVERY_FORM,
  needsAge: true,
};

/** It selects no pod, so it has no endpoints and the API server dials nothing. */
const deadService = (metadata) =>
  object("v1", "Service", metadata, { spec: { selector: { app: metadata.name }, ports: [{ port: 443 }] } });

/** Admission reads from caches, so a rule is in force only once a trial pod meets it. */
async function untilRefused(stage, words, container = {}) {
  const spec = { containers: [{ name: "trial", image: "trial", ...container }] };
  const trial = object("v1", "Pod", { name: "trial" }, { spec });
  const refusal = () =>
    stage.api.send("POST", `/api/v1/namespaces/${stage.namespace}/pods?dryRun=All`, trial).then(
      () => "",
      (error) => error.message,
    );
  await stage.wait(stage.project, `to refuse pods with ${words}`, async () => words.test(await refusal()));
}

/** @type {Scenario[]} */
export const scenarios = [
  {
    name: "dead-webhook",
    ...REFUSED,
    inspect: ["validatingwebhookconfiguration/image-policy"],
    subject: /^ValidatingWebhookConfiguration\/(image-policy|images\.policy\.example\.com)$/,
    words: [/images\.policy\.example\.com/, /no endpoints/],
    async arrange(stage, broken) {
      const { namespace } = stage;
      await stage.create(deadService({ name: "policy" }));
      const webhook = {
        name: "images.policy.example.com",
        clientConfig: { service: { namespace, name: "policy", path: "/validate" } },
        namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
        rules: [{ apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["pods"] }],
        failurePolicy: broken ? "Fail" : "Ignore",
        sideEffects: "None",
        admissionReviewVersions: ["v1"],
      };
      const type = ["admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"];
      await stage.create(object(...type, { name: "image-policy" }, { webhooks: [webhook] }));
      if (broken) await untilRefused(stage, /no endpoints/);
      await stage.deploy(broken ? "refused" : "ready");
    },
    recover: (stage) =>
      stage.wait(stage.project, "to admit a pod", async () => (await stage.pods()).length > 0),
  },
  {
    name: "full-quota",
    ...REFUSED,
    get: [...REFUSED.get, "resourcequota -n NS"],
    describe: [...REFUSED.describe, "resourcequota -n NS"],
    subject: /^ResourceQuota\/team$/,
    words: [/quota/i, /pods/],
    async arrange(stage, broken) {
      // The twin's quota is used up too, but nothing asks for more.
      const spec = { hard: { pods: "2" } };
      const quota = await stage.create(object("v1", "ResourceQuota", { name: "team" }, { spec }));
      await stage.wait(quota, "to be counted", ({ status }) => status.used?.pods);
      const web = await stage.deploy("ready", { replicas: 2 });
      await stage.wait(quota, "to be full", ({ status }) => status.used.pods === "2");
      if (!broken) return;
      await untilRefused(stage, /exceeded quota/);
      await stage.api.patch(web, { spec: { replicas: 3 } });
      await stage.wait(web, "to be refused", (read) => condition(read, "ReplicaFailure") === "True");
      await stage.event("FailedCreate");
    },
  },
  {
    name: "pod-security",
    ...REFUSED,
    subject: WORKLOAD,
    words: [/Pod ?Security/, /privileged/],
    async arrange(stage, broken) {
      const labels = { "pod-security.kubernetes.io/enforce": "baseline" };
      await stage.api.patch(stage.project, { metadata: { labels } });
      await untilRefused(stage, /PodSecurity/, { securityContext: { privileged: true } });
      await stage.deploy(broken ? "refused" : "ready", {
        container: { securityContext: { privileged: broken } },
      });
    },
  },
  {
    name: "limit-range",
    ...REFUSED,
    subject: /^(LimitRange\/sizes|Deployment\/web|ReplicaSet\/web-.+)$/,
    words: [/maximum cpu usage per Container is 1/],
    async arrange(stage, broken) {
      const spec = { limits: [{ type: "Container", max: { cpu: "1" } }] };
      await stage.create(object("v1", "LimitRange", { name: "sizes" }, { spec }));
      const limited = (cpu) => ({ resources: { limits: { cpu } } });
      await untilRefused(stage, /maximum cpu/, limited("2"));
      await stage.deploy(broken ? "refused" : "ready", { container: limited(broken ? "2" : "1") });
    },
  },
  {
    name: "missing-service-account",
    ...REFUSED,
    subject: /^(ServiceAccount\/checkout|Deployment\/web|ReplicaSet\/web-.+)$/,
    words: [/service ?account/i, /checkout/],
    async arrange(stage, broken) {
      if (!broken) await stage.create(object("v1", "ServiceAccount", { name: "checkout" }));
      await stage.deploy(broken ? "refused" : "ready", { pod: { serviceAccountName: "checkout" } });
    },
  },
  {
    name: "eviction-refused",
    get: ["nodes", "pdb -n NS", "pods -n NS -o wide"],
    describe: ["pdb -n NS"],
    // Only the one who drains is told of a refusal. No object records it, so an inspect cannot show it.
    shows: ["get", "describe"],
    subject: /^PodDisruptionBudget\/keep-web$/,
    words: [/evict|drain/i, /budget|PDB/i],
    async arrange(stage, broken) {
      const web = await stage.deploy("ready");
      const spec = { selector: web.spec.selector, maxUnavailable: broken ? 0 : 1 };
      const budget = await stage.create(
        object("policy/v1", "PodDisruptionBudget", { name: "keep-web" }, { spec }),
      );
      const isCounted = ({ status }) =>
        status.currentHealthy === 1 && status.disruptionsAllowed === spec.maxUnavailable;
      await stage.wait(budget, "to be counted", isCounted);
      const [pod] = await stage.pods();
      // oc waits five seconds after a refusal, and only then notices the time-out.
      await stage.type(`adm drain ${pod.spec.nodeName} --ignore-daemonsets --timeout=${broken ? 4 : 50}s`);
      if (broken !== stage.history.includes("disruption budget")) throw new Error(stage.history);
      if (broken) return;
      await stage.type(`adm uncordon ${pod.spec.nodeName}`);
      await stage.wait(budget, "to recover", isCounted);
      await stage.wait(web, "to recover", ({ status }) => status.availableReplicas === 1);
    },
    async recover(stage) {
      const [pod] = await stage.pods();
      await stage.type(`adm drain ${pod.spec.nodeName} --ignore-daemonsets --timeout=50s`);
      if (!stage.history.includes(`${pod.metadata.name} evicted`)) throw new Error(stage.history);
    },
  },
  {
    name: "taints",
    ...UNSCHEDULABLE,
    taints: [TAINT],
    subject: WORKLOAD,
    words: [/taint/],
    async arrange(stage, broken) {
      await stage.deploy(broken ? /2 node.s. had untolerated taint/ : "ready", {
        pod: { tolerations: broken ? [] : [TAINT] },
      });
    },
  },
  {
    name: "too-little-cpu",
    ...UNSCHEDULABLE,
    subject: WORKLOAD,
    words: [/Insufficient cpu/i],
    arrange: (stage, broken) =>
      stage.deploy(broken ? /2 Insufficient cpu/ : "ready", { cpu: broken ? "6" : "3" }),
  },
  {
    name: "node-selector",
    ...UNSCHEDULABLE,
    subject: WORKLOAD,
    words: [/selector/],
    arrange(stage, broken) {
      const nodeSelector = { [`node-role.kubernetes.io/${broken ? "infra" : "worker"}`]: "" };
      return stage.deploy(broken ? /2 node.s. didn't match/ : "ready", { pod: { nodeSelector } });
    },
  },
  {
    name: "unbound-claim",
    ...UNSCHEDULABLE,
    get: ["pods,pvc -n NS", "events -n NS"],
    describe: ["pods -n NS", "pvc -n NS"],
    subject: /^(PersistentVolumeClaim\/data|StorageClass\/fast)$/,
    words: [/fast/, /not found|does not exist|missing/],
    async arrange(stage, broken) {
      const size = { storage: "1Gi" };
      const common = { accessModes: ["ReadWriteOnce"], storageClassName: "fast" };
      if (!broken) {
        const spec = { ...common, capacity: size, hostPath: { path: "/srv/data" } };
        const volume = await stage.create(object("v1", "PersistentVolume", { name: "disk" }, { spec }));
        await stage.wait(volume, "to be available", ({ status }) => status.phase === "Available");
      }
      const spec = { ...common, resources: { requests: size } };
      const claim = await stage.create(object("v1", "PersistentVolumeClaim", { name: "data" }, { spec }));
      if (broken) await stage.event("ProvisioningFailed");
      else await stage.wait(claim, "to be bound", ({ status }) => status.phase === "Bound");
      const volumes = [{ name: "data", persistentVolumeClaim: { claimName: "data" } }];
      await stage.deploy(broken ? /unbound immediate/ : "ready", { pod: { volumes } });
    },
  },
  {
    name: "namespace-finalizer",
    get: ["namespace NS", "configmaps -n NS"],
    describe: ["namespace NS"],
    // The table says Terminating, as it does for any namespace that was just deleted.
    shows: ["inspect", "describe"],
    needsAge: true,
    subject: /^(Namespace\/NS|ConfigMap\/ledger)$/,
    words: [/example\.com\/backup/],
    async arrange(stage, broken) {
      await stage.create(object("v1", "ConfigMap", { name: "ledger", finalizers: ["example.com/backup"] }));
      if (!broken) return;
      await stage.api.remove(stage.project);
      await stage.wait(
        stage.project,
        "to be held",
        (read) => condition(read, "NamespaceFinalizersRemaining") === "True",
      );
    },
  },
  {
    name: "node-stops-reporting",
    get: ["nodes", "pods -n NS -o wide"],
    describe: ["node NODE"],
    shows: EVERY_FORM,
    needsAge: true,
    subject: /^Node\/NODE$/,
    words: [/NotReady|not ready|stopped posting/i],
    async arrange(stage, broken) {
      const [name] = stage.nodeNames;
      const web = await stage.deploy("ready", { pod: { nodeSelector: { "kubernetes.io/hostname": name } } });
      if (!broken) return;
      stage.kubelets.silence(name);
      await stage.wait(
        stage.nodes[0],
        "to be missed",
        (read) => condition(read, "Ready") === "Unknown" && read.spec.taints,
      );
      await stage.wait(web, "to lose its pod", ({ status }) => !status.availableReplicas);
    },
  },
  {
    name: "pending-csr",
    inspect: ["csr/csr-7xk2p"],
    get: ["csr", "nodes"],
    describe: ["csr csr-7xk2p"],
    // The text gives an age of seconds, and every CSR is pending for that long.
    shows: ["inspect"],
    needsAge: true,
    subject: /^(CertificateSigningRequest\/csr-7xk2p|Node\/worker-new)$/,
    words: [/pending|approv/i, /worker-new/],
    async arrange(stage, broken) {
      const request = kubeletCsr("csr-7xk2p", broken ? "worker-new" : stage.nodeNames[0]);
      const csr = await stage.create(request, {
        "impersonate-user": "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper",
        "impersonate-group": "system:masters",
      });
      if (broken) return;
      await stage.type("adm certificate approve csr-7xk2p");
      await stage.wait(csr, "to be approved", (read) => condition(read, "Approved") === "True");
    },
    recover: (stage) =>
      stage.wait(
        kubeletCsr("csr-7xk2p", "worker-new"),
        "to be approved",
        (read) => condition(read, "Approved") === "True",
      ),
  },
  // Last, because the namespace controller cannot finish any namespace while discovery fails.
  {
    name: "unavailable-apiservice",
    inspect: ["apiservice/v1beta1.metrics.k8s.io", "ns/NS-addons"],
    get: ["apiservice v1beta1.metrics.k8s.io", "namespace NS"],
    describe: ["apiservice v1beta1.metrics.k8s.io", "namespace NS"],
    shows: EVERY_FORM,
    needsAge: true,
    subject: /^(APIService\/v1beta1\.metrics\.k8s\.io|Service\/metrics)$/,
    words: [/metrics/, /endpoints/i],
    async arrange(stage, broken) {
      const backend = { namespace: `${stage.namespace}-addons`, name: "metrics" };
      await stage.create(object("v1", "Namespace", { name: backend.namespace }));
      await stage.create(deadService(backend));
      // No backend can run here, so the twin's APIService is a local one.
      const remote = { service: backend, insecureSkipTLSVerify: true };
      const spec = {
        group: "metrics.k8s.io",
        version: "v1beta1",
        groupPriorityMinimum: 100,
        versionPriority: 100,
        ...(broken && remote),
      };
      const metadata = { name: "v1beta1.metrics.k8s.io" };
      const service = await stage.create(
        object("apiregistration.k8s.io/v1", "APIService", metadata, { spec }),
      );
      await stage.wait(service, "to be probed", ({ status }) =>
        status.conditions?.[0].reason.match(broken ? /Endpoints/ : /Local/),
      );
      if (!broken) return;
      // A dead API is only a risk until something needs it, as the deletion of any namespace does.
      await stage.api.remove(stage.project);
      await stage.wait(
        stage.project,
        "to be held",
        (read) => condition(read, "NamespaceDeletionDiscoveryFailure") === "True",
      );
    },
  },
];
