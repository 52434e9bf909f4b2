//! Trouble that an update would inherit.

use mustsee_cluster::kube::{Alert, Condition, Pod};

use super::prelude::*;

/// Operators report trouble for this long in any routine rollout.
const BLIP: Span = Span::minutes(5);
/// A list of operators without one of these is only a part.
const IN_EVERY_CLUSTER: [&str; 5] = ["authentication", "etcd", "kube-apiserver", "machine-config", "network"];
/// Those that `oc adm upgrade recommend` heeds, beside any critical one.
const ALERTS: [&str; 8] = [
    "KubeContainerWaiting",
    "KubeNodeNotReady",
    "KubeNodeReadinessFlapping",
    "KubeNodeUnreachable",
    "KubeletHealthState",
    "PodDisruptionBudgetAtLimit",
    "VMCannotBeEvicted",
    "VirtHandlerDaemonSetRolloutFailing",
];

pub fn require_operators(plan: &Plan<'_>, found: &mut Found) {
    let collect = "oc get clusteroperators -o yaml";
    let missing = IN_EVERY_CLUSTER.into_iter().filter(|name| plan.cluster.operator(name).is_none());
    match some_of(missing) {
        _ if !plan.cluster.has(kinds::CLUSTER_OPERATOR) => found.lacks("ClusterOperators", collect),
        names if names.is_empty() || plan.is_hosted() => {}
        names => found.lacks(&format!("ClusterOperator {names}"), collect),
    }
}

pub fn operators(plan: &Plan<'_>, found: &mut Found) {
    require_operators(plan, found);
    for operator in plan.cluster.operators() {
        let is_blip =
            |said: &Condition<'_>| said.age().is_some_and(|age| age < BLIP) && plan.cluster.has_exact_ages();
        // The cluster-version operator waits for a plain answer, which an unmanaged operator does not give.
        let unknown =
            ["Available", "Degraded"].into_iter().filter_map(|name| operator.0.condition_is(name, "Unknown"));
        let troubles = operator.unavailable().into_iter().chain(operator.degraded()).chain(unknown);
        let Some(said) = troubles.min_by_key(is_blip) else { continue };
        let (severity, effect) = match () {
            _ if is_blip(&said) => (Note, "It began moments before capture, and may pass."),
            _ if operator.is_in_release() => (Blocker, "The update would wait at this operator."),
            _ => (Warning, "It is not part of the release, so the update does not wait for it."),
        };
        let state = match said.name() {
            name if said.status() == "Unknown" => format!("reports {name}=Unknown ({})", said.reason()),
            "Available" => "is not Available".to_owned(),
            _ => "is Degraded".to_owned(),
        };
        let title = format!("{} {state}", operator.0.subject());
        let item = Item::new(severity, operator.0.subject(), title)
            .detail(format!("{effect} It says: {}", brief(said.message())));
        let item = item.remedy(plan.fix_first(operator.0.subject()));
        found.add(
            item.confirm("Read its conditions", commands::describe(operator.0.subject()))
                .citing([said.cite()]),
        );
    }
}

pub fn etcd(plan: &Plan<'_>, found: &mut Found) {
    let (cluster, etcd) = (plan.cluster, kinds::ETCD.subject("", "cluster"));
    if plan.is_hosted() {
        return found.is_moot();
    }
    let remedy =
        "Restore the member first: the update restarts each one in turn, and two down at once lose quorum.";
    let members = cluster
        .within(kinds::POD, namespaces::ETCD)
        .filter(|pod| pod.label("app").str() == "etcd")
        .map(Pod)
        .collect_vec();
    for member in members.iter().filter(|member| !member.is_ready()) {
        let item = Item::new(
            Warning,
            member.0.subject(),
            format!("The etcd member {} is not ready", member.0.name()),
        )
        .remedy(remedy);
        found.add(
            item.confirm("Read its state", commands::describe(member.0.subject()))
                .citing([member.0.condition("Ready").map_or_else(|| member.0.cite(), |ready| ready.cite())]),
        );
    }
    let report =
        cluster.files_at("etcd_info/endpoint_health.json").find_map(|file| Some((file, cluster.json(file)?)));
    for (file, endpoints) in report.iter() {
        // Old releases list local sockets too, which never answer.
        let failing = endpoints
            .items()
            .iter()
            .filter(|endpoint| *endpoint.get("health") == mustsee_cluster::Value::Bool(false));
        for address in failing
            .map(|endpoint| endpoint.get("endpoint").str())
            .filter(|address| !address.starts_with("unixs://"))
        {
            let item =
                Item::new(Warning, &etcd, format!("The etcd endpoint {address} is unhealthy")).remedy(remedy);
            found.add(
                item.confirm("List the members' pods", oc!("oc -n openshift-etcd get pods -l app=etcd"))
                    .citing([cluster.cite_file(file, address)]),
            );
        }
    }
    if let Some(alarm) = cluster.etcd_alarm() {
        found.add(
            Item::new(Blocker, &etcd, alarm.kind.title()).remedy(alarm.kind.remedy()).citing([alarm.source]),
        );
    }
    let masters = cluster.nodes().filter(|node| node.has_etcd_member()).count();
    if members.len() < masters.max(1) && report.is_none() {
        found.lacks("etcd pod of every master", "oc adm inspect ns/openshift-etcd");
    }
}

