//! Chooses the logs that bear on what is failing, and reads them whole, in the order of the archive.

use std::collections::BTreeMap;

use itertools::Itertools;
use mustsee_api::Progress;
use mustsee_bundle::{Member, MemberId, ProgressReporter};
use mustsee_cluster::kube::{Container, Node};
use mustsee_cluster::openshift::log_sources::{NodeLog, Writer, short_host};
use mustsee_cluster::openshift::{components, namespaces};
use mustsee_cluster::{Cluster, LogAge, PodLog, kinds};
use mustsee_signatures::TextKind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Ranker;
use super::reading::{Reading, Request, read_file};
use crate::model::{Clue, Fault, FaultState};

/// Logs are read whole up to this much in all, which takes seconds. Of the rest, only the ends are read.
pub(crate) const BUDGET_BYTES: u64 = 512 << 20;
/// Logs shrink about this much when a gather compresses them.
const PACKING: u64 = 10;

const DAEMON: &str = "machine-config-daemon";

/// The logs that were read.
#[derive(Default)]
pub(crate) struct Logs<'c> {
    readings: FxHashMap<MemberId, Reading<'c>>,
    /// The logs of the MCO and the CVO, which rules read for themselves, oldest first.
    controllers: Vec<(&'c str, &'c str, &'c PodLog)>,
    /// By the node's short name. The files that several nodes share stand under an empty name.
    on_nodes: FxHashMap<String, Vec<NodeLog<'c>>>,
    /// Those of which a part was not read.
    pub cut: Vec<&'c Member>,
}

impl<'c> Logs<'c> {
    pub(super) async fn read(
        cluster: &'c Cluster,
        faults: &[Fault<'c>],
        (ranker, budget): (Ranker<'c>, u64),
        reporter: &dyn ProgressReporter,
    ) -> Logs<'c> {
        let controllers = cluster
            .logs()
            .filter(|(namespace, ..)| {
                [namespaces::MACHINE_CONFIG, namespaces::CLUSTER_VERSION].contains(namespace)
            })
            .sorted_by_key(|(_, pod, log)| (log.age, *pod, &cluster.bundle().member(log.member).path));
        let mut logs = Logs { controllers: controllers.collect(), ..Logs::default() };
        let node_logs = node_logs(cluster, faults);
        let (platform, others) = pod_requests(cluster, faults);
        let of_node = |log: &NodeLog<'c>| Request {
            member: log.member,
            kind: matches!(log.writer, Writer::Container(_)).then_some(TextKind::Container),
            has_exited: log.is_of_failed_unit(),
            is_whole: true,
        };
        let wanted = platform.into_iter().chain(logs.controller_requests(cluster, faults));
        let wanted = wanted.chain(node_logs.iter().map(of_node)).chain(others);
        let (requests, total) = within_budget(wanted, budget);
        let mut progress = Progress { stage: "Reading logs".into(), total, ..Progress::default() };
        for (id, request) in requests {
            let reading = read_file(cluster, request, ranker, &mut progress, reporter).await;
            logs.cut.extend(reading.is_cut.then_some(request.member));
            logs.readings.insert(id, reading);
        }
        let name_of = |log: &NodeLog<'_>| short_host(log.node.as_deref().unwrap_or_default()).to_owned();
        logs.on_nodes = node_logs.into_iter().into_group_map_by(name_of).into_iter().collect();
        logs
    }

