//! When each kube-apiserver shut down and was ready again, from the events that it sends.

use std::collections::BTreeMap;

use itertools::Itertools;
use mustsee_api::{Health, IncidentKind, Interval, LaneGroup, Source, Subject, Time};
use mustsee_cluster::kube::Event;
use mustsee_cluster::openshift::log_sources::BOOTSTRAP;
use mustsee_cluster::{Cluster, kinds};

use crate::incidents::{Change, ChangeKind, Sign};
use crate::records::Records;
use crate::track::{instant, lane_subject};

const NAMESPACE: &str = "openshift-kube-apiserver";

#[derive(Clone, Copy, PartialEq)]
enum State {
    Ready,
    /// It is unready, and still serves.
    ShuttingDown,
    Stopped,
}

type Step = (Time, State, Source);

fn server_of(event: Event<'_>) -> Option<String> {
    let about = event.about()?;
    match about.name.strip_prefix("kube-apiserver-") {
        Some(node) if about.namespace.as_deref() == Some(NAMESPACE) => Some(node.to_owned()),
        // The bootstrap machine has no pod in the API.
        _ => (about.kind == kinds::NAMESPACE.name).then(|| BOOTSTRAP.to_owned()),
    }
}

fn pod_on(node: &str) -> Subject {
    kinds::POD.subject(NAMESPACE, &format!("kube-apiserver-{node}"))
}

pub(super) fn read(cluster: &Cluster, records: &mut Records) {
    let mut servers: BTreeMap<String, Vec<Step>> = BTreeMap::new();
    for event in cluster.events() {
        let state = match event.reason() {
            "KubeAPIReadyz" => Some(State::Ready),
            "ShutdownInitiated" | "TerminationStart" => Some(State::ShuttingDown),
            "HTTPServerStoppedListening" | "TerminationStoppedServing" => Some(State::Stopped),
            "NonGracefulTermination" => None,
            _ => continue,
        };
        let Some((node, at)) = server_of(event).zip(event.first_seen()) else { continue };
        match state {
            Some(state) => servers.entry(node).or_default().push((at, state, event.cite_words(""))),
            None => records.happened(
                LaneGroup::ControlPlane,
                &lane(cluster, &node),
                "",
                instant(at, Health::Bad, "Was killed", event.message(), event.cite_words("")),
            ),
        }
    }
    for (node, steps) in &mut servers {
        steps.sort_by_key(|(at, ..)| *at);
        for (index, (at, state, source)) in steps.iter().enumerate() {
            let (label, health, then) = match state {
                State::Ready => ("Ready", Health::Good, State::ShuttingDown),
                State::ShuttingDown => ("Shutting down", Health::Busy, State::Stopped),
                State::Stopped => ("Stopped, then starting", Health::Neutral, State::Ready),
            };
            // Old releases send no event when they are ready, and then the end is not known.
            let is_ready_now = || {
                *state == State::Ready
                    && cluster
                        .find(&pod_on(node))
                        .is_some_and(|pod| pod.condition_is("Ready", "True").is_some())
            };
            let end = match steps.get(index + 1) {
                Some((next_at, next, _)) if *next == then => *next_at,
                None if is_ready_now() => cluster.now().max(*at),
                _ => *at,
            };
            records.happened(
                LaneGroup::ControlPlane,
                &lane(cluster, node),
                "",
                Interval { end, ..instant(*at, health, label, "", source.clone()) },
            );
            if *state == State::ShuttingDown {
                let text = format!("The API server on {} began to shut down", cluster.short_node_name(node));
                records.changes.push(Change::new(
                    ChangeKind::Other,
                    *at,
                    &pod_on(node),
                    text,
                    source.clone(),
                ));
            }
        }
    }
    outages(cluster, &servers, records);
}

fn lane(cluster: &Cluster, node: &str) -> Subject {
    lane_subject("Track", &format!("kube-apiserver {}", cluster.short_node_name(node)))
}

/// The times from one server's stop to its next readiness, in which no other is known or assumed to serve.
fn outages(cluster: &Cluster, servers: &BTreeMap<String, Vec<Step>>, records: &mut Records) {
    let masters =
        cluster.nodes().filter(|node| node.is_control_plane()).map(|node| node.0.name()).collect_vec();
    // With the bootstrap machine's events, the record goes back to before any master had a server.
    let is_from_birth = servers.contains_key(BOOTSTRAP)
        && servers.values().flatten().any(|(_, state, _)| *state == State::Ready);
    let is_down = |node: &str, at: Time| {
        let Some(steps) = servers.get(node) else { return false };
        let next = steps.partition_point(|(time, ..)| *time <= at);
        match (next.checked_sub(1).map(|last| steps[last].1), steps.get(next).map(|(_, state, _)| *state)) {
            (Some(State::Stopped), Some(State::Ready)) => true,
            (Some(State::Stopped), None) => node == BOOTSTRAP,
            (None, Some(State::Ready)) => is_from_birth,
            _ => false,
        }
    };
    let all = masters.iter().copied().chain(servers.keys().map(String::as_str)).unique().collect_vec();
    let ready_times = servers
        .values()
        .flatten()
        .filter(|(_, state, _)| *state == State::Ready)
        .map(|(at, ..)| *at)
        .sorted()
        .collect_vec();
    for (node, steps) in servers.iter().filter(|_| !masters.is_empty()) {
        for (at, _, source) in steps
            .iter()
            .filter(|(at, state, _)| *state == State::Stopped && all.iter().all(|other| is_down(other, *at)))
        {
            let Some(&to) = ready_times.get(ready_times.partition_point(|ready| ready <= at)) else {
                continue;
            };
            let text = format!(
                "The API server on {} stopped, and none was ready for {}",
                cluster.short_node_name(node),
                to - *at
            );
            records.sign(Sign {
                to,
                ..Sign::new(IncidentKind::ApiOutage, *at, &pod_on(node), text, source.clone())
            });
        }
    }
}
