//! Services, their Endpoints, Routes, Ingresses and NetworkPolicies.

use lazy_regex::regex;
use serde_json::{Value, json};

use super::outline::Outline;
use super::values::{label_selector, labels, number_or_name};

/// From `8080/TCP`.
fn port_and_protocol(text: &str) -> (Value, &str) {
    let (port, protocol) = text.split_once('/').unwrap_or((text, "TCP"));
    (number_or_name(port), protocol)
}

pub(super) fn service(service: &Outline<'_>) -> Value {
    let mut ports = Vec::new();
    for line in &service.children {
        match (&line.words()[..], ports.last_mut()) {
            (["Port:", name, port], _) => {
                let (name, (port, protocol)) = (name.trim_start_matches("<unset>"), port_and_protocol(port));
                ports.push(json!({"name": name, "port": port, "protocol": protocol}))
            }
            (["TargetPort:", target], Some(port)) => port["targetPort"] = port_and_protocol(target).0,
            _ => {}
        }
    }
    let selector = service.value_of("Selector").map(|selector| labels(selector.split(',')));
    json!({"spec": {"selector": selector, "type": service.value_of("Type"), "clusterIP": service.value_of("IP"), "ports": ports}})
}

pub(super) fn endpoints(endpoints: &Outline<'_>) -> Value {
    let Some(subsets) = endpoints.get("Subsets") else { return json!({}) };
    let addresses = |key| {
        let lists = subsets.children.iter().filter(|line| line.key() == key).flat_map(Outline::list);
        lists.flat_map(|list| list.split(',')).map(|ip| json!({"ip": ip})).collect::<Value>()
    };
    json!({"subsets": [{"addresses": addresses("Addresses"), "notReadyAddresses": addresses("NotReadyAddresses")}]})
}

pub(super) fn route(route: &Outline<'_>) -> Value {
    let mut backends = Vec::new();
    for line in &route.children {
        match (&line.words()[..], backends.last_mut()) {
            (["Service:", name], _) => backends.push(json!({"kind": "Service", "name": name})),
            (["Weight:", weight, ..], Some(backend)) => backend["weight"] = number_or_name(weight),
            _ => {}
        }
    }
    let port = route.value_of("Endpoint Port").filter(|port| !port.starts_with('<'));
    json!({"spec": {
        "host": route.value_of("Requested Host").and_then(|host| host.split(' ').next()),
        "to": backends.first(), "alternateBackends": backends.get(1..),
        "port": port.map(|port| json!({"targetPort": number_or_name(port)})),
    }})
}

pub(super) fn ingress(ingress: &Outline<'_>) -> Value {
    let backend = |line: &str| {
        let found = regex!(r"(?:^|[ \t])([a-z][a-z0-9-]*):([a-z0-9-]+) \(").captures(line)?;
        let port = number_or_name(&found[2]);
        Some(
            json!({"service": {"name": found[1], "port": {(if port.is_number() { "number" } else { "name" }): port}}}),
        )
    };
    let hosts = ingress.get("Rules").into_iter().flat_map(|rules| &rules.children);
    let rule = |host: &Outline<'_>| {
        let paths = host
            .children
            .iter()
            .filter_map(|path| Some(json!({"backend": backend(path.text)?})))
            .collect::<Vec<_>>();
        (!paths.is_empty()).then(|| json!({"host": host.text, "http": {"paths": paths}}))
    };
    // An older `oc` prints this Service of kube-system where none is set.
    let default =
        ingress.value_of("Default backend").filter(|backend| !backend.starts_with("default-http-backend"));
    json!({"spec": {"defaultBackend": default.and_then(backend), "rules": hosts.filter_map(rule).collect::<Value>()}})
}

pub(super) fn policy(policy: &Outline<'_>) -> Value {
    let Some(spec) = policy.get("Spec") else { return json!({}) };
    json!({"spec": {
        "podSelector": spec.value_of("PodSelector").map(label_selector),
        "ingress": spec.get("Allowing ingress traffic").map(|list| rules(list, "from")),
        "egress": spec.get("Allowing egress traffic").map(|list| rules(list, "to")),
        "policyTypes": spec.value_of("Policy Types").map(|types| types.split(", ").collect::<Value>()),
    }})
}

fn rules(list: &Outline<'_>, direction: &str) -> Value {
    let rule = |lines: &[Outline<'_>]| {
        let ports =
            lines.iter().filter(|line| line.key().starts_with("To Port") && !line.value().starts_with('<'));
        let port = |line: &Outline<'_>| {
            let (port, protocol) = port_and_protocol(line.value());
            match port
                .as_str()
                .and_then(|range| range.split_once('-'))
                .filter(|_| line.key().ends_with("Range"))
            {
                Some((first, last)) => {
                    json!({"port": number_or_name(first), "endPort": number_or_name(last), "protocol": protocol})
                }
                None => {
                    json!({"port": port.as_str().is_none_or(|name| !name.starts_with('<')).then_some(&port), "protocol": protocol})
                }
            }
        };
        let peers = lines
            .iter()
            .filter(|line| line.key().eq_ignore_ascii_case(direction) && !line.children.is_empty());
        let peer = |peer: &Outline<'_>| {
            json!({
                "namespaceSelector": peer.value_of("NamespaceSelector").map(label_selector),
                "podSelector": peer.value_of("PodSelector").map(label_selector),
                "ipBlock": peer.get("IPBlock").map(|block| json!({"cidr": block.value_of("CIDR")})),
            })
        };
        json!({"ports": ports.map(port).collect::<Value>(), direction: peers.map(peer).collect::<Value>()})
    };
    let groups = list.children.split(|line| line.text.starts_with("---"));
    groups
        .filter(|lines| lines.first().is_some_and(|first| !first.text.starts_with("<none>")))
        .map(rule)
        .collect()
}
