//! Whether NetworkPolicies let a client reach a port of a pod.

use itertools::Itertools;
use mustsee_api::{LinkKind, LinkState};
use mustsee_cluster::kube::{matches_labels, matches_with};
use mustsee_cluster::wording::some_of;
use mustsee_cluster::{Cluster, Field, Kind, Object, kinds};

use crate::hop::Hop;
use crate::services::{container_ports, protocol, target_number};

const ADMIN_POLICY: Kind<'static> = Kind::new("policy.networking.k8s.io", "AdminNetworkPolicy");
const ROUTERS: &str = "openshift-ingress";
/// Routers on the host's network count as this namespace.
const HOST_NETWORK: &str = "openshift-host-network";
/// OpenShift keeps these on the namespace that the routers' traffic comes from.
const ROUTER_LABELS: [(&str, &str); 2] =
    [("policy-group.network.openshift.io/ingress", ""), ("network.openshift.io/policy-group", "ingress")];

#[derive(Clone, Copy)]
pub(crate) enum Client<'c> {
    /// Those behind a Route or an Ingress.
    Routers,
    Pod(Object<'c>),
}

/// From a policy to `server`. `None` if no collected policy isolates either end.
pub(crate) fn filter<'c>(client: Client<'c>, server: Object<'c>, ports: &[Field<'c>]) -> Option<Hop<'c>> {
    let ingress = direction(server, client, server, ports, ["Ingress", "ingress", "from"]);
    let egress = match client {
        Client::Pod(pod) => direction(pod, Client::Pod(server), server, ports, ["Egress", "egress", "to"]),
        Client::Routers => None,
    };
    let names = if let Client::Pod(pod) = client { without_dns(pod) } else { None };
    egress.into_iter().chain(ingress).chain(names).max_by_key(|hop| hop.state)
}

/// A pod whose egress is limited must be let through to the cluster's DNS, or it finds no Service by name.
fn without_dns(pod: Object<'_>) -> Option<Hop<'_>> {
    let policies = of_pod(pod).into_iter().filter(|policy| isolates(*policy, "Egress")).collect_vec();
    let may_be_dns = |rule: Field<'_>| {
        let is_dns_port = |port: Field<'_>| {
            port.get("port").int() == 0
                || !port.get("endPort").is_empty()
                || [53, 5353].contains(&port.get("port").int())
        };
        let is_elsewhere = |peer: Field<'_>| peer.entries().any(|(key, _)| key != "podSelector");
        (rule.get("ports").is_empty() || rule.get("ports").items().any(is_dns_port))
            && (rule.get("to").is_empty() || rule.get("to").items().any(is_elsewhere))
    };
    let is_shut =
        sees_all(pod) && !policies.iter().flat_map(|policy| policy.at("spec.egress").items()).any(may_be_dns);
    let policy = *policies.first().filter(|_| is_shut)?;
    let why = format!(
        "{} limits the egress of {}, and no NetworkPolicy lets it reach the cluster's DNS",
        policy.subject(),
        pod.workload().subject()
    );
    let hop = Hop::between(policy, LinkKind::Filters, pod)
        .broken(why)
        .citing(policy.at("spec.podSelector"), "PodSelector");
    Some(hop.fixed_by(policy.subject(), "Add an egress rule for the DNS pods, over UDP and TCP. On OpenShift they are in openshift-dns, on port 5353."))
}

fn isolates(policy: Object<'_>, direction: &str) -> bool {
    match policy.at("spec.policyTypes") {
        types if types.is_empty() => direction == "Ingress" || !policy.at("spec.egress").is_empty(),
        types => types.items().any(|own| own.str() == direction),
    }
}

/// Whether nothing that was not collected could let the pod's traffic through.
fn sees_all(pod: Object<'_>) -> bool {
    pod.cluster().whole_list(kinds::NETWORK_POLICY, pod.namespace()).is_some()
        && !pod.cluster().has(ADMIN_POLICY)
}

