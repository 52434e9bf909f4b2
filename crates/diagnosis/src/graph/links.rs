//! What each fault depends on: by ownership, by placement, by being named, and by what operators need.

use itertools::Itertools;
use mustsee_cluster::kube::{Node, Operator, Pod, selects};
use mustsee_cluster::{Object, kinds, pattern};
use rustc_hash::FxHashMap;

use super::{Fault, Graph, NOT_UPDATED};
use crate::text::names_in;

/// Operators whose checks pass through another operator's service.
const SERVED_BY: [(&str, &[&str]); 4] = [
    ("authentication", &["ingress", "openshift-apiserver"]),
    ("console", &["authentication", "ingress", "openshift-apiserver"]),
    ("monitoring", &["ingress"]),
    ("insights", &["monitoring"]),
];
/// These run on the host's network, and so need neither the pod network nor cluster DNS.
const FOUNDATIONS: [&str; 5] =
    ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "network"];

struct Linker<'g, 'c> {
    graph: &'g Graph<'c>,
    by_name: FxHashMap<String, Vec<Object<'c>>>,
    by_namespace: FxHashMap<&'c str, Vec<Object<'c>>>,
    pods_by_workload: FxHashMap<&'c mustsee_api::Subject, Vec<Object<'c>>>,
    nodes: Vec<&'g Fault<'c>>,
}

pub(super) fn link<'c>(graph: &Graph<'c>) -> Vec<Vec<usize>> {
    let nodes = graph.faults_of(kinds::NODE).collect();
    let mut linker = Linker {
        graph,
        by_name: FxHashMap::default(),
        by_namespace: FxHashMap::default(),
        pods_by_workload: FxHashMap::default(),
        nodes,
    };
    for object in graph.faults.iter().map(|fault| fault.object) {
        let (name, namespace) = (object.name(), object.namespace());
        // Short names such as `console` or `api` are also plain words, so they count only with their namespace.
        let names = match object.kind() {
            kinds::NODE | kinds::POD | kinds::CLAIM => vec![name.to_owned()],
            kinds::API_SERVICE => vec![name.to_owned(), object.at("spec.group").to_string()],
            _ => vec![
                format!("{namespace}/{name}"),
                format!("{name}.{namespace}"),
                format!("{name}.{namespace}.svc"),
            ],
        };
        names.into_iter().for_each(|name| linker.by_name.entry(name).or_default().push(object));
        if object.kind() == kinds::POD {
            linker.pods_by_workload.entry(object.workload().subject()).or_default().push(object);
        }
        if object.kind() != kinds::ENDPOINTS {
            linker.by_namespace.entry(namespace).or_default().push(object);
        }
    }
    let links = |(place, fault): (usize, &Fault<'c>)| {
        let targets = [linker.parts(fault), linker.named(fault), linker.needed(fault)].concat();
        targets
            .into_iter()
            .filter_map(|target| graph.place(target.subject()))
            .filter(|&target| target != place)
            .unique()
            .collect()
    };
    graph.faults.iter().enumerate().map(links).collect()
}

pub(crate) fn is_platform(namespace: &str) -> bool {
    namespace.starts_with("openshift-") || namespace.starts_with("kube-")
}

/// Whether the pod gives other pods their network.
pub(crate) fn is_network_plugin(pod: Object<'_>) -> bool {
    pattern!(r"^(?:openshift-(?:sdn|ovn-kubernetes|multus|kuryr)|kube-flannel|calico-system)$")
        .is_match(pod.namespace())
        || pattern!(r"^(?:calico-node|cilium|kube-flannel|weave-net|aws-node|antrea-agent|canal|kindnet)-")
            .is_match(pod.name())
}

