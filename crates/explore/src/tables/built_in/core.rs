//! Nodes, namespaces and their settings, and networking.

use itertools::Itertools;
use mustsee_cluster::kube::Node;
use mustsee_cluster::{Field, Kind, Object, kinds};

use super::Cells;
use super::values::{created, first_three, label_selector, listed, or, pairs};

pub(super) fn cells(object: Object<'_>) -> Option<Cells> {
    let text = |path: &str| object.at(path).to_string();
    let keys = |path: &str| object.at(path).entries().count();
    let created = created(object);
    Some(match object.kind() {
        kinds::NODE => node(Node(object)),
        kinds::NAMESPACE => vec![("STATUS", text("status.phase")), created],
        kinds::CONFIG_MAP => vec![("DATA", (keys("data") + keys("binaryData")).to_string()), created],
        kinds::SECRET => vec![("TYPE", text("type")), ("DATA", keys("data").to_string()), created],
        Kind { group: "", name: "ServiceAccount" } => {
            vec![("SECRETS", object.at("secrets").items().len().to_string()), created]
        }
        kinds::QUOTA => {
            let share = |(name, hard): (&str, Field<'_>)| {
                format!("{name}: {}/{hard}", or(object.at("status.used").get(name), "0"))
            };
            let all = object.at("status.hard").entries().sorted_by_key(|(name, _)| *name).map(share);
            let (limits, requests): (Vec<_>, Vec<_>) = all.partition(|share| share.starts_with("limits."));
            vec![("REQUEST", requests.join(", ")), ("LIMIT", limits.join(", ")), created]
        }
        kinds::BUDGET => vec![
            ("MIN AVAILABLE", or(object.at("spec.minAvailable"), "N/A")),
            ("MAX UNAVAILABLE", or(object.at("spec.maxUnavailable"), "N/A")),
            ("ALLOWED DISRUPTIONS", object.at("status.disruptionsAllowed").int().to_string()),
            created,
        ],
        kinds::SERVICE => service(object),
        kinds::ENDPOINTS => {
            let of_subset = |subset: Field<'_>| {
                let hosts = || subset.get("addresses").items().map(|address| address.get("ip").str());
                let joined = subset.get("ports").items().cartesian_product(hosts()).map(|(port, host)| {
                    match host.contains(':') {
                        true => format!("[{host}]:{}", port.get("port")),
                        false => format!("{host}:{}", port.get("port")),
                    }
                });
                if subset.get("ports").is_empty() {
                    hosts().map(str::to_owned).collect_vec()
                } else {
                    joined.collect()
                }
            };
            let otherwise = if object.at("subsets").is_empty() { "<none>" } else { "" };
            vec![
                (
                    "ENDPOINTS",
                    first_three(object.at("subsets").items().flat_map(of_subset).collect(), otherwise),
                ),
                created,
            ]
        }
        kinds::ENDPOINT_SLICE => {
            let ports = object.at("ports").items().map(|port| or(port.get("port").or(port.get("name")), "*"));
            let addresses =
                object.at("endpoints").items().flat_map(|endpoint| endpoint.get("addresses").items());
            vec![
                ("ADDRESSTYPE", text("addressType")),
                ("PORTS", first_three(ports.collect(), "<unset>")),
                ("ENDPOINTS", first_three(addresses.map(|address| address.to_string()).collect(), "<unset>")),
                created,
            ]
        }
        Kind { group: "networking.k8s.io", name: "NetworkPolicy" } => {
            vec![("POD-SELECTOR", label_selector(object.at("spec.podSelector"))), created]
        }
        Kind { group: "networking.k8s.io", name: "Ingress" } => {
            let hosts = object.at("spec.rules").items().filter_map(|rule| rule.get("host").text());
            vec![
                ("CLASS", or(object.at("spec.ingressClassName"), "<none>")),
                ("HOSTS", first_three(hosts.map(str::to_owned).collect(), "*")),
                ("ADDRESS", balancers(object).join(",")),
                ("PORTS", if object.at("spec.tls").is_empty() { "80" } else { "80, 443" }.into()),
                created,
            ]
        }
        _ => return None,
    })
}

fn node(node: Node<'_>) -> Cells {
    let info = |key: &str| or(node.0.at("status.nodeInfo").get(key), "<unknown>");
    let address = |kind: &str| {
        listed(
            node.0
                .at("status.addresses")
                .item_with("type", kind)
                .map(|address| address.get("address"))
                .into_iter(),
        )
    };
    vec![
        ("STATUS", node.status()),
        ("ROLES", listed(node.roles().into_iter())),
        created(node.0),
        ("VERSION", node.kubelet_version().to_string()),
        ("+INTERNAL-IP", address("InternalIP")),
        ("+EXTERNAL-IP", address("ExternalIP")),
        ("+OS-IMAGE", info("osImage")),
        ("+KERNEL-VERSION", info("kernelVersion")),
        ("+CONTAINER-RUNTIME", info("containerRuntimeVersion")),
    ]
}

fn balancers(object: Object<'_>) -> impl Iterator<Item = &str> {
    object
        .at("status.loadBalancer.ingress")
        .items()
        .map(|ingress| ingress.get("ip").or(ingress.get("hostname")).str())
        .sorted()
        .dedup()
}

fn service(object: Object<'_>) -> Cells {
    let external =
        balancers(object).chain(object.at("spec.externalIPs").items().map(Field::str)).collect_vec();
    let external = match object.at("spec.type").str() {
        "ExternalName" => object.at("spec.externalName").to_string(),
        "LoadBalancer" if external.is_empty() => "<pending>".into(),
        _ => listed(external.into_iter()),
    };
    let port = |port: Field<'_>| match port.get("nodePort").int() {
        0 => format!("{}/{}", port.get("port"), port.get("protocol")),
        on_node => format!("{}:{on_node}/{}", port.get("port"), port.get("protocol")),
    };
    vec![
        ("TYPE", object.at("spec.type").to_string()),
        ("CLUSTER-IP", or(object.at("spec.clusterIP"), "<none>")),
        ("EXTERNAL-IP", external),
        ("PORT(S)", listed(object.at("spec.ports").items().map(port))),
        created(object),
        ("+SELECTOR", pairs(object.at("spec.selector"))),
    ]
}
