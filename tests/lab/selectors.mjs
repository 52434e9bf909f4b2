// Holds the "selects" links of a Service against the EndpointSlice controller.
import { related } from "./bench.mjs";
import { IMAGE, object } from "./objects.mjs";
import { times } from "./random.mjs";

const [PODS, SERVICES] = [40, 40];
const NAMESPACES = ["select-a", "select-b"];
const NODE = "select-node";
const LABELS = {
  app: ["web", "web-2", "Web", "db"],
  "example.com/tier": ["front", "back", ""],
  version: ["1", "1.0", "true"],
};

function pod(random, index) {
  const metadata = {
    name: `pod-${index}`,
    namespace: random.pick(NAMESPACES),
    labels: random.labels(LABELS),
  };
  return object("v1", "Pod", metadata, {
    spec: { nodeName: NODE, containers: [{ name: "main", image: IMAGE }] },
  });
}

function service(random, index) {
  const spec = {
    selector: random.maybe(0.9, () => random.someLabels(LABELS, 3)),
    // A pod is selected even if it has no port of that name.
    ports: [{ port: 80, targetPort: random.pick([8080, "http"]) }],
    ...random.pick([
      {},
      {},
      {},
      {},
      { type: "NodePort" },
      { clusterIP: "None" },
      { type: "ExternalName", externalName: "shop.example.com" },
    ]),
  };
  return object("v1", "Service", { name: `service-${index}`, namespace: random.pick(NAMESPACES) }, { spec });
}

/** The pods in a Service's slices, ready or not. */
async function selected(bench, { metadata, spec }) {
  const address = `/apis/discovery.k8s.io/v1/namespaces/${metadata.namespace}/endpointslices?labelSelector=kubernetes.io/service-name=${metadata.name}`;
  // Every other Service gets a slice, if only an empty one.
  const isIgnored = !spec.selector || spec.type === "ExternalName";
  const slices = await bench.until(`a slice of ${metadata.name}`, async () => {
    const { items } = await bench.api.send("GET", address);
    return (isIgnored || items.length > 0) && items;
  });
  return slices
    .flatMap(({ endpoints }) => endpoints ?? [])
    .map(({ targetRef }) => `${targetRef.namespace}/${targetRef.name}`)
    .sort();
}

/** @type {import("./relations.mjs").Relation} */
export const selectors = {
  async ask(bench, random) {
    for (const name of NAMESPACES) await bench.namespace(name);
    await bench.node(NODE);
    for (const created of await bench.createAll(times(PODS, (index) => pod(random, index)))) {
      await bench.start(created, { isReady: random.chance(0.8) });
    }
    const services = await bench.createAll(times(SERVICES, (index) => service(random, index)));
    // Without the slices, which would give the answer away.
    const folder = await bench.capture("objects", ["namespaces", "nodes", "pods", "services"]);
    const questions = [];
    for (const each of services) {
      const pods = await selected(bench, each);
      questions.push({
        args: related("service", each.metadata, folder),
        real: { answer: pods.length > 0 ? "yes" : "no", pods },
      });
    }
    return questions;
  },
  judge(output, { pods }) {
    const links = JSON.parse(output).links.filter(
      ({ from, to, kind }) => kind === "selects" && from.kind === "Service" && to,
    );
    const said = links.map(({ to }) => `${to.namespace}/${to.name}`).sort();
    return said.join() === pods.join() ? [] : [`the slices hold [${pods}], but it selects [${said}]`];
  },
};
