//! A node cannot be drained for its update.

use mustsee_api::Subject;
use mustsee_cluster::kube::{Node, Pod, selects};
use mustsee_cluster::{LogLine, Object};

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "drain-blocked",
    explanation: "A Ready node has been draining for long, and one pod is still being refused at the end of \
                  the log. The finding goes to its disruption budget, to the pod if the budget was not \
                  collected, or to the unhealthy replica that exhausts the budget. Refusals that ended in \
                  an eviction are routine.",
    needs: Needs::Kinds(&[kinds::NODE, kinds::POOL]),
    check,
};

/// A drain is retried every five minutes.
const STILL_REFUSED: Span = Span::minutes(8);
/// A budget may hold a pod for a while, until its replacement is ready.
const ROUTINE: Span = Span::minutes(30);
const REMEDY: &str = "Let the pod go: add or heal a replica, or relax its budget until the node has \
                      drained. A pod that never terminates needs its finalizers and mounts checked.";
const RISK: &str = "Deleting the pod yourself overrides its owner's protection, and may cause an outage.";

struct Refusal<'l, 'c> {
    pod: Subject,
    first: &'l LogLine<'c>,
    last: &'l LogLine<'c>,
}

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let reports = node_reports(graph, pattern!("(?i)failed to drain|drain failed|error when evicting"));
    let draining = graph.faults_of(kinds::NODE).filter(|fault| {
        Node(fault.object).is_cordoned()
            && Node(fault.object).not_ready().is_none()
            && Node(fault.object).is_changing_config()
    });
    let nodes = reports
        .iter()
        .map(|report| report.node.clone())
        .chain(draining.map(|fault| fault.subject().clone()))
        .unique()
        .collect_vec();
    let Some(first) = nodes.first() else { return Vec::new() };
    let mut log = machine_config_log(graph, "machine-config-controller", None);
    // Before 4.11 each node's own daemon drained it.
    log.extend(
        nodes
            .iter()
            .take(10)
            .filter_map(|node| graph.cluster.node(&node.name))
            .flat_map(|node| machine_config_log(graph, "machine-config-daemon", Some(node))),
    );
    let is_long = |refusal: &Refusal<'_, '_>| {
        !reports.is_empty()
            || refusal
                .first
                .time()
                .zip(refusal.last.time())
                .is_some_and(|(first, last)| last - first >= ROUTINE)
    };
    let refused = current_refusals(&log)
        .into_iter()
        .filter(is_long)
        .map(|refusal| (refusal.pod.clone(), Some(refusal)));
    let mut blockers = refused.collect_vec();
    if blockers.is_empty() && !reports.is_empty() {
        let is_held = |pod: &Pod<'_>| {
            nodes.iter().any(|node| node.name == pod.node_name())
                && !pod.is_finished()
                && exhausted_budget(pod.0).is_some()
        };
        blockers.extend(graph.cluster.pods().filter(is_held).map(|pod| (pod.0.subject().clone(), None)));
    }
    let on_nodes = |draft: Draft| {
        draft
            .remedy(REMEDY, RISK)
            .covering(nodes.iter().chain(reports.iter().map(|report| report.hit.subject())))
            .citing(reports.iter().take(1).map(|report| report.hit.cite()))
    };
    if blockers.is_empty() && !reports.is_empty() {
        let pool = graph.cluster.node(&first.name).and_then(Node::pool).filter(|_| nodes.len() > 1);
        let failed = reports.iter().map(|report| report.node.clone()).collect_vec();
        let draft = Draft::new(
            Standing::Cause,
            pool.map_or(first, |pool| pool.0.subject()),
            format!("{} cannot drain", nodes_phrase(&failed)),
        )
        .detail(
            "A pod refuses eviction, usually because of a disruption budget. Only the machine-config \
             controller's log names it, and the input does not.",
        );
        return vec![on_nodes(draft).unproven(format!(
            "oc -n {MACHINE_CONFIG_NAMESPACE} logs deployment/machine-config-controller -c \
             machine-config-controller; oc get pdb -A"
        ))];
    }
    blockers
        .iter()
        .map(|(pod, refusal)| on_nodes(blocker(graph, pod, refusal.as_ref(), &nodes)))
        .unique_by(|draft| draft.subject.clone())
        .collect()
}

