// Holds `mustsee who-can` against `oc auth can-i`.
import { object } from "./objects.mjs";
import { inParallel, run } from "./processes.mjs";
import { times } from "./random.mjs";

const QUESTIONS = 100;
const GROUP = "rbac.authorization.k8s.io";
const NAMESPACES = ["access-a", "access-b"];
const [USERS, GROUPS, ACCOUNTS] = [
  ["ann", "bob", "cyd"],
  ["dev", "ops"],
  ["builder", "robot"],
];
const IMPLIED_GROUPS = [
  "system:authenticated",
  "system:serviceaccounts",
  ...NAMESPACES.map((name) => `system:serviceaccounts:${name}`),
];
const VERBS = ["get", "list", "update", "delete"];
const NAMES = ["one", "two"];
const RESOURCES = [
  { group: "", resource: "pods", subresources: ["log", "status"] },
  { group: "", resource: "secrets", subresources: [] },
  { group: "", resource: "nodes", subresources: ["status"], isGlobal: true },
  { group: "apps", resource: "deployments", subresources: ["scale", "status"] },
  { group: "batch", resource: "jobs", subresources: ["status"] },
  { group: "storage.k8s.io", resource: "storageclasses", subresources: [], isGlobal: true },
];
const LABELS = { "example.com/part": ["a", "b", "c"] };
const [ROLES, CLUSTER_ROLES, AGGREGATES] = [
  ["role-0", "role-1", "role-2"],
  times(6, (index) => `part-${index}`),
  ["sum-0", "sum-1"],
];

const rbac = (kind, metadata, rest) => object(`${GROUP}/v1`, kind, metadata, rest);

function rule(random) {
  const targets = random.some(RESOURCES, 3);
  const spell = ({ resource, subresources }) => {
    if (subresources.length === 0 || random.chance(0.55)) return random.chance(0.15) ? "*" : resource;
    const subresource = random.pick(subresources);
    // The last looks like a wildcard, and is none.
    return random.pick([`${resource}/${subresource}`, `*/${subresource}`, `${resource}/*`]);
  };
  return {
    verbs: random.chance(0.25) ? ["*"] : random.some(VERBS, 3),
    apiGroups: random.chance(0.2)
      ? ["*"]
      : random.some(
          targets.map(({ group }) => group),
          3,
        ),
    resources: targets.map(spell),
    resourceNames: random.maybe(0.3, () => random.some([...NAMES, "*"])),
  };
}

function subject(random, isGlobal) {
  if (random.chance(0.35)) return { kind: "User", name: random.pick(USERS) };
  if (random.chance(0.5))
    return { kind: "Group", name: random.pick(random.chance(0.6) ? GROUPS : IMPLIED_GROUPS) };
  // In a RoleBinding, an account without a namespace is one of the binding's own.
  const namespace = random.maybe(isGlobal ? 1 : 0.5, () => random.pick(NAMESPACES));
  return { kind: "ServiceAccount", name: random.pick(ACCOUNTS), namespace };
}

function binding(random, name, namespace) {
  const roleRef =
    namespace && random.chance(0.5)
      ? { kind: "Role", name: random.pick([...ROLES, "absent"]) }
      : {
          kind: "ClusterRole",
          name: random.pick([...CLUSTER_ROLES, ...AGGREGATES, ...AGGREGATES, "view", "edit", "absent"]),
        };
  const subjects = random.several(2, () => subject(random, !namespace));
  return rbac(namespace ? "RoleBinding" : "ClusterRoleBinding", { name, namespace }, { roleRef, subjects });
}

/** Creates a ClusterRole that gathers others, and waits until it has their rules. */
async function aggregate(bench, random, name, parts) {
  const clusterRoleSelectors = random.some(parts).map(({ metadata }) => ({ matchLabels: metadata.labels }));
  const created = await bench.create(
    rbac("ClusterRole", { name }, { aggregationRule: { clusterRoleSelectors } }),
  );
  await bench.wait(created, "to gather rules", ({ rules }) => rules?.length > 0);
}

/** The same question for mustsee, and for oc. */
function question(random, folder) {
  const { group, resource, subresources, isGlobal } = random.pick(RESOURCES);
  const [verb, type] = [random.pick(VERBS), group ? `${resource}.${group}` : resource];
  const subresource = random.maybe(subresources.length > 0 ? 0.4 : 0, () => random.pick(subresources));
  const name = random.maybe(0.5, () => random.pick(NAMES));
  const account = `system:serviceaccount:${random.pick(NAMESPACES)}:${random.pick(ACCOUNTS)}`;
  const groups = random.chance(0.35) ? random.some(GROUPS) : [];
  const who = [
    "--as",
    random.chance(0.5) ? account : random.pick(USERS),
    ...groups.flatMap((each) => ["--as-group", each]),
  ];
  const scope = isGlobal ? [] : ["-n", random.pick([...NAMESPACES, ...NAMESPACES, "default"])];
  return {
    args: [
      "who-can",
      verb,
      subresource ? `${type}/${subresource}` : type,
      ...(name ? [name] : []),
      "--from",
      folder,
      ...scope,
      ...who,
    ],
    // Without -A, oc would ask about a node in the namespace `default`.
    theirs: [
      "auth",
      "can-i",
      verb,
      name ? `${type}/${name}` : type,
      ...(subresource ? ["--subresource", subresource] : []),
      ...(isGlobal ? ["-A"] : scope),
      ...who,
    ],
  };
}

const firstWord = (text) => text.match(/\w+/)?.[0];

/** @type {import("./relations.mjs").Relation} */
export const permissions = {
  async ask(bench, random) {
    const rules = () => ({ rules: random.several(3, () => rule(random)) });
    for (const namespace of NAMESPACES) {
      await bench.namespace(namespace);
      await bench.createAll([
        ...ACCOUNTS.map((name) => object("v1", "ServiceAccount", { name, namespace })),
        ...ROLES.map((name) => rbac("Role", { name, namespace }, rules())),
        ...times(8, (index) => binding(random, `binding-${index}`, namespace)),
      ]);
    }
    const parts = await bench.createAll(
      CLUSTER_ROLES.map((name) => rbac("ClusterRole", { name, labels: random.labels(LABELS, 1) }, rules())),
    );
    await bench.createAll(times(5, (index) => binding(random, `binding-${index}`)));
    for (const name of AGGREGATES) await aggregate(bench, random, name, parts);
    // `edit` gathers `view`, which must gather its own rules first.
    const hasPods = ({ rules }) =>
      rules?.some(({ verbs, resources }) => verbs.includes("list") && resources.includes("pods"));
    await bench.wait(rbac("ClusterRole", { name: "edit" }), "to gather rules", hasPods);

    const kinds = [
      "namespaces",
      "serviceaccounts",
      "roles",
      "rolebindings",
      "clusterroles",
      "clusterrolebindings",
    ];
    const folder = await bench.capture("objects", kinds);
    return inParallel(
      times(QUESTIONS, () => question(random, folder)),
      2,
      async ({ args, theirs }) => {
        // It ends with 1 both for a no and for a failure.
        const { stdout, stderr } = await run("oc", theirs, bench.cluster.env);
        const [answer, command] = [firstWord(stdout), `oc ${theirs.join(" ")}`];
        if (stderr.trim() || !["yes", "no"].includes(answer)) throw new Error(`${command}: ${stderr.trim()}`);
        return { args, real: { answer, command } };
      },
    );
  },
  judge: (output, { answer }) =>
    firstWord(output) === answer ? [] : [`oc says ${answer}, and mustsee: ${output.split("\n")[0]}`],
};
