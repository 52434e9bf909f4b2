//! The faults of pods, the workloads above them, their claims and their endpoints.

use mustsee_api::{Health, Phase, Span};
use mustsee_cluster::kube::Pod;
use mustsee_cluster::{Field, LogAge, Object, kinds, pattern};
use rustc_hash::FxHashMap;

use super::{Clue, Fault, Graph};

const STARTING: Span = Span::minutes(12);
/// A container that died this recently is crashing, even if it is up just now.
const RECENT_EXIT: Span = Span::minutes(20);
const TAIL_LINES: usize = 80;
/// Logs are read for this many pods of one workload, and this many in all.
const LOGS_A_WORKLOAD: usize = 4;
const MOST_LOGS: usize = 300;

pub(super) fn faults<'c>(graph: &Graph<'c>) -> Vec<Fault<'c>> {
    let cluster = graph.cluster;
    let workloads = [kinds::DEPLOYMENT, kinds::DAEMON_SET, kinds::STATEFUL_SET]
        .into_iter()
        .flat_map(|kind| cluster.all(kind));
    let mut faults: Vec<_> = workloads.filter_map(|workload| workload_fault(graph, workload)).collect();
    faults.extend(cluster.pods().filter_map(|pod| pod_fault(graph, pod)));
    faults.extend(cluster.all(kinds::CLAIM).filter_map(|claim| claim_fault(graph, claim)));
    faults.extend(
        cluster
            .all(kinds::ENDPOINTS)
            .filter(|endpoints| {
                endpoints.at("subsets").items().all(|subset| subset.get("addresses").is_empty())
            })
            .map(|object| {
                let clues = vec![Clue::Field(object.at("metadata.name").or(object.at("subsets")))];
                Fault { object, state: "No ready address".into(), since: None, is_lasting: false, clues }
            }),
    );
    let mut read: FxHashMap<_, usize> = FxHashMap::default();
    let has_run = |fault: &&mut Fault<'_>| {
        fault.pod().is_some_and(|pod| {
            matches!(pod.phase(), "Running" | "Failed") || pod.containers().any(has_exited)
        })
    };
    let is_among_first = |fault: &&mut Fault<'c>| {
        let count = read.entry(fault.object.workload().subject()).or_default();
        *count += 1;
        *count <= LOGS_A_WORKLOAD
    };
    faults.iter_mut().filter(has_run).filter(is_among_first).take(MOST_LOGS).for_each(add_last_errors);
    faults
}

fn patience(graph: &Graph<'_>) -> Span {
    if graph.situation.phase == Phase::Installing { Span::minutes(30) } else { STARTING }
}

fn workload_fault<'c>(graph: &Graph<'c>, workload: Object<'c>) -> Option<Fault<'c>> {
    let status = workload.at("status");
    let (wanted, ready) = match workload.kind() {
        kinds::DAEMON_SET => (status.get("desiredNumberScheduled"), status.get("numberReady")),
        _ => (workload.at("spec.replicas"), status.get("availableReplicas").or(status.get("readyReplicas"))),
    };
    let mut failures: Vec<_> =
        workload.conditions().filter(|condition| condition.health() == Health::Bad).collect();
    failures.sort_by_key(|condition| condition.name() != "ReplicaFailure");
    let is_short = ready.int() < wanted.int() || status.get("unavailableReplicas").int() > 0;
    if status.is_empty() || (failures.is_empty() && !is_short) {
        return None;
    }
    let since = failures.iter().filter_map(|condition| condition.since()).min();
    let sets = graph
        .cluster
        .within(kinds::REPLICA_SET, workload.namespace())
        .filter(|set| set.name().rsplit_once('-').is_some_and(|(owner, _)| owner == workload.name()));
    let events =
        sets.chain([workload]).flat_map(|object| graph.warnings_about(object.subject(), None).take(2));
    let clues = failures
        .into_iter()
        .map(Clue::Condition)
        .chain(events.map(Clue::Event))
        .chain([Clue::Field(ready.or(wanted))])
        .collect();
    let state = if ready.int() < wanted.int() {
        format!("{} of {} ready", ready.int(), wanted.int())
    } else {
        "Rollout unfinished".into()
    };
    Some(Fault {
        object: workload,
        state,
        since,
        is_lasting: since.is_some() && graph.has_lasted(since, patience(graph)),
        clues,
    })
}

