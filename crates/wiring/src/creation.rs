//! What the API server would say to one more pod of a workload: its quotas, LimitRanges and ServiceAccount.

use mustsee_api::{LinkKind, LinkState};
use mustsee_cluster::kube::{amount, pod_total, quantity};
use mustsee_cluster::{Cluster, Field, Kind, Object, kinds};

use crate::hop::Hop;

const RAISE_QUOTA: &str = "Raise the quota, or lower what the workload or others in the namespace ask for.";
const SET_AMOUNTS: &str = "Give each container the amounts that the namespace demands.";

/// Whether fewer pods exist than it asks for. Pods that exist and do not run are another matter.
pub fn lacks_pods(workload: Object<'_>) -> bool {
    let (created, wanted) = match workload.kind() {
        kinds::DAEMON_SET => ("status.currentNumberScheduled", "status.desiredNumberScheduled"),
        _ => ("status.replicas", "spec.replicas"),
    };
    let is_counted = workload.shows(created) && !workload.at("status").is_empty();
    (is_counted && workload.at(created).int() < workload.at(wanted).int())
        || workload.condition_is("ReplicaFailure", "True").is_some()
}

/// A hop is broken only if the workload lacks pods: a full quota holds nothing that already runs.
pub fn admission(workload: Object<'_>) -> Vec<Hop<'_>> {
    let (cluster, namespace) = (workload.cluster(), workload.namespace());
    let mut hops: Vec<_> =
        cluster.within(kinds::LIMIT_RANGE, namespace).map(|range| limit_range(range, workload)).collect();
    hops.extend(cluster.within(kinds::QUOTA, namespace).map(|quota| quota_room(quota, workload)));
    if !lacks_pods(workload) {
        hops.iter_mut().for_each(|hop| (hop.state, hop.fix) = (LinkState::Ok, None));
        return hops;
    }
    let name = workload.at("spec.template.spec.serviceAccountName");
    if let Some(account) = name.text().map(|name| kinds::SERVICE_ACCOUNT.subject(namespace, name)) {
        let remedy = "Create the ServiceAccount, or correct its name in the pod template.";
        hops.push(
            Hop::naming(workload, LinkKind::RunsAs, &account, name).fixed_by(workload.subject(), remedy),
        );
    }
    hops
}

/// A quota of the namespace that allows no further object of `kind`, with its limit.
pub fn full_quota<'c>(cluster: &'c Cluster, namespace: &str, kind: Kind<'_>) -> Option<Field<'c>> {
    let keys = [kind.plural(), format!("count/{}", kind.plural())];
    cluster.within(kinds::QUOTA, namespace).find_map(|quota| {
        let is_full = |(key, hard): &(&str, Field<'_>)| {
            keys.iter().any(|own| own == key)
                && quantity(quota.at("status.used").get(key).value) >= quantity(hard.value)
        };
        Some(quota.at("status.hard").entries().find(is_full)?.1)
    })
}

/// A container's request or limit, after the defaults of the API server and of the LimitRanges.
fn defaulted<'c>(container: Field<'c>, side: &str, resource: &str) -> Option<f64> {
    let own = |side: &str| container.get("resources").get(side).get(resource);
    let ranges = container.object.cluster().within(kinds::LIMIT_RANGE, container.object.namespace());
    let limits = ranges.filter_map(|range| range.at("spec.limits").item_with("type", "Container"));
    let defaults = limits
        .map(|limit| limit.get(if side == "limits" { "default" } else { "defaultRequest" }).get(resource));
    [own(side), own("limits")]
        .into_iter()
        .chain(defaults)
        .find(|field| !field.is_empty())
        .map(|field| quantity(field.value))
}

fn containers<'c>(workload: Object<'c>) -> impl Iterator<Item = Field<'c>> {
    ["initContainers", "containers"]
        .into_iter()
        .flat_map(move |list| workload.at("spec.template.spec").get(list).items())
}

fn quota_room<'c>(quota: Object<'c>, workload: Object<'c>) -> Hop<'c> {
    let (hop, subject) = (Hop::between(quota, LinkKind::Limits, workload), quota.subject());
    if !quota.at("spec.scopes").or(quota.at("spec.scopeSelector")).is_empty() {
        return hop.unknown(format!("{subject} counts only the pods of its scopes"));
    }
    for (key, hard) in quota.at("status.hard").entries() {
        let (side, resource) = match key.split_once('.') {
            Some((side @ ("requests" | "limits"), resource)) => (side, resource),
            _ => ("requests", key),
        };
        let is_required = matches!(resource, "cpu" | "memory");
        if let Some(container) =
            containers(workload).find(|own| is_required && defaulted(*own, side, resource).is_none())
        {
            let why = format!(
                "{subject} counts {key}, and the container {} of {} sets none",
                container.get("name"),
                workload.subject()
            );
            return hop.broken(why).citing(hard, key).fixed_by(workload.subject(), SET_AMOUNTS);
        }
        let wanted = match key {
            "pods" | "count/pods" => 1.0,
            _ => pod_total(workload.at("spec.template.spec"), |container| {
                defaulted(container, side, resource).unwrap_or(0.0)
            }),
        };
        let left = quantity(hard.value) - quantity(quota.at("status.used").get(key).value);
        if wanted > 0.0 && wanted > left + 1e-9 {
            let [wanted, left, short] =
                [wanted, left.max(0.0), wanted - left].map(|count| amount(resource, count));
            let why = format!(
                "{subject} is {short} short of {key} for a further pod of {}: that needs {wanted}, and {left} of {hard} is left",
                workload.subject()
            );
            return hop.broken(why).citing(hard, key).fixed_by(subject, RAISE_QUOTA);
        }
    }
    match workload.shows("spec.template") {
        true => hop.because("It has room for a further pod"),
        false => hop.unknown("The input does not show what the pods ask for"),
    }
}

fn limit_range<'c>(range: Object<'c>, workload: Object<'c>) -> Hop<'c> {
    let hop = Hop::between(range, LinkKind::Limits, workload);
    for limit in range.at("spec.limits").items() {
        let bounds = [("min", "requests", "at least"), ("max", "limits", "at most")];
        let bounds = bounds
            .into_iter()
            .flat_map(|(key, side, words)| limit.get(key).entries().map(move |bound| (side, words, bound)));
        for (side, words, (resource, bound)) in bounds {
            let of = |container| defaulted(container, side, resource);
            let amounts = match limit.get("type").str() {
                "Container" => containers(workload).filter_map(of).collect(),
                "Pod" if workload.shows("spec.template") => {
                    vec![pod_total(workload.at("spec.template.spec"), |container| {
                        defaulted(container, side, resource).unwrap_or(0.0)
                    })]
                }
                _ => Vec::new(),
            };
            let is_outside = |own: &f64| {
                (quantity(bound.value) - own) * if side == "requests" { 1.0 } else { -1.0 } > 1e-9
            };
            if let Some(own) = amounts.into_iter().find(is_outside) {
                let (kind, own) = (limit.get("type").str().to_lowercase(), amount(resource, own));
                let why = format!(
                    "{} allows {words} {bound} of {resource} a {kind}, and {} asks for {own}",
                    range.subject(),
                    workload.subject()
                );
                return hop.broken(why).citing(bound, resource).fixed_by(workload.subject(), SET_AMOUNTS);
            }
        }
    }
    hop
}