    /// Every error of the containers that `is_wanted` picks by pod and container name, ended or not. They come
    /// in the order in which they were last logged.
    pub fn in_namespace(&self, namespace: &str, is_wanted: impl Fn(&str, &str) -> bool) -> Vec<&Clue<'c>> {
        let logs = self
            .controllers
            .iter()
            .filter(|(own, pod, log)| *own == namespace && is_wanted(pod, &log.container));
        logs.flat_map(|(.., log)| self.in_order(log.member)).collect()
    }

    /// The same for the machine-config daemon on a node, those saved from before its reboots first.
    pub fn of_daemon(&self, node: Node<'c>) -> Vec<&Clue<'c>> {
        let saved = self.of_node(node.0.name()).filter(|(log, _)| log.writer == Writer::Container(DAEMON));
        let own = self
            .in_namespace(namespaces::MACHINE_CONFIG, |pod, container| is_daemon_on(node, pod, container));
        saved.flat_map(|(log, _)| self.in_order(log.member.id)).chain(own).collect()
    }

    /// A node's journals and other logs. One that several nodes share holds their errors too.
    pub fn of_node(&self, node: &str) -> impl Iterator<Item = (&NodeLog<'c>, &Reading<'c>)> {
        let logs = [short_host(node), ""].map(|name| self.on_nodes.get(name)).into_iter().flatten().flatten();
        logs.filter_map(|log| Some((log, self.readings.get(&log.member.id)?)))
    }

    pub(super) fn of_fault(&self, fault: &Fault<'c>) -> Vec<&Reading<'c>> {
        own_logs(fault).iter().rev().filter_map(|(log, _)| self.readings.get(&log.member)).collect()
    }

    fn in_order(&self, member: MemberId) -> impl Iterator<Item = &Clue<'c>> {
        let clues = self.readings.get(&member).into_iter().flat_map(|reading| &reading.clues);
        clues.sorted_by_key(|clue| clue.line().map(|line| line.line.number))
    }

    fn controller_requests(&self, cluster: &'c Cluster, faults: &[Fault<'c>]) -> Vec<Request<'c>> {
        let nodes =
            faults.iter().filter(|fault| fault.object.kind() == kinds::NODE).map(|fault| Node(fault.object));
        let updating: FxHashSet<_> = nodes
            .filter(|node| node.is_degraded() || node.is_changing_config())
            .map(|node| node.0.name())
            .collect();
        let is_failing = |kind| faults.iter().any(|fault| fault.is_persistent && fault.object.kind() == kind);
        let (has_pool, has_version) = (is_failing(kinds::POOL), is_failing(kinds::CLUSTER_VERSION));
        let is_wanted = |(namespace, pod, log): &&(&str, &str, &PodLog)| match *namespace {
            _ if log.container.contains("proxy") => false,
            namespaces::CLUSTER_VERSION => has_version && log.age == LogAge::Current,
            _ if pod.starts_with("machine-config-controller") => has_pool || !updating.is_empty(),
            _ => pod.starts_with(DAEMON) && updating.contains(node_of(cluster, pod)),
        };
        self.controllers
            .iter()
            .filter(is_wanted)
            .map(|(.., log)| container_request(cluster, log, false))
            .collect()
    }
}

/// By their place in the archive, and how many bytes that is. `wanted` come in the order of their claims.
fn within_budget<'c>(
    wanted: impl Iterator<Item = Request<'c>>,
    budget: u64,
) -> (BTreeMap<MemberId, Request<'c>>, u64) {
    let (mut requests, mut spent) = (BTreeMap::new(), 0);
    for request in wanted {
        let size = request.member.size * if request.member.is_encoded() { PACKING } else { 1 };
        requests.entry(request.member.id).or_insert_with(|| {
            let is_whole = spent + size <= budget;
            spent += if is_whole { size } else { 0 };
            Request { is_whole, ..request }
        });
    }
    (requests, spent)
}

fn container_request<'c>(cluster: &'c Cluster, log: &PodLog, has_exited: bool) -> Request<'c> {
    Request {
        member: cluster.bundle().member(log.member),
        kind: Some(TextKind::Container),
        has_exited,
        is_whole: true,
    }
}

/// Those of the platform, and the others. In each, every workload gets a turn before any gets a second.
fn pod_requests<'c>(cluster: &'c Cluster, faults: &[Fault<'c>]) -> (Vec<Request<'c>>, Vec<Request<'c>>) {
    let mut turns: FxHashMap<_, usize> = FxHashMap::default();
    let with_logs = faults.iter().map(|fault| (fault, own_logs(fault))).filter(|(_, logs)| !logs.is_empty());
    let in_turn = with_logs.sorted_by_cached_key(|(fault, _)| {
        *turns.entry(fault.object.workload().subject()).and_modify(|turn| *turn += 1).or_default()
    });
    let requests = in_turn.flat_map(|(fault, logs)| {
        let is_platform = fault.subject().namespace.as_deref().is_none_or(namespaces::is_platform);
        logs.into_iter()
            .map(move |(log, has_exited)| (is_platform, container_request(cluster, log, has_exited)))
    });
    requests.partition_map(|(is_platform, request)| match is_platform {
        true => itertools::Either::Left(request),
        false => itertools::Either::Right(request),
    })
}

