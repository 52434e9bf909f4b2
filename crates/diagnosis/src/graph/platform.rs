//! The faults of ClusterVersion, operators, pools, nodes and aggregated APIs.

use mustsee_api::{Health, Phase, Span};
use mustsee_cluster::kube::{ClusterVersion, Condition, Node, Operator, Pool};
use mustsee_cluster::{Object, kinds};

use super::{Clue, Fault, Graph, NOT_UPDATED};
use crate::situation::refusal;

/// Upstream's tests allow blips of ten minutes in an update, and `oc` calls twenty an error.
const UNAVAILABLE_IN_UPDATE: Span = Span::minutes(15);
/// The cluster-version operator bears a Degraded operator for this long.
const DEGRADED_IN_UPDATE: Span = Span::minutes(40);
/// A reboot of bare metal can take this long.
const REBOOT: Span = Span::minutes(20);
const BLIP: Span = Span::minutes(3);

pub(super) fn faults<'c>(graph: &Graph<'c>) -> Vec<Fault<'c>> {
    let cluster = graph.cluster;
    let mut faults: Vec<_> =
        cluster.version().and_then(|version| version_fault(graph, version)).into_iter().collect();
    faults.extend(cluster.operators().filter_map(|operator| operator_fault(graph, operator)));
    faults.extend(cluster.pools().filter_map(|pool| pool_fault(graph, pool)));
    faults.extend(cluster.nodes().filter_map(|node| node_fault(graph, node)));
    faults.extend(cluster.all(kinds::API_SERVICE).filter_map(|service| {
        let down = service.condition_is("Available", "False")?;
        Some(from_condition(down, "Unavailable", graph.has_lasted(down.since(), UNAVAILABLE_IN_UPDATE)))
    }));
    faults
}

fn from_condition<'c>(condition: Condition<'c>, state: &str, is_lasting: bool) -> Fault<'c> {
    Fault {
        object: condition.0.object,
        state: state.to_owned(),
        since: condition.since(),
        is_lasting,
        clues: vec![Clue::Condition(condition)],
    }
}

fn version_fault<'c>(graph: &Graph<'c>, version: ClusterVersion<'c>) -> Option<Fault<'c>> {
    let situation = &graph.situation;
    let failing = version.0.condition_is("Failing", "True");
    if let Some(refusal) = refusal(version) {
        let mut fault = from_condition(refusal, "Update refused", true);
        fault.clues.extend(failing.map(Clue::Condition));
        return Some(fault);
    }
    let Some(failing) = failing else {
        let progressing = version.0.condition("Progressing").filter(|_| situation.is_overdue)?;
        return Some(from_condition(progressing, "Stuck", true));
    };
    let patience = match situation.phase {
        _ if !graph.has_exact_time() || situation.is_overdue => Span(0),
        // Operators are unavailable for most of a normal installation.
        Phase::Installing => Span::hours(1),
        Phase::Updating if !failing.reason().ends_with("Degraded") => UNAVAILABLE_IN_UPDATE,
        _ => BLIP,
    };
    Some(from_condition(failing, "Failing", graph.has_lasted(failing.since(), patience)))
}