/// The policies that apply to a pod.
pub(crate) fn of_pod(pod: Object<'_>) -> Vec<Object<'_>> {
    match pod.at("spec.hostNetwork").is_true() || !pod.shows("metadata.labels") {
        true => Vec::new(),
        false => pod.cluster().selecting(kinds::NETWORK_POLICY, pod.namespace(), pod.at("metadata.labels")),
    }
}

/// Judges the policies of `pod` for one direction. `peer` is the other end.
fn direction<'c>(
    pod: Object<'c>,
    peer: Client<'c>,
    server: Object<'c>,
    ports: &[Field<'c>],
    [name, rules, peers]: [&str; 3],
) -> Option<Hop<'c>> {
    let policies = of_pod(pod).into_iter().filter(|policy| isolates(*policy, name)).collect_vec();
    let of_rule = |rule: Field<'c>| {
        let by_peer = rule.get(peers).items().map(|own| takes(own, peer)).min().unwrap_or(LinkState::Ok);
        let by_port = rule
            .get("ports")
            .items()
            .cartesian_product(ports)
            .map(|(own, port)| opens(own, *port, server))
            .min();
        by_peer.max(by_port.unwrap_or(LinkState::Ok))
    };
    let of_policy = |policy: Object<'c>| {
        (policy.at("spec").get(rules).items().map(of_rule).min().unwrap_or(LinkState::Broken), policy)
    };
    let (state, policy) = policies.iter().copied().map(of_policy).min_by_key(|(state, _)| *state)?;
    let hop =
        Hop::between(policy, LinkKind::Filters, server).citing(policy.at("spec.podSelector"), "PodSelector");
    let [client, server] = match (peer, name) {
        (Client::Routers, _) => ["the routers".to_owned(), server.workload().subject().to_string()],
        (Client::Pod(client), "Ingress") => [client, server].map(|end| end.workload().subject().to_string()),
        _ => [pod, server].map(|end| end.workload().subject().to_string()),
    };
    let names = some_of(policies.iter().map(|policy| policy.name()));
    let why = format!(
        "No NetworkPolicy lets {client} reach {server}, and {names} shuts out all other {} traffic",
        rules
    );
    let remedy =
        "Add a NetworkPolicy that admits this client on this port. Keep the others, which protect the pods.";
    Some(match state {
        LinkState::Ok => hop.because(format!("It lets {client} reach {server}")),
        LinkState::Unknown => {
            hop.unknown(format!("The input does not show whether it lets {client} reach {server}"))
        }
        LinkState::Broken if sees_all(pod) => hop.broken(why).fixed_by(policy.subject(), remedy),
        LinkState::Broken => {
            hop.unknown(why.replace("No Net", "No collected Net")).fixed_by(policy.subject(), remedy)
        }
    })
}

fn state_of(is_open: bool) -> LinkState {
    if is_open { LinkState::Ok } else { LinkState::Broken }
}

fn opens(rule: Field<'_>, port: Field<'_>, server: Object<'_>) -> LinkState {
    let (first, number) = (rule.get("port"), target_number(port, server));
    let named = first.text().map(|name| container_ports(server).find(|own| own.get("name").str() == name));
    match (number, named) {
        _ if protocol(rule) != protocol(port) => LinkState::Broken,
        _ if first.is_empty() => LinkState::Ok,
        (Some(number), None) => {
            state_of((first.int()..=first.int().max(rule.get("endPort").int())).contains(&number))
        }
        (Some(number), Some(Some(own))) => state_of(own.get("containerPort").int() == number),
        (Some(_), Some(None)) if !server.is_partial() => LinkState::Broken,
        _ => LinkState::Unknown,
    }
}

fn takes(peer: Field<'_>, client: Client<'_>) -> LinkState {
    let (cluster, namespaces, pods) =
        (peer.object.cluster(), peer.get("namespaceSelector"), peer.get("podSelector"));
    let takes_any_pod = pods.entries().all(|(_, part)| part.is_empty());
    match client {
        _ if !peer.get("ipBlock").is_empty() => LinkState::Unknown,
        // OpenShift makes a Route for each Ingress. Without one, nothing says where the controller runs.
        Client::Routers if !cluster.has(kinds::ROUTE) => LinkState::Unknown,
        Client::Routers => {
            let by_namespace = [ROUTERS, HOST_NETWORK]
                .map(|name| selects_namespace(cluster, namespaces, name))
                .into_iter()
                .min();
            let mut routers = cluster.within(kinds::POD, ROUTERS).peekable();
            let by_pod = match routers.peek() {
                _ if takes_any_pod => LinkState::Ok,
                None => LinkState::Unknown,
                Some(_) => state_of(routers.any(|router| matches_labels(pods, router.at("metadata.labels")))),
            };
            by_pod.max(by_namespace.unwrap_or(LinkState::Unknown))
        }
        Client::Pod(pod) if pod.at("spec.hostNetwork").is_true() || !pod.shows("metadata.labels") => {
            LinkState::Unknown
        }
        Client::Pod(pod) => {
            let by_namespace = match namespaces.value.is_null() {
                true => state_of(pod.namespace() == peer.object.namespace()),
                false => selects_namespace(cluster, namespaces, pod.namespace()),
            };
            by_namespace.max(state_of(takes_any_pod || matches_labels(pods, pod.at("metadata.labels"))))
        }
    }
}

fn selects_namespace(cluster: &Cluster, selector: Field<'_>, name: &str) -> LinkState {
    let collected =
        cluster.get(kinds::NAMESPACE, "", name).filter(|namespace| namespace.shows("metadata.labels"));
    let is_guess = std::cell::Cell::new(false);
    let label = |key: &str| {
        let usual =
            ROUTER_LABELS.iter().find(|(own, _)| *own == key && name == ROUTERS).map(|(_, value)| *value);
        let of_hosts =
            (key == "policy-group.network.openshift.io/host-network" && name == HOST_NETWORK).then_some("");
        let known = (key == "kubernetes.io/metadata.name").then_some(name).or(usual).or(of_hosts);
        // Only the routers' own namespace is likely to be given a label for this purpose.
        is_guess.set(is_guess.get() || (known.is_none() && collected.is_none() && name != HOST_NETWORK));
        known.or_else(|| Some(collected?.label(key)).filter(|label| !label.value.is_null()).map(Field::str))
    };
    let is_selected = matches_with(selector, label);
    if is_guess.get() { LinkState::Unknown } else { state_of(is_selected) }
}
