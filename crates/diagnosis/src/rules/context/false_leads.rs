//! Alarming messages that every unfinished update shows.

use mustsee_cluster::LogAge;
use mustsee_cluster::kube::Condition;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "false-leads",
    explanation: "Names what people lose days to: `Upgradeable=False` during an update, the kubelet skew \
                  warning, old versions at later run levels, and the connectivity-check controller's log \
                  line. On a settled cluster, `Upgradeable=False` is a risk for the next minor update \
                  instead.",
    needs: Needs::Kinds(&[kinds::CLUSTER_OPERATOR]),
    check,
};

const WAITING: &str = "ConnectivityCheckController is waiting for transition to desired version";

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let (cluster, phase) = (graph.cluster, graph.situation.phase);
    let gate = |gate: Condition<'_>| {
        let operator = gate.0.object;
        let draft = match phase {
            Phase::Updating | Phase::Installing if gate.reason().contains("Kubelet") => Draft::new(
                Standing::FalseLead,
                operator.subject(),
                "The kubelet skew warning does not hold the update",
            )
            .detail(
                "An update shows it from the moment that the API server is new until the nodes are, and \
                 they come last. It is a result of the wait, not its reason.",
            ),
            Phase::Updating | Phase::Installing => Draft::new(
                Standing::FalseLead,
                operator.subject(),
                format!("Upgradeable=False on {} does not hold the update", operator.name()),
            )
            .detail(format!(
                "It only keeps a minor update from starting, and never stops one that runs. It says: {}",
                brief(gate.message())
            )),
            _ => Draft::new(
                Standing::Risk,
                operator.subject(),
                format!("{} will refuse the next minor update", operator.name()),
            )
            .detail(brief(gate.message()))
            .remedy(
                "Do what the message asks before the next minor update. Patch updates are not affected.",
                "None until then.",
            ),
        };
        draft.citing([gate.cite()])
    };
    let gates = cluster
        .operators()
        .filter_map(|operator| operator.0.condition_is("Upgradeable", "False"))
        .filter(|_| phase != Phase::UpdateRefused);
    let mut drafts = gates.map(gate).collect_vec();
    if phase == Phase::Updating && graph.faults.iter().any(Fault::is_headline) {
        drafts.extend(waiting_operators(graph).into_iter().chain(connectivity_line(graph)));
    }
    drafts
}

fn waiting_operators(graph: &Graph<'_>) -> Option<Draft> {
    let level = graph.situation.frontier.first()?.run_level();
    let waiting = graph
        .cluster
        .operators()
        .filter(|&operator| {
            operator.is_in_release() && operator.run_level() > level && !graph.situation.is_updated(operator)
        })
        .collect_vec();
    let title = format!(
        "The old version on {} is no fault",
        some_of(waiting.iter().map(|operator| operator.0.name()))
    );
    let draft = Draft::new(Standing::FalseLead, waiting.first()?.0.subject(), title)
        .detail(format!("They come after run level {level}, and are not touched until it has passed."));
    Some(draft.citing(waiting.iter().take(1).map(|operator| {
        operator.operand_version("operator").map_or_else(|| operator.0.cite(), |version| version.cite())
    })))
}

fn connectivity_line(graph: &Graph<'_>) -> Option<Draft> {
    let logs = graph.cluster.logs().filter(|(namespace, _, log)| {
        namespace.ends_with("apiserver-operator") && log.age == LogAge::Current
    });
    logs.sorted_by_key(|(namespace, pod, _)| (*namespace, *pod)).find_map(|(namespace, pod, log)| {
        let line = graph.cluster.tail(log, 500).into_iter().rfind(|line| line.body().contains(WAITING))?;
        let draft = Draft::new(
            Standing::FalseLead,
            &kinds::POD.subject(namespace, pod),
            "\"ConnectivityCheckController is waiting\" is no network fault",
        );
        Some(
            draft
                .detail("That controller pauses during every update, and logs this until the update ends.")
                .citing([line.cite(WAITING)]),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn the_skew_warning_is_a_false_lead_only_during_an_update() {
        assert_eq!(RULE.roles(&mustsee_example::broken()), [Role::Note, Role::Note]);
        assert_eq!(
            RULE.roles(healthy().set(
                "ClusterOperator",
                "etcd",
                condition("Upgradeable=False", 60, "Backup", "no")
            )),
            [Role::Risk]
        );
    }
}
