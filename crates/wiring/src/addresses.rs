//! The Services that a pod's environment, or an error message, names.

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_api::{LinkKind, Subject};
use mustsee_cluster::{Cluster, Field, Object, kinds};

use crate::entrances::Use;
use crate::hop::Hop;
use crate::services::{container_ports, mentions_port, selected_pods};

const CORRECT: &str =
    "Correct the address in the pod template, or create the Service or the port that it names.";

/// The Service that a host name would be in the cluster's DNS. It need not exist.
pub fn service_named(cluster: &Cluster, namespace: &str, host: &str) -> Option<Subject> {
    let host = host.trim_end_matches('.');
    let is_name = host.starts_with(|first: char| first.is_ascii_lowercase()) && host != "localhost";
    match host.split('.').collect_vec()[..] {
        _ if !is_name => None,
        [name] => Some(kinds::SERVICE.subject(namespace, name)),
        [name, namespace, "svc", ..] => Some(kinds::SERVICE.subject(namespace, name)),
        // This is also the form of a domain outside.
        [name, namespace] => {
            cluster.get(kinds::SERVICE, namespace, name).map(|service| service.subject().clone())
        }
        _ => None,
    }
}

/// The host names and addresses that an error says it could not reach.
pub fn hosts_in_error(message: &str) -> impl Iterator<Item = &str> {
    let host = regex!(
        r#"(?x)(?:lookup\ |://|UnknownHostException:\ |ENOTFOUND\ |EAI_AGAIN\ |resolve\ (?:host|name):?\ ['"]?|host(?:\ name)?[\ =]['"])([a-z0-9][a-z0-9.-]*)
        |(?:^|[\ '"(/@])([a-z0-9][a-z0-9.-]*):[0-9]{2,5}\b"#
    );
    host.captures_iter(message).filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()))
}

/// From the workload of `pod` to each Service in its environment. A value may hold a password, so only host and port are quoted.
pub(crate) fn calls(pod: Object<'_>) -> Vec<Use<'_>> {
    let variables = pod.at("spec.containers").items().flat_map(variables).collect_vec();
    let mut calls = Vec::new();
    // `LOYALTY_ENABLED=false` turns `LOYALTY_URL` off.
    let off = variables.iter().filter(|(_, value, _)| matches!(*value, "false" | "0"));
    let off = off
        .filter_map(|(name, ..)| name.strip_suffix("ENABLED").or(name.strip_prefix("ENABLE_")))
        .filter(|part| !part.is_empty())
        .collect_vec();
    let is_address = |name: &str| {
        !regex!("(?i-u)IMAGE|PROXY|VERSION|TAG$|PASS|LISTEN|BIND").is_match(name)
            && off.iter().all(|part| !name.starts_with(part))
    };
    for &(name, value, cited) in variables.iter().filter(|(name, ..)| is_address(name)) {
        let address = regex!(
            r"(?:^|,) *(?:[a-z][a-z0-9+:]*:///?(?:[^@/ ]*@)?|())([a-z][a-z0-9.-]*)(?::([0-9]{2,5}))?(?:[/?;][^, ]*)?"
        );
        let is_host =
            regex!("(?i-u)(?:HOST|HOSTNAME|ADDR|ADDRESS|SERVER|ENDPOINT|URL|URI)S?$").is_match(name);
        for found in address
            .captures_iter(value)
            .filter(|found| value[found.get_match().end()..].chars().next().is_none_or(|next| next == ','))
        {
            let beside = || {
                let wanted = format!("{}PORT", name.strip_suffix("HOST")?);
                variables.iter().find(|(own, ..)| *own == wanted)?.1.parse().ok()
            };
            let port = found.get(3).and_then(|port| port.as_str().parse().ok()).or_else(beside);
            if found.get(1).is_none() || port.is_some() || is_host {
                calls.extend(call(pod, (name, cited), &found[2], port));
            }
        }
    }
    calls
}

/// Each name with its value, and the field that sets it.
fn variables<'c>(container: Field<'c>) -> Vec<(&'c str, &'c str, Field<'c>)> {
    let pod = container.object;
    let data = |name: Field<'c>| {
        Some(pod.cluster().get(kinds::CONFIG_MAP, pod.namespace(), name.text()?)?.at("data"))
    };
    let own = container.get("env").items().map(|variable| {
        let reference = variable.at("valueFrom.configMapKeyRef");
        let value = data(reference.get("name"))
            .map_or(variable.get("value"), |data| data.get(reference.get("key").str()));
        (variable.get("name").str(), value.str(), variable.get("name"))
    });
    let whole_maps =
        container.get("envFrom").items().filter_map(|source| data(source.at("configMapRef.name")));
    own.chain(whole_maps.flat_map(Field::entries).map(|(name, value)| (name, value.str(), value)))
        .unique_by(|(name, ..)| *name)
        .collect()
}

fn call<'c>(
    pod: Object<'c>,
    (variable, cited): (&'c str, Field<'c>),
    host: &str,
    port: Option<i64>,
) -> Option<Use<'c>> {
    let (cluster, caller) = (pod.cluster(), pod.workload().subject());
    let target = service_named(cluster, pod.namespace(), host)?;
    let hop = Hop::new(caller, LinkKind::Calls, Some(&target)).citing(cited, variable);
    let start = format!(
        "{caller} has the address {host}{} in {variable}",
        port.map(|port| format!(":{port}")).unwrap_or_default()
    );
    let Some(service) = cluster.find(&target) else {
        // Many programs are given the address of a part that is optional, and never call it.
        let hop = match cluster.whole_list(kinds::SERVICE, target.namespace.as_deref()?) {
            Some(_) => {
                hop.unknown(format!("{start}, and no Service has that name")).fixed_by(caller, CORRECT)
            }
            None => hop.unknown(format!("{start}, and that Service was not collected")),
        };
        return Some((hop, None));
    };
    let ports = service.at("spec.ports");
    // The name of a headless Service leads straight to its pods, on any port that they have.
    let may_have = |pod: &Object<'_>| {
        let declared = container_ports(*pod).map(|own| own.get("containerPort").int()).collect_vec();
        port.is_none_or(|port| declared.is_empty() || declared.contains(&port) || mentions_port(*pod, port))
    };
    let is_open = match service.at("spec.clusterIP").str() {
        "None" => selected_pods(service).first().is_none_or(may_have),
        _ => service.at("spec.type").str() == "ExternalName",
    };
    let used = ports.items().find(|own| Some(own.get("port").int()) == port);
    if used.is_some() || port.is_none() || ports.is_empty() || is_open {
        return Some((hop.because(start), used));
    }
    let why = format!(
        "{start}, and {target} has only the port {}",
        ports.items().map(|own| own.get("port")).join(", ")
    );
    Some((hop.broken(why).citing(ports, "Port:").fixed_by(caller, CORRECT), None))
}
