//! Pods, and what makes them.

use itertools::Itertools;
use mustsee_api::Span;
use mustsee_cluster::kube::{Exit, Pod};
use mustsee_cluster::{Field, Kind, Object, kinds};

use super::Cells;
use super::values::{created, label_selector, listed, or, pairs};
use crate::tables::cells::age;

pub(super) fn cells(object: Object<'_>) -> Option<Cells> {
    let count = |path: &str| object.at(path).int().to_string();
    let ready = || ("READY", format!("{}/{}", count("status.readyReplicas"), count("spec.replicas")));
    let selector = || ("+SELECTOR", label_selector(object.at("spec.selector")));
    let (own, spec, selector) = match object.kind() {
        kinds::POD => return Some(pod(Pod(object))),
        Kind { group: "autoscaling", name: "HorizontalPodAutoscaler" } => return Some(autoscaler(object)),
        kinds::DEPLOYMENT => {
            let own = vec![
                ready(),
                ("UP-TO-DATE", count("status.updatedReplicas")),
                ("AVAILABLE", count("status.availableReplicas")),
            ];
            (own, "spec", Some(selector()))
        }
        kinds::STATEFUL_SET => (vec![ready()], "spec", None),
        kinds::REPLICA_SET | kinds::REPLICATION_CONTROLLER => {
            let own = vec![
                ("DESIRED", count("spec.replicas")),
                ("CURRENT", count("status.replicas")),
                ("READY", count("status.readyReplicas")),
            ];
            let is_old = object.kind() == kinds::REPLICATION_CONTROLLER;
            (
                own,
                "spec",
                Some(if is_old { ("+SELECTOR", pairs(object.at("spec.selector"))) } else { selector() }),
            )
        }
        kinds::DAEMON_SET => {
            let own = vec![
                ("DESIRED", count("status.desiredNumberScheduled")),
                ("CURRENT", count("status.currentNumberScheduled")),
                ("READY", count("status.numberReady")),
                ("UP-TO-DATE", count("status.updatedNumberScheduled")),
                ("AVAILABLE", count("status.numberAvailable")),
                ("NODE SELECTOR", pairs(object.at("spec.template.spec.nodeSelector"))),
            ];
            (own, "spec", Some(selector()))
        }
        kinds::JOB => (job(object), "spec", Some(selector())),
        kinds::CRON_JOB => {
            let last = object.at("status.lastScheduleTime").time();
            let own = vec![
                ("SCHEDULE", object.at("spec.schedule").to_string()),
                ("TIMEZONE", or(object.at("spec.timeZone"), "<none>")),
                ("SUSPEND", if object.at("spec.suspend").is_true() { "True" } else { "False" }.into()),
                ("ACTIVE", object.at("status.active").items().len().to_string()),
                ("LAST SCHEDULE", if last.is_some() { age(last, object) } else { "<none>".into() }),
            ];
            (
                own,
                "spec.jobTemplate.spec",
                Some(("+SELECTOR", label_selector(object.at("spec.jobTemplate.spec.selector")))),
            )
        }
        _ => return None,
    };
    let of_containers = |key| {
        object.at(spec).at("template.spec.containers").items().map(|container| container.get(key)).join(",")
    };
    let common =
        [created(object), ("+CONTAINERS", of_containers("name")), ("+IMAGES", of_containers("image"))];
    Some(own.into_iter().chain(common).chain(selector).collect())
}