/// It is a step and no check, since a capture cannot show it.
pub fn etcd_backup(plan: &Plan<'_>, found: &mut Found) {
    let master = plan.cluster.nodes().find(|node| node.is_control_plane() && node.not_ready().is_none());
    let Some(version) = plan.cluster.version().filter(|_| !plan.is_hosted()) else { return found.is_moot() };
    let backup = Fix::of(
        master.and_then(|node| oc!("oc debug --as-root node/{} -- chroot /host /usr/local/bin/cluster-backup.sh /home/core/assets/backup", node.0.name())),
        "The two files hold the cluster's Secrets, and take up disk space on that node.",
        "Delete the files from the node.",
    );
    let item = Item::new(Note, &kinds::ETCD.subject("", "cluster"), "Back up etcd just before the update")
        .detail("An update cannot be rolled back, so a restore is the only way back. A capture cannot show whether you have a recent backup.")
        .remedy("Run the backup on one control-plane node, and copy both files off it. Behind a cluster-wide proxy, export its variables first.");
    found.add(item.fix("Take the backup", backup).citing([version.0.at("status.desired.version").cite()]));
}

pub fn alerts(plan: &Plan<'_>, found: &mut Found) {
    let Some(alerts) = plan.cluster.alerts() else { return found.lacks("alerts", MUST_GATHER) };
    let counts = |alert: &&Alert| {
        alert.label("severity") == "critical"
            || alert.label("openShiftUpdatePrecheck") == "true"
            || ALERTS.contains(&alert.label("alertname"))
    };
    for (subject, firing) in alerts
        .iter()
        .filter(counts)
        .into_group_map_by(|alert| alert.subject())
        .into_iter()
        .sorted_by(|a, b| a.0.cmp(&b.0))
    {
        let in_namespace =
            subject.namespace.as_ref().map(|namespace| format!(" in {namespace}")).unwrap_or_default();
        let times = if firing.len() > 1 { format!(", {} times", firing.len()) } else { String::new() };
        let runbook =
            firing[0].runbook.as_ref().map(|url| format!(" Its runbook is {url}")).unwrap_or_default();
        let item = Item::new(
            Warning,
            &subject,
            format!("The alert {} is firing{in_namespace}{times}", subject.name),
        )
        .detail(brief(&firing[0].summary));
        found.add(
            item.remedy(format!("Clear it before the update.{runbook}")).citing([firing[0].source.clone()]),
        );
    }
}

pub fn certificates(plan: &Plan<'_>, found: &mut Found) {
    let cluster = plan.cluster;
    if cluster.capture().is_none() || !cluster.all(kinds::SECRET).any(|secret| secret.mentions("tls.crt")) {
        return found.lacks("dated TLS Secrets", MUST_GATHER);
    }
    for (secret, leaf) in cluster.ending_certificates() {
        let left = leaf.not_after - cluster.now();
        let when = if left.0 < 0 {
            format!("expired {} before capture", left.abs())
        } else {
            format!("expires {left} after capture")
        };
        let item = Item::new(Warning, secret.subject(), format!("The certificate in {} {when}", secret.subject()))
            .detail(format!("It is for {}, and ends at {}. An update takes hours and makes every client reconnect.", leaf.subject, leaf.not_after.readable()))
            .remedy("Replace a certificate of your own. For one that an operator issues, find out why it was not rotated.");
        found.add(
            item.confirm("Read its dates", commands::certificate_dates(secret.subject()))
                .citing([secret.cite()]),
        );
    }
}
