//! From a Service to the ports of its pods.

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_api::LinkKind;
use mustsee_cluster::kube::{Pod, matches_labels, required_labels, selector_text};
use mustsee_cluster::{Field, Kind, Object, kinds};

use crate::hop::Hop;

const DEPLOYMENT_CONFIG: Kind<'static> = Kind::new("apps.openshift.io", "DeploymentConfig");
const SCALED_OBJECT: Kind<'static> = Kind::new("keda.sh", "ScaledObject");
const CORRECT_PORT: &str =
    "Set the Service's target port and protocol to those on which the container listens.";

pub fn selected_pods(service: Object<'_>) -> Vec<Object<'_>> {
    let selector = service.at("spec.selector");
    let mut pods = if selector.is_empty() || service.at("spec.type").str() == "ExternalName" {
        Vec::new()
    } else {
        service.cluster().pods_matching(service.namespace(), selector)
    };
    pods.retain(|pod| !Pod(*pod).is_finished());
    pods
}

/// One hop to each pod, or a single one that leads nowhere. `port` is the Service's port that a client uses, if known.
pub(crate) fn backends<'c>(service: Object<'c>, port: Option<Field<'c>>) -> Vec<Hop<'c>> {
    let pods = selected_pods(service);
    if pods.is_empty() {
        vec![without_pods(service)]
    } else {
        pods.into_iter().map(|pod| to_pod(service, port, pod)).collect()
    }
}

pub(crate) fn container_ports<'c>(pod: Object<'c>) -> impl Iterator<Item = Field<'c>> + Clone {
    let containers = pod.at("spec.containers").items().chain(pod.at("spec.initContainers").items());
    containers.flat_map(|container| container.get("ports").items())
}

/// Whether a command, an argument or a variable holds the number. Declaring a port is optional, and these often set it.
pub(crate) fn mentions_port(pod: Object<'_>, port: i64) -> bool {
    let texts = pod.at("spec.containers").items().flat_map(|container| {
        let variables = container.get("env").items().map(|variable| variable.get("value"));
        container.get("command").items().chain(container.get("args").items()).chain(variables)
    });
    // `other:8080` is the address of something else.
    let numbers = texts.flat_map(|text| {
        regex!("(?:^|[ =\"']|(?:^|[ =\"'/0-9\\]]|localhost):)([0-9]{2,5})\\b").captures_iter(text.str())
    });
    numbers.into_iter().any(|number| number[1].parse() == Ok(port))
}

pub(crate) fn protocol<'c>(port: Field<'c>) -> &'c str {
    port.get("protocol").text().unwrap_or("TCP")
}

/// The number that a Service's port leads to in a pod.
pub(crate) fn target_number(port: Field<'_>, pod: Object<'_>) -> Option<i64> {
    match port.get("targetPort") {
        target if target.is_empty() => (!port.object.is_partial()).then(|| port.get("port").int()),
        target if target.int() > 0 => Some(target.int()),
        name => container_ports(pod)
            .find(|own| own.get("name").str() == name.str())
            .map(|own| own.get("containerPort").int()),
    }
}

fn to_pod<'c>(service: Object<'c>, used: Option<Field<'c>>, pod: Object<'c>) -> Hop<'c> {
    let hop = || Hop::between(service, LinkKind::Selects, pod);
    let ports = used.map_or_else(|| service.at("spec.ports").items().collect_vec(), |port| vec![port]);
    // With one port that works, the Service may serve all that its clients need.
    let flaws: Option<Vec<_>> = ports.into_iter().map(|port| wrong_port(hop(), port, pod)).collect();
    match flaws.and_then(|flaws| flaws.into_iter().max_by_key(|flaw| flaw.state)) {
        Some(flaw) => flaw.fixed_by(service.subject(), CORRECT_PORT),
        None if Pod(pod).is_ready() || service.at("spec.publishNotReadyAddresses").is_true() => {
            hop().citing(service.at("spec.selector"), "Selector")
        }
        None if pod.condition("Ready").is_none() && pod.is_partial() => {
            hop().unknown("The input does not show whether the pod is ready")
        }
        None => hop()
            .broken(format!("{} is not ready, so it gets no traffic", pod.subject()))
            .citing(pod.at("status.phase"), "Ready"),
    }
}

