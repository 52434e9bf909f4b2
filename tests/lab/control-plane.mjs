// Starts etcd, the API server and, if wanted, the controller manager and the scheduler.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { Api } from "./api.mjs";
import { start, until } from "./processes.mjs";

/**
 * @typedef {object} Cluster
 * @property {Api} api
 * @property {Record<string, string>} env What oc needs to reach it.
 * @property {number} kubeletPort Hangs up on everyone, so that a request for logs never reaches a real kubelet.
 */

/** Without controllers the server only stores objects, so nothing may refuse, change or forward them. */
const ADMISSION = [
  "DefaultStorageClass",
  "DefaultTolerationSeconds",
  "LimitRanger",
  "MutatingAdmissionWebhook",
  "NamespaceLifecycle",
  "PodSecurity",
  "Priority",
  "ResourceQuota",
  "ServiceAccount",
  "TaintNodesByCondition",
  "ValidatingAdmissionPolicy",
  "ValidatingAdmissionWebhook",
];

async function listen() {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** All are held until all are known, so that no port is given twice. */
async function freePorts(count) {
  const servers = await Promise.all(Array.from({ length: count }, listen));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function kubeconfig(port, token, ca) {
  return JSON.stringify({
    apiVersion: "v1",
    kind: "Config",
    clusters: [
      { name: "lab", cluster: { server: `https://127.0.0.1:${port}`, "certificate-authority": ca } },
    ],
    users: [{ name: "admin", user: { token } }],
    contexts: [{ name: "lab", context: { cluster: "lab", user: "admin" } }],
    "current-context": "lab",
  });
}

/**
 * Starts a control plane and waits until it works. `killAll` stops it.
 * @param {string} folder Takes its data and logs.
 * @param {{controllers: boolean, without?: string[]}} options `without` names controllers to leave off.
 * @returns {Promise<Cluster>}
 */
export async function startControlPlane(folder, { controllers, without = [] }) {
  mkdirSync(folder, { recursive: true });
  const file = (name) => path.join(folder, name);
  // Rejects when any program ends, so that a failed start is told at once, and with its log.
  const endings = [];
  const daemon = (program, flags) => {
    const log = openSync(file(`${program}.log`), "w");
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = start(program, args, { stdio: ["ignore", log, log] });
    closeSync(log);
    const ending = once(child, "exit").then(() => {
      throw new Error(`${program} ended: ${readFileSync(file(`${program}.log`), "utf8").slice(-1000)}`);
    });
    ending.catch(() => {});
    endings.push(ending);
  };
  const ready = (what, probe) => Promise.race([until(what, probe), ...endings]);

  const kubeletPort = (await listen()).address().port;
  const [clientPort, peerPort, port] = await freePorts(3);
  const [client, peer] = [clientPort, peerPort].map((number) => `http://127.0.0.1:${number}`);
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(file("accounts.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
  writeFileSync(file("tokens.csv"), `${token},admin,admin,system:masters\n`);
  writeFileSync(file("kubeconfig"), kubeconfig(port, token, file("apiserver.crt")));
  const policy = { apiVersion: "audit.k8s.io/v1", kind: "Policy", rules: [{ level: "Metadata" }] };
  writeFileSync(file("audit-policy.json"), JSON.stringify(policy));

  daemon("etcd", {
    "data-dir": file("etcd"),
    "listen-client-urls": client,
    "advertise-client-urls": client,
    "listen-peer-urls": peer,
    "initial-advertise-peer-urls": peer,
    "initial-cluster": `default=${peer}`,
    "unsafe-no-fsync": true,
  });
  daemon("kube-apiserver", {
    "etcd-servers": client,
    "cert-dir": folder,
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "secure-port": port,
    "endpoint-reconciler-type": "none",
    "token-auth-file": file("tokens.csv"),
    "authorization-mode": "RBAC",
    "service-account-issuer": "https://127.0.0.1",
    "service-account-key-file": file("accounts.key"),
    "service-account-signing-key-file": file("accounts.key"),
    "service-cluster-ip-range": "172.30.0.0/16",
    // A Service is then reached through its endpoints. With none, the call fails and nothing is dialled.
    "enable-aggregator-routing": true,
    "kubelet-preferred-address-types": "InternalIP",
    "allow-privileged": true,
    ...(controllers
      ? { "audit-log-path": file("audit.log"), "audit-policy-file": file("audit-policy.json") }
      : {}),
    ...(controllers ? {} : { "disable-admission-plugins": ADMISSION.join(",") }),
  });
  const api = await ready("the API server", async () => {
    const candidate = new Api(port, token, readFileSync(file("apiserver.crt"), "utf8"));
    await candidate.send("GET", "/readyz");
    return candidate;
  });

  if (controllers) {
    const common = {
      kubeconfig: file("kubeconfig"),
      "leader-elect": false,
      "secure-port": 0,
      "kube-api-qps": 500,
      "kube-api-burst": 500,
    };
    // On OpenShift the machine approver decides on a new node's CSR, and this controller would not.
    const off = ["certificatesigningrequest-approving-controller", ...without];
    daemon("kube-scheduler", common);
    daemon("kube-controller-manager", {
      ...common,
      "service-account-private-key-file": file("accounts.key"),
      "root-ca-file": file("apiserver.crt"),
      // The default lies under /usr, and would be created.
      "flex-volume-plugin-dir": file("volume-plugins"),
      controllers: ["*", ...off].join(",-"),
      // Short enough to wait for, and far longer than a busy machine delays a heartbeat.
      "node-monitor-grace-period": "10s",
      "node-monitor-period": "200ms",
    });
    await ready("the controllers", () =>
      api.send("GET", "/api/v1/namespaces/default/serviceaccounts/default"),
    );
  }
  return { api, kubeletPort, env: { HOME: folder, KUBECONFIG: file("kubeconfig") } };
}