/// The logs of a failing pod or operator, each with whether its run ended in an exit.
fn own_logs<'c>(fault: &Fault<'c>) -> Vec<(&'c PodLog, bool)> {
    let (object, cluster) = (fault.object, fault.object.cluster());
    if object.kind() == kinds::CLUSTER_OPERATOR && fault.is_persistent {
        let homes = components::usual_namespaces(object.name());
        let pods = homes.iter().flat_map(|home| cluster.within(kinds::POD, home));
        let logs = pods
            .filter(|pod| pod.name().contains("operator-"))
            .flat_map(|pod| cluster.logs_of(pod.namespace(), pod.name()))
            .filter(|log| log.age == LogAge::Current && !log.container.contains("proxy"));
        return logs.map(|log| (log, false)).collect();
    }
    let Some(pod) = fault.pod().filter(|_| fault.is_persistent || fault.state == FaultState::CrashLooping)
    else {
        return Vec::new();
    };
    let is_failing =
        |container: &Container<'_>| !container.is_ready() || fault.state == FaultState::Restarting;
    let use_of = |log: &'c PodLog| {
        let is_its =
            |container: &Container<'_>| log.container.is_empty() || log.container == container.name();
        let container = pod.containers().filter(is_failing).find(is_its)?;
        let has_crashed = container.last_exit().is_some()
            && matches!(fault.state, FaultState::CrashLooping | FaultState::Restarting);
        match log.age {
            LogAge::Current => Some((log, has_crashed && container.status.at("state.running").is_empty())),
            LogAge::Previous => has_crashed.then_some((log, true)),
            LogAge::Rotated => None,
        }
    };
    cluster.logs_of(object.namespace(), object.name()).iter().filter_map(use_of).collect()
}

/// Those of the nodes in trouble, and all of a log bundle or a sosreport, which people collect only from such a machine.
fn node_logs<'c>(cluster: &'c Cluster, faults: &[Fault<'c>]) -> Vec<NodeLog<'c>> {
    let node_of = |fault: &Fault<'c>| match fault.object.kind() {
        kinds::NODE if fault.state != FaultState::Cordoned => Some(fault.object.name()),
        _ if fault.is_unexplained_on_node() => fault.object.at("spec.nodeName").text(),
        _ => None,
    };
    let nodes: FxHashSet<_> = faults.iter().filter(|fault| fault.is_persistent).filter_map(node_of).collect();
    if nodes.is_empty() && cluster.passages().next().is_none() {
        return Vec::new();
    }
    let has_master = nodes.iter().any(|name| cluster.node(name).is_some_and(Node::is_control_plane));
    let short_names: FxHashSet<_> = nodes.iter().map(|name| short_host(name)).collect();
    let is_wanted = |log: &NodeLog<'_>| match &log.node {
        _ if log.is_from_node() => true,
        Some(node) => short_names.contains(short_host(node)),
        None => has_master || (!nodes.is_empty() && log.member.path.contains("/workers/")),
    };
    cluster.node_logs().into_iter().filter(is_wanted).sorted_by_key(|log| &log.member.path).collect()
}

fn node_of<'c>(cluster: &'c Cluster, daemon: &str) -> &'c str {
    cluster
        .get(kinds::POD, namespaces::MACHINE_CONFIG, daemon)
        .map_or("", |pod| pod.at("spec.nodeName").str())
}

fn is_daemon_on(node: Node<'_>, pod: &str, container: &str) -> bool {
    pod.starts_with(DAEMON) && !container.contains("proxy") && node_of(node.0.cluster(), pod) == node.0.name()
}