fn wrong_port<'c>(hop: Hop<'c>, port: Field<'c>, pod: Object<'c>) -> Option<Hop<'c>> {
    let (service, target, declared) =
        (port.object, port.get("targetPort").or(port.get("port")), container_ports(pod));
    let (start, workload) =
        (format!("{} sends port {}", service.subject(), port.get("port")), pod.workload().subject());
    let list = declared.clone().map(|own| own.get("containerPort")).join(", ");
    let hop = declared
        .clone()
        .take(1)
        .fold(hop.citing(target, "TargetPort"), |hop, own| hop.citing(own.get("containerPort"), "Port"));
    let Some(number) = target_number(port, pod) else {
        // An older `oc describe` leaves out the names of ports, but a ready pod with that port would be an endpoint.
        let shows_names = !pod.is_partial() || declared.clone().any(|own| !own.get("name").is_empty());
        let is_endpoint = service
            .cluster()
            .backends(service.namespace(), service.name())
            .map(|own| own.ready_address().is_some());
        return match () {
            _ if target.text().is_none() => None,
            _ if shows_names || (is_endpoint == Some(false) && Pod(pod).is_ready()) => Some(hop.broken(
                format!("{start} to the target port {target}, and {workload} has no port of that name"),
            )),
            _ => is_endpoint.is_none().then(|| {
                hop.unknown(format!("{start} to the target port {target}, which {workload} may lack"))
            }),
        };
    };
    let same_number = declared.clone().filter(|own| own.get("containerPort").int() == number).collect_vec();
    if let Some(other) =
        same_number.first().filter(|_| same_number.iter().all(|own| protocol(*own) != protocol(port)))
    {
        let is_served_too = service
            .at("spec.ports")
            .items()
            .any(|twin| protocol(twin) == protocol(*other) && target_number(twin, pod) == Some(number));
        let why = format!(
            "{start} with the protocol {}, and {workload} declares {number} as {}",
            protocol(port),
            protocol(*other)
        );
        // A container's port is TCP unless it says otherwise, so only a TCP probe proves that it was meant.
        return (!is_served_too).then(|| {
            if is_probed(pod, number) || protocol(port) == "TCP" { hop.broken(why) } else { hop.unknown(why) }
        });
    }
    if !same_number.is_empty() || list.is_empty() || mentions_port(pod, number) || is_probed(pod, number) {
        return None;
    }
    // A container may listen on a port that it does not declare. A probe shows that what it declares is right.
    let is_proved = declared.clone().all(|own| is_probed(pod, own.get("containerPort").int()))
        && service.at("spec.ports").items().len() == 1;
    let why = format!("{start} to the target port {number}, and {workload} declares only {list}");
    Some(if is_proved { hop.broken(why) } else { hop.unknown(why) })
}

fn is_probed(pod: Object<'_>, number: i64) -> bool {
    let probes = pod
        .at("spec.containers")
        .items()
        .flat_map(|own| ["readinessProbe", "livenessProbe", "startupProbe"].map(|key| own.get(key)));
    let mut ports =
        probes.flat_map(|probe| ["httpGet.port", "tcpSocket.port", "grpc.port"].map(|path| probe.at(path)));
    let is_named = |name: &str| {
        container_ports(pod)
            .any(|own| own.get("name").str() == name && own.get("containerPort").int() == number)
    };
    ports.any(|port| port.int() == number || port.text().is_some_and(is_named))
}