fn current_refusals<'l, 'c>(log: &'l [LogLine<'c>]) -> Vec<Refusal<'l, 'c>> {
    let refusal = pattern!(concat!(
        r#"error when (?:evicting pods?|waiting for pod)[/ ]\\*"([^"\\]+)\\*"(?: (?:-n"#,
        r#"|in namespace) \\*"([^"\\]+))?"#
    ));
    let mut refusals: Vec<Refusal<'l, 'c>> = Vec::new();
    for line in log {
        if let Some(found) = refusal.captures(line.body()) {
            let pod = kinds::POD.subject(found.get(2).map_or("", |namespace| namespace.as_str()), &found[1]);
            match refusals
                .iter_mut()
                .find(|known| known.pod.name == pod.name && (known.pod == pod || pod.namespace.is_none()))
            {
                Some(known) => known.last = line,
                None => refusals.push(Refusal { pod, first: line, last: line }),
            }
        } else if line.body().contains("victed") {
            refusals.retain(|known| !crate::text::names_in(line.message()).contains(known.pod.name.as_str()));
        }
    }
    let end = log.iter().filter_map(LogLine::time).max();
    refusals
        .retain(|refusal| end.zip(refusal.last.time()).is_none_or(|(end, last)| end - last <= STILL_REFUSED));
    refusals
}

fn exhausted_budget(pod: Object<'_>) -> Option<Object<'_>> {
    pod.cluster().within(kinds::BUDGET, pod.namespace()).find(|budget| {
        budget.at("status.disruptionsAllowed").int() == 0 && selects(budget.at("spec.selector"), pod)
    })
}

fn blocker(graph: &Graph<'_>, pod: &Subject, refusal: Option<&Refusal<'_, '_>>, nodes: &[Subject]) -> Draft {
    let collected = graph.cluster.find(pod);
    let budget = collected.and_then(exhausted_budget);
    let is_unwell_twin = |twin: &&Fault<'_>| {
        twin.subject() != pod
            && budget.is_some_and(|budget| {
                budget.namespace() == twin.object.namespace()
                    && selects(budget.at("spec.selector"), twin.object)
            })
    };
    let unwell = graph.faults_of(kinds::POD).filter(is_unwell_twin).map(Fault::subject).collect_vec();
    let is_leaving = refusal.is_some_and(|refusal| refusal.last.body().contains("waiting for pod"));
    let (how, why) = match budget {
        _ if is_leaving => (
            "does not terminate".into(),
            "It was evicted but never goes away, which is no matter of a budget.",
        ),
        None => (
            "refuses eviction".into(),
            "It is still being refused at the end of the log. Its disruption budget is not in the input.",
        ),
        Some(budget) if unwell.is_empty() => (
            format!("is held by {}", budget.subject()),
            "The budget allows no disruption although no replica is failing, so waiting will not help.",
        ),
        Some(budget) => (
            format!("is held by {}", budget.subject()),
            "The budget allows no disruption because another replica is not ready.",
        ),
    };
    let others = graph.cluster.all(kinds::BUDGET).filter(|other| {
        Some(*other) != budget
            && other.at("status.disruptionsAllowed").int() == 0
            && other.at("status.expectedPods").int() > 0
    });
    let others = Some(some_of(others.map(Object::name)))
        .filter(|names| !names.is_empty())
        .map(|names| format!(" Other budgets at zero, which may block later nodes: {names}."));
    let subject = budget.filter(|_| !is_leaving).map_or(pod, Object::subject);
    Draft::new(Standing::Cause, subject, format!("{} cannot drain: {pod} {how}", nodes_phrase(nodes)))
        .detail(format!("{why}{}", others.unwrap_or_default()))
        .since(refusal.and_then(|refusal| refusal.first.time()))
        .covering([pod])
        .resting_on(
            unwell.iter().copied().filter(|twin| {
                graph.cluster.find(twin).is_some_and(|twin| !Pod(twin).node_name().is_empty())
            }),
        )
        .citing(
            refusal
                .iter()
                .flat_map(|refusal| [refusal.last, refusal.first])
                .map(|line| line.cite("error when")),
        )
        .citing(budget.map(|budget| budget.at("status.disruptionsAllowed").cite()))
        .unproven_if(
            refusal.is_none() || (budget.is_none() && !is_leaving),
            format!("oc adm inspect ns/{}", pod.namespace.as_deref().unwrap_or("NAMESPACE")),
        )
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn the_pod_that_is_still_refused_is_blamed() {
        let refusal = "error when evicting pods/\"db-0\" -n \"shop\" (will retry after 5s): Cannot evict pod";
        let (namespace, controller) =
            ("openshift-machine-config-operator", "machine-config-controller-b4xzq");
        let mut sketch = healthy();
        sketch.patch("Node", "worker-1", daemon_says(&[("desiredConfig", "new")])).patch(
            "Node",
            "worker-1",
            json!({"spec": {"unschedulable": true}}),
        );
        RULE.blames(sketch.log(namespace, controller, &[(70, refusal), (2, refusal)]), "Pod shop/db-0");
        assert_eq!(
            RULE.roles(sketch.log(namespace, controller, &[(1, "node worker-1: Evicted pod shop/db-0")])),
            []
        );
    }
}
