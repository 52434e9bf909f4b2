// Holds the "matches" links of a claim against the volume binder.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { judgeChoice, related } from "./bench.mjs";
import { object } from "./objects.mjs";
import { oc } from "./oc.mjs";
import { inParallel } from "./processes.mjs";
import { times } from "./random.mjs";

const [VOLUMES, CLAIMS] = [24, 60];
const NAMESPACE = "claims";
const CLASSES = ["fast", "slow"];
const LABELS = { disk: ["ssd", "hdd"], site: ["east", "west"] };
const MODES = ["ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany"];
const SIZES = ["500Mi", "1G", "1Gi", "1024Mi", "5G", "5Gi", "10Gi"];

const common = (random, mostModes) => ({
  storageClassName: random.pick([...CLASSES, "", undefined]),
  accessModes: random.chance(0.08) ? ["ReadWriteOncePod"] : random.some(MODES, mostModes),
  volumeMode: random.pick(["Block", "Filesystem", "Filesystem", undefined, undefined, undefined]),
});

const persistentVolume = (metadata, spec) =>
  object("v1", "PersistentVolume", metadata, {
    spec: { csi: { driver: "disks.example.com", volumeHandle: metadata.name }, ...spec },
  });

function volume(random, index) {
  const name = `claim-${random.between(0, CLAIMS - 1)}`;
  const claimRef = random.maybe(0.4, () =>
    random.pick([
      { namespace: NAMESPACE, name },
      { namespace: NAMESPACE, name },
      { namespace: "elsewhere", name },
      // An earlier claim of the same name, so the volume is Released.
      { namespace: NAMESPACE, name, uid: "00000000-0000-4000-8000-000000000000" },
    ]),
  );
  const spec = { ...common(random, 3), capacity: { storage: random.pick(SIZES.slice(1)) }, claimRef };
  return persistentVolume({ name: `volume-${index}`, labels: random.labels(LABELS) }, spec);
}

function claim(random, index) {
  const spec = {
    ...common(random, random.pick([1, 2])),
    resources: { requests: { storage: random.pick(SIZES) } },
    selector: random.maybe(0.3, () => random.selector(LABELS)),
  };
  return object("v1", "PersistentVolumeClaim", { name: `claim-${index}`, namespace: NAMESPACE }, { spec });
}

const settle = (bench, resource, phase) =>
  bench.wait(resource, `to be ${phase}`, ({ status }) => status.phase === phase);

/** Puts a volume back as it was captured. */
async function restore(bench, manifest) {
  await settle(bench, manifest, "Released");
  await bench.remove(await bench.api.read(manifest));
  await settle(bench, await bench.create(manifest), "Available");
  // The binder writes a phase before it remembers it. It takes volumes in turn, so a later one proves that it has.
  const spec = { storageClassName: "marker", accessModes: ["ReadWriteOnce"], capacity: { storage: "1" } };
  const marker = await bench.create(persistentVolume({ name: "marker" }, spec));
  await bench.remove(await settle(bench, marker, "Available"));
}

/** Shows the binder one claim, and removes it again, so that the next meets the captured state. */
async function bind(bench, manifest, volumes) {
  const created = await bench.create(manifest);
  const events = `/api/v1/namespaces/${NAMESPACE}/events?fieldSelector=involvedObject.uid=${created.metadata.uid}`;
  const real = await bench.until(`the binder's word on ${manifest.metadata.name}`, async () => {
    const { spec, status } = await bench.api.read(created);
    if (status.phase === "Bound") return { answer: "yes", chosen: spec.volumeName };
    const { items } = await bench.api.send("GET", events);
    const refusal = items.find(({ reason }) => ["FailedBinding", "ProvisioningFailed"].includes(reason));
    return refusal && { answer: "no", reason: refusal.message };
  });
  await bench.remove(created);
  if (real.chosen)
    await restore(
      bench,
      volumes.find(({ metadata }) => metadata.name === real.chosen),
    );
  return real;
}

/** @type {import("./relations.mjs").Relation} */
export const claims = {
  async ask(bench, random) {
    await bench.namespace(NAMESPACE);
    const provisioner = "kubernetes.io/no-provisioner";
    await bench.createAll(
      CLASSES.map((name) => object("storage.k8s.io/v1", "StorageClass", { name }, { provisioner })),
    );
    const volumes = times(VOLUMES, (index) => volume(random, index));
    const wishes = times(CLAIMS, (index) => claim(random, index));
    for (const created of await bench.createAll(volumes)) {
      await settle(bench, created, created.spec.claimRef?.uid ? "Released" : "Available");
    }
    const folder = await bench.capture("objects", ["persistentvolumes", "storageclasses"]);

    // A stored claim is bound sooner than it can be captured. A dry run gives it as it would be stored.
    const input = path.join(bench.cluster.env.HOME, "claims.json");
    writeFileSync(input, JSON.stringify({ apiVersion: "v1", kind: "List", items: wishes }));
    const unbound = await oc(bench.cluster, [
      "create",
      "--dry-run=server",
      "--validate=false",
      "-f",
      input,
      "-o",
      "yaml",
    ]);
    writeFileSync(path.join(folder, "persistentvolumeclaims.yaml"), unbound);

    const candidates = volumes.map(({ metadata }) => metadata.name);
    return inParallel(wishes, 1, async (wish) => ({
      args: related("pvc", wish.metadata, folder),
      real: { ...(await bind(bench, wish, volumes)), candidates },
    }));
  },
  judge: (output, real) =>
    judgeChoice(
      JSON.parse(output).links.filter(({ kind }) => kind === "matches"),
      real,
    ),
};