fn without_pods(service: Object<'_>) -> Hop<'_> {
    let (cluster, namespace, subject) = (service.cluster(), service.namespace(), service.subject());
    let selector = service.at("spec.selector");
    let hop = Hop::new(subject, LinkKind::Selects, None)
        .citing(selector.entries().next().map_or(selector, |(_, first)| first), "Selector");
    let endpoints = cluster.backends(namespace, service.name());
    let has_address = endpoints.as_ref().map(|endpoints| endpoints.ready_address().is_some());
    match has_address {
        _ if service.at("spec.type").str() == "ExternalName" => {
            return hop.because("It names a host outside the cluster");
        }
        Some(true) if selector.is_empty() && service.shows("spec.selector") => {
            return hop.because("Its endpoints are set by something else");
        }
        Some(true) => return hop.unknown("It has ready endpoints, and their pods are not in the input"),
        _ if !service.annotation("idling.alpha.openshift.io/idled-at").is_empty() => {
            return hop.because("It is idled, and a request wakes it");
        }
        _ if selector.is_empty() => return hop.unknown("The input shows no selector and no ready endpoint"),
        _ => {}
    }
    let kinds = [kinds::DEPLOYMENT, kinds::STATEFUL_SET, kinds::DAEMON_SET, DEPLOYMENT_CONFIG];
    let workloads = kinds.into_iter().flat_map(|kind| cluster.within(kind, namespace));
    let own = workloads
        .filter(|workload| matches_labels(selector, workload.at("spec.template.metadata.labels")))
        .collect_vec();
    let pods = cluster.within(kinds::POD, namespace);
    let sees_all_pods = pods.clone().all(|pod| pod.shows("metadata.labels"))
        && (cluster.whole_list(kinds::POD, namespace).is_some()
            || (has_address == Some(false) && pods.len() > 0));
    let is_scaled_on_demand = |workload: &Object<'_>| {
        cluster
            .within(SCALED_OBJECT, namespace)
            .any(|scaler| scaler.at("spec.scaleTargetRef.name").str() == workload.name())
    };
    match own.first() {
        Some(first) if is_scaled_on_demand(first) => {
            hop.unknown(format!("KEDA scales {}, which has no pod just now", first.subject()))
        }
        Some(first) if own.iter().all(|workload| workload.at("spec.replicas").to_string() == "0") => hop
            .broken(format!("{} is scaled to zero, so {subject} has no pod", first.subject()))
            .citing(first.at("spec.replicas"), "Replicas")
            .fixed_by(first.subject(), "Scale it up, or take away what leads to it."),
        Some(first) if sees_all_pods => {
            hop.broken(format!("{subject} has no pod, because {} has none", first.subject()))
        }
        None if sees_all_pods => {
            let why = format!("{subject} selects no pod: its selector is {}", selector_text(selector));
            let hop = match nearest_label(service) {
                Some((key, label)) => hop
                    .broken(format!("{why}, and {} has {key}={label}", label.object.subject()))
                    .citing(label, key),
                None => hop.broken(why),
            };
            hop.fixed_by(
                subject,
                "Make the Service's selector match the labels of its pods, or create those pods.",
            )
        }
        _ if has_address == Some(false) => {
            hop.broken(format!("{subject} has no ready endpoint, and the input does not show its pods"))
        }
        _ => hop.unknown("Its pods were not collected"),
    }
}

/// The label that the selector most likely meant: one with the same value, or the same key and a like value.
fn nearest_label<'c>(service: Object<'c>) -> Option<(&'c str, Field<'c>)> {
    let shared = |a: &str, b: &str| a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let likeness = |pod: Object<'c>, (key, value): (&'c str, &'c str)| {
        let labels = pod
            .at("metadata.labels")
            .entries()
            .filter(move |(own, label)| (*own == key) != (label.str() == value));
        labels.map(move |(own, label)| {
            (shared(label.str(), value).max(shared(label.str(), service.name())), own, label)
        })
    };
    let (pods, wanted) = (
        service.cluster().within(kinds::POD, service.namespace()),
        required_labels(service.at("spec.selector")).collect_vec(),
    );
    let candidates = pods.cartesian_product(wanted).flat_map(|(pod, wanted)| likeness(pod, wanted));
    candidates
        .filter(|(letters, ..)| *letters > 2)
        .max_by_key(|(letters, ..)| *letters)
        .map(|(_, key, label)| (key, label))
}