fn pod(pod: Pod<'_>) -> Cells {
    let object = pod.0;
    let sidecars =
        object.at("spec.initContainers").items().filter(|spec| spec.get("restartPolicy").str() == "Always");
    let own =
        object.at("spec.containers").items().len().max(object.at("status.containerStatuses").items().len());
    let status = shown_status(pod);
    let is_initialising = status.starts_with("Init:") && object.condition_is("Initialized", "True").is_none();
    let counted = pod.containers().filter(|container| {
        if is_initialising { container.is_init } else { !container.is_init || container.is_sidecar() }
    });
    let ready = counted
        .clone()
        .filter(|container| container.is_ready() && (!container.is_init || container.is_sidecar()));
    let restarts = counted.clone().fold(0_i64, |sum, container| sum.saturating_add(container.restarts()));
    let latest =
        counted.filter_map(|container| Exit(container.status.at("lastState.terminated")).time()).max();
    let latest = latest.filter(|_| restarts > 0).map(|at| format!(" ({} ago)", age(Some(at), object)));
    let gates = object.at("spec.readinessGates").items();
    let is_open = |gate: &Field<'_>| object.condition_is(gate.get("conditionType").str(), "True").is_some();
    let open_gates = format!("{}/{}", gates.clone().filter(is_open).count(), gates.len());
    vec![
        ("READY", format!("{}/{}", ready.count(), own + sidecars.count())),
        ("STATUS", status),
        ("RESTARTS", format!("{restarts}{}", latest.unwrap_or_default())),
        created(object),
        ("+IP", or(object.at("status.podIP"), "<none>")),
        ("+NODE", or(object.at("spec.nodeName"), "<none>")),
        ("+NOMINATED NODE", or(object.at("status.nominatedNodeName"), "<none>")),
        ("+READINESS GATES", if gates.len() > 0 { open_gates } else { "<none>".into() }),
    ]
}

/// As in omc, a pod that was just deleted and still serves reads as its phase. One that lingers is Terminating.
fn shown_status(pod: Pod<'_>) -> String {
    let deleted = pod.0.at("metadata.deletionTimestamp").time();
    let is_handing_over =
        pod.is_ready() && deleted.is_some_and(|deleted| pod.0.cluster().now() - deleted < Span::minutes(5));
    if is_handing_over { pod.phase().to_owned() } else { pod.status() }
}

fn job(object: Object<'_>) -> Cells {
    let states = ["Complete", "Failed", "Suspended", "FailureTarget", "SuccessCriteriaMet"];
    let state = states.into_iter().find(|state| object.condition_is(state, "True").is_some());
    let wanted = match object.at("spec.parallelism").int() {
        parallel @ 2.. => format!("1 of {parallel}"),
        _ => "1".into(),
    };
    let ended = object.at("status.completionTime").time().unwrap_or(object.cluster().now());
    vec![
        ("STATUS", state.unwrap_or("Running").into()),
        (
            "COMPLETIONS",
            format!("{}/{}", object.at("status.succeeded").int(), or(object.at("spec.completions"), &wanted)),
        ),
        (
            "DURATION",
            object.at("status.startTime").time().map(|start| (ended - start).to_string()).unwrap_or_default(),
        ),
    ]
}

fn autoscaler(object: Object<'_>) -> Cells {
    let amount = |amount: Field<'_>| match amount.get("averageUtilization") {
        percent if !percent.is_empty() => format!("{percent}%"),
        _ => or(amount.get("averageValue").or(amount.get("value")), "<unknown>"),
    };
    let target = |(index, metric): (usize, Field<'_>)| {
        let (key, spec) = metric.entries().find(|(key, _)| *key != "type")?;
        let current = object.at("status.currentMetrics").items().nth(index);
        let current = current.map_or("<unknown>".into(), |current| amount(current.get(key).get("current")));
        let name = spec.get("name").text().map(|name| format!("{name}: ")).unwrap_or_default();
        Some(format!("{name}{current}/{}", amount(spec.get("target"))))
    };
    let targets = object.at("spec.metrics").items().enumerate().filter_map(target);
    vec![
        (
            "REFERENCE",
            format!("{}/{}", object.at("spec.scaleTargetRef.kind"), object.at("spec.scaleTargetRef.name")),
        ),
        ("TARGETS", listed(targets).replace(',', ", ")),
        ("MINPODS", or(object.at("spec.minReplicas"), "<unset>")),
        ("MAXPODS", object.at("spec.maxReplicas").to_string()),
        ("REPLICAS", object.at("status.currentReplicas").int().to_string()),
        created(object),
    ]
}