fn pod_fault<'c>(graph: &Graph<'c>, pod: Pod<'c>) -> Option<Fault<'c>> {
    let object = pod.0;
    let last_exit = pod
        .containers()
        .filter(|status| status.get("restartCount").int() >= 5)
        .filter_map(|status| status.at("lastState.terminated.finishedAt").time())
        .max();
    let is_flapping = last_exit.is_some()
        && !graph.has_lasted(last_exit, RECENT_EXIT)
        && pod.containers().any(|status| status.at("lastState.terminated.reason").str() == "OOMKilled");
    let deleted_at = object.at("metadata.deletionTimestamp").time();
    let is_stuck_leaving = deleted_at.is_some() && graph.has_lasted(deleted_at, STARTING);
    // A finished pod is history: its controller has made another, or has given up and says so itself.
    if pod.is_finished() || pod.phase().is_empty() || (pod.is_ready() && !is_flapping && !is_stuck_leaving) {
        return None;
    }
    let unscheduled = object.condition_is("PodScheduled", "False");
    let since = deleted_at
        .or(unscheduled.or(object.condition_is("Ready", "False")).and_then(|condition| condition.since()))
        .or(object.created());
    let failing = pod.containers().filter(|status| !status.get("ready").is_true() || is_flapping);
    let messages = failing.clone().flat_map(|status| {
        ["state.waiting.message", "state.terminated.message", "lastState.terminated.message"]
            .map(|path| status.at(path))
    });
    let mut clues: Vec<_> = unscheduled
        .map(Clue::Condition)
        .into_iter()
        .chain(messages.filter(|message| !message.is_empty()).map(Clue::Field))
        .collect();
    let is_placed = !pod.node_name().is_empty();
    let events = graph
        .warnings_about(object.subject(), since)
        .filter(|event| !(is_placed && event.reason() == "FailedScheduling"));
    clues.extend(events.take(6).map(Clue::Event));
    clues.push(Clue::Field(failing.clone().next().map_or(object.at("status.phase"), |status| {
        status.at("state.waiting.reason").or(status.get("ready"))
    })));
    let is_looping =
        failing.clone().any(|status| status.get("restartCount").int() >= 5 && has_exited(status))
            && graph.has_lasted(object.created(), patience(graph));
    let state = match pod.status() {
        status if status == "Running" => if is_flapping { "Restarting" } else { "Not ready" }.to_owned(),
        status => status,
    };
    let is_looping = is_looping && (state != "Not ready" || !graph.has_lasted(last_exit, RECENT_EXIT));
    Some(Fault {
        object,
        state,
        since,
        is_lasting: is_looping || graph.has_lasted(since, patience(graph)),
        clues,
    })
}

fn claim_fault<'c>(graph: &Graph<'c>, claim: Object<'c>) -> Option<Fault<'c>> {
    let (deleted, phase) = (claim.at("metadata.deletionTimestamp"), claim.at("status.phase"));
    let state =
        if deleted.is_empty() { phase.text().filter(|phase| *phase != "Bound")? } else { "Terminating" };
    let since = deleted.time().or(claim.created());
    let clues = graph
        .warnings_about(claim.subject(), since)
        .take(2)
        .map(Clue::Event)
        .chain([Clue::Field(deleted.or(phase))])
        .collect();
    Some(Fault {
        object: claim,
        state: state.to_owned(),
        since,
        is_lasting: graph.has_lasted(since, STARTING),
        clues,
    })
}

fn has_exited(status: Field<'_>) -> bool {
    status.at("state.terminated.exitCode").int() != 0 || !status.at("lastState.terminated").is_empty()
}

/// Adds the last fatal lines and errors of the failing containers. Crash logs come first.
fn add_last_errors(fault: &mut Fault<'_>) {
    let (object, cluster) = (fault.object, fault.object.cluster());
    let fatal = pattern!(r#"^F\d{4} |^panic: |(?i:\bfatal\b)|^[Ee]rror: "#);
    let error = pattern!(r#"^E\d{4} |(?i:\berror\b|\bfailed\b|\bcannot\b|\bunable\b|denied|exception)"#);
    let statuses = Pod(object)
        .containers()
        .filter(|status| !status.get("ready").is_true() || fault.state == "Restarting");
    let mut found = Vec::new();
    for status in statuses.collect::<Vec<_>>() {
        let logs = cluster
            .logs_of(object.namespace(), object.name())
            .iter()
            .filter(|log| log.container.is_empty() || log.container == status.get("name").str());
        for log in logs
            .filter(|log| log.age == LogAge::Current || (log.age == LogAge::Previous && has_exited(status)))
        {
            let lines = cluster.tail(log, TAIL_LINES);
            let last = |pattern: &regex::Regex| lines.iter().rfind(|line| pattern.is_match(line.body()));
            let parting = lines.last().filter(|line| has_exited(status) && !line.body().trim().is_empty());
            found.extend(
                [last(fatal), last(error), parting]
                    .into_iter()
                    .enumerate()
                    .filter_map(|(rank, line)| Some((rank, line?.clone()))),
            );
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    // A back-off message only says that it crashed; the log says why.
    let place = if Pod(object).containers().any(has_exited) { 0 } else { fault.clues.len() - 1 };
    fault.clues.splice(place..place, found.into_iter().take(4).map(|(_, line)| Clue::Log(line)));
}