fn operator_fault<'c>(graph: &Graph<'c>, operator: Operator<'c>) -> Option<Fault<'c>> {
    let situation = &graph.situation;
    let version = graph.cluster.version();
    let is_blamed = !graph.has_exact_time()
        && version.is_none_or(|version| version.0.condition_is("Failing", "True").is_some());
    let has_lasted = |condition: Condition<'_>, in_update: Span| match situation.phase {
        _ if is_blamed => true,
        Phase::Installing => situation.is_overdue,
        Phase::Updating | Phase::WorkersUpdating => graph.has_lasted(condition.since(), in_update),
        _ => !graph.has_exact_time() || graph.has_lasted(condition.since(), BLIP),
    };
    let is_holding = situation.is_overdue && situation.frontier.contains(&operator);
    let (unavailable, degraded) = (operator.unavailable(), operator.degraded());
    let is_lasting = is_holding
        || unavailable.is_some_and(|condition| has_lasted(condition, UNAVAILABLE_IN_UPDATE))
        || degraded.is_some_and(|condition| has_lasted(condition, DEGRADED_IN_UPDATE));
    let is_stalled = !situation.is_changing()
        && operator.progressing().is_some_and(|moving| moving.age() > Some(Span::hours(3)));
    let mut fault = match (unavailable, degraded, operator.progressing()) {
        (Some(condition), ..) => from_condition(condition, "Unavailable", is_lasting),
        (_, Some(condition), _) => from_condition(condition, "Degraded", is_lasting),
        (.., Some(condition)) if is_holding || is_stalled => {
            from_condition(condition, "Still rolling out", true)
        }
        _ if is_holding => {
            let clues = vec![Clue::Field(
                operator.operand_version("operator").unwrap_or(operator.0.at("metadata.name")),
            )];
            Fault {
                object: operator.0,
                state: NOT_UPDATED.into(),
                since: situation.started,
                is_lasting,
                clues,
            }
        }
        _ => return None,
    };
    let others = [unavailable.and(degraded), operator.progressing()].into_iter().flatten();
    let detailed = operator
        .resources()
        .flat_map(Object::conditions)
        .filter(|condition| condition.health() == Health::Bad);
    fault.clues.extend(others.chain(detailed).map(Clue::Condition));
    Some(fault)
}

fn pool_fault<'c>(graph: &Graph<'c>, pool: Pool<'c>) -> Option<Fault<'c>> {
    if let Some(degraded) = pool.degraded() {
        return Some(from_condition(degraded, "Degraded", true));
    }
    let updating =
        pool.0.condition("Updating").filter(|updating| pool.is_behind() || updating.status() == "True")?;
    // An hour and a half for the first node, and half an hour for each that followed.
    let patience = Span::minutes(90 + 30 * pool.count("updatedMachineCount").clamp(0, 1000));
    let is_lasting =
        !pool.is_paused() && updating.status() == "True" && graph.has_lasted(updating.since(), patience);
    Some(from_condition(updating, if pool.is_paused() { "Paused" } else { "Still updating" }, is_lasting))
}

fn node_fault<'c>(graph: &Graph<'c>, node: Node<'c>) -> Option<Fault<'c>> {
    let pressure = node
        .0
        .conditions()
        .find(|condition| condition.health() == Health::Bad && condition.name() != "Ready");
    let cordoned_at = node
        .0
        .at("spec.taints")
        .item_with("key", "node.kubernetes.io/unschedulable")
        .and_then(|taint| taint.get("timeAdded").time());
    let from_field = |field, state: &str, is_lasting| Fault {
        object: node.0,
        state: state.to_owned(),
        since: cordoned_at,
        is_lasting,
        clues: vec![Clue::Field(field)],
    };
    let mut fault = match (node.not_ready(), pressure) {
        (Some(down), _) => {
            let is_expected = node.is_changing_config() || graph.situation.phase == Phase::Installing;
            let patience =
                if is_expected { REBOOT } else { Span::minutes(5 * i64::from(graph.has_exact_time())) };
            from_condition(down, "Not ready", graph.has_lasted(down.since(), patience))
        }
        _ if node.is_degraded() => {
            from_field(node.daemon("reason").or(node.daemon("state")), "Degraded", true)
        }
        (_, Some(pressure)) => {
            from_condition(pressure, pressure.name(), graph.has_lasted(pressure.since(), Span::minutes(5)))
        }
        _ if node.is_changing_config() => from_field(
            node.daemon("desiredConfig"),
            "Updating",
            cordoned_at.is_some() && graph.has_lasted(cordoned_at, Span::hours(1)),
        ),
        _ if node.is_cordoned() => from_field(node.0.at("spec.unschedulable"), "Cordoned", false),
        _ => return None,
    };
    fault.clues.extend(pressure.map(Clue::Condition));
    fault.clues.extend(node.is_degraded().then(|| Clue::Field(node.daemon("reason"))));
    Some(fault)
}