impl<'c> Linker<'_, 'c> {
    /// What the object is made of, or runs on.
    fn parts(&self, fault: &Fault<'c>) -> Vec<Object<'c>> {
        let (graph, object) = (self.graph, fault.object);
        let cluster = graph.cluster;
        let all = |kind| graph.faults_of(kind).map(|fault| fault.object);
        match object.kind() {
            kinds::CLUSTER_VERSION if fault.state == "Update refused" => Vec::new(),
            kinds::CLUSTER_VERSION => {
                let is_blamed =
                    |operator: &Object<'_>| names_in(fault.clues[0].text()).contains(operator.name());
                graph
                    .situation
                    .frontier
                    .iter()
                    .map(|operator| operator.0)
                    .chain(all(kinds::CLUSTER_OPERATOR).filter(is_blamed))
                    .collect()
            }
            kinds::CLUSTER_OPERATOR => {
                let name = object.name().trim_start_matches("openshift-");
                let usual = [
                    format!("openshift-{name}"),
                    format!("openshift-{name}-operator"),
                    format!("openshift-cluster-{name}-operator"),
                ];
                let namespaces = Operator(object)
                    .namespaces()
                    .chain(usual.iter().map(String::as_str))
                    .unique()
                    .collect_vec();
                let own = namespaces
                    .into_iter()
                    .flat_map(|namespace| self.within(namespace))
                    .filter(|part| part.kind() != kinds::CLAIM);
                // A pod is reached through its workload, where that is failing too.
                let mut parts = own
                    .filter(|part| part.workload() == *part || graph.fault(part.workload()).is_none())
                    .collect_vec();
                match name {
                    "machine-config" => parts.extend(all(kinds::POOL)),
                    "etcd" | "control-plane-machine-set" => {
                        parts.extend(self.down_nodes().filter(|node| Node(*node).is_control_plane()))
                    }
                    _ => {}
                }
                // An operator whose manifests cannot be applied never hears of the new version.
                let is_unapplied = |version: &&Fault<'_>| {
                    fault.state == NOT_UPDATED && version.says(pattern!("Could not update|replica failure"))
                };
                parts.extend(
                    graph
                        .faults_of(kinds::CLUSTER_VERSION)
                        .filter(is_unapplied)
                        .map(|version| version.object),
                );
                parts
            }
            kinds::POOL => self
                .nodes
                .iter()
                .map(|node| node.object)
                .filter(|node| Node(*node).pool().is_some_and(|pool| pool.0 == object))
                .collect(),
            kinds::API_SERVICE => cluster
                .get(
                    kinds::ENDPOINTS,
                    object.at("spec.service.namespace").str(),
                    object.at("spec.service.name").str(),
                )
                .into_iter()
                .collect(),
            kinds::ENDPOINTS => {
                let selector = cluster
                    .get(kinds::SERVICE, object.namespace(), object.name())
                    .map(|service| service.at("spec.selector"));
                self.within(object.namespace())
                    .filter(|pod| {
                        pod.kind() == kinds::POD && selector.is_none_or(|selector| selects(selector, *pod))
                    })
                    .collect()
            }
            kinds::POD => self.under_pod(fault),
            kinds::NODE if fault.says(pattern!("NetworkPluginNotReady|[Nn]o CNI configuration")) => {
                all(kinds::POD)
                    .filter(|pod| Pod(*pod).node_name() == object.name() && is_network_plugin(*pod))
                    .collect()
            }
            kinds::DEPLOYMENT | kinds::DAEMON_SET | kinds::STATEFUL_SET => {
                match self.pods_by_workload.get(object.subject()) {
                    Some(pods) => pods.clone(),
                    // The pods of a dead node keep their last status for a while.
                    None if object.kind() == kinds::DAEMON_SET => self.down_nodes().collect(),
                    None => self
                        .within(object.namespace())
                        .filter(|pod| pod.kind() == kinds::POD && selects(object.at("spec.selector"), *pod))
                        .collect(),
                }
            }
            _ => Vec::new(),
        }
    }

    fn under_pod(&self, fault: &Fault<'c>) -> Vec<Object<'c>> {
        let (cluster, object) = (self.graph.cluster, fault.object);
        let claims = object
            .at("spec.volumes")
            .items()
            .filter_map(|volume| volume.at("persistentVolumeClaim.claimName").text());
        let mut under =
            claims.filter_map(|claim| cluster.get(kinds::CLAIM, object.namespace(), claim)).collect_vec();
        match cluster.node(Pod(object).node_name()) {
            Some(node) => {
                let is_to_blame = node
                    .not_ready()
                    .is_some_and(|down| down.status() == "Unknown" || !is_network_plugin(object));
                under.extend(is_to_blame.then_some(node.0));
            }
            None => {
                let says = |words: &str| fault.clues.iter().any(|clue| clue.text().contains(words));
                let is_in_the_way = |node: &&&Fault<'_>| match node.state.as_str() {
                    "Not ready" => says("unreachable") || says("not-ready") || says("unschedulable"),
                    "DiskPressure" | "MemoryPressure" => says("-pressure"),
                    _ => Node(node.object).is_cordoned() && says("unschedulable"),
                };
                under.extend(self.nodes.iter().filter(is_in_the_way).take(20).map(|node| node.object));
            }
        }
        // A guard pod only mirrors the readiness of the static pod beside it.
        under.extend(
            object.name().split_once("-guard-").and_then(|(name, node)| {
                cluster.get(kinds::POD, object.namespace(), &format!("{name}-{node}"))
            }),
        );
        under
    }

    /// Failing objects that its messages name.
    fn named(&self, fault: &Fault<'c>) -> Vec<Object<'c>> {
        let words = fault.clues.iter().flat_map(|clue| names_in(clue.text())).unique();
        // `routes.route.openshift.io` names the group `route.openshift.io`.
        let words = words.flat_map(|word| {
            [word]
                .into_iter()
                .chain(word.split_once('.').map(|(_, group)| group).filter(|group| group.ends_with(".io")))
        });
        let is_about_it = |target: &Object<'_>| match target.kind() {
            // A pod's messages name its own node in passing.
            kinds::NODE => {
                fault.object.kind() != kinds::POD
                    && (Node(*target).not_ready().is_some() || Node(*target).is_degraded())
            }
            kinds::API_SERVICE => fault.says(pattern!(
                "unable to handle the request|not ready|503|discovery|complete list of server APIs"
            )),
            _ => fault.object.kind() != kinds::NODE,
        };
        words.filter_map(|word| self.by_name.get(word)).flatten().copied().filter(is_about_it).collect()
    }

    /// The failing operators whose service it needs, when its own errors are those of a client.
    fn needed(&self, fault: &Fault<'c>) -> Vec<Object<'c>> {
        let (graph, object) = (self.graph, fault.object);
        let name = match object.kind() {
            kinds::CLUSTER_OPERATOR => object.name(),
            kinds::POD if is_platform(object.namespace()) && !is_network_plugin(object) => {
                object.namespace().trim_start_matches("openshift-")
            }
            _ => return Vec::new(),
        };
        let operator = |name: &str| {
            graph
                .cluster
                .operator(name)
                .filter(|operator| graph.fault(operator.0).is_some_and(|fault| fault.is_lasting))
        };
        let mut needed = Vec::new();
        if fault.says(pattern!(r"(?i)route|oauth|well-?known|ingress")) {
            let servers =
                SERVED_BY.iter().filter(|(client, _)| *client == name).flat_map(|(_, servers)| *servers);
            needed.extend(
                servers.filter_map(|server| operator(server)).filter(|server| server.unavailable().is_some()),
            );
        }
        if fault.says(pattern!(r"unable to handle the request \(\w+ \w+\.\w+\.openshift\.io")) {
            needed.extend(operator("openshift-apiserver"));
        }
        if !FOUNDATIONS.contains(&name)
            && fault.says(pattern!(r":53: (?:read|dial|write) udp|:53: server misbehaving"))
        {
            needed.extend(operator("dns"));
        }
        if fault.says(pattern!("etcdserver: ")) {
            needed.extend(operator("etcd"));
        }
        if !FOUNDATIONS.contains(&name)
            && fault.says(pattern!(
                "i/o timeout|no route to host|deadline exceeded|Client.Timeout|network is not ready"
            ))
        {
            needed.extend(
                ["network", "dns", "kube-apiserver"]
                    .into_iter()
                    .filter_map(operator)
                    .filter(|server| server.unavailable().is_some()),
            );
        }
        needed.into_iter().map(|operator| operator.0).collect()
    }

    fn within(&self, namespace: &str) -> impl Iterator<Item = Object<'c>> + use<'_, 'c> {
        self.by_namespace.get(namespace).into_iter().flatten().copied()
    }

    fn down_nodes(&self) -> impl Iterator<Item = Object<'c>> {
        self.nodes.iter().map(|node| node.object).filter(|node| Node(*node).not_ready().is_some())
    }
}
