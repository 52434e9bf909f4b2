//! A node is not Ready.

use mustsee_cluster::kube::Node;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "node-down",
    explanation: "Nodes have been not Ready for longer than a reboot takes, or operators name such a node \
                  that was not collected. All that fails because of them is folded in. The minutes of a \
                  planned reboot do not count.",
    needs: Needs::Kinds(&[kinds::NODE]),
    check,
};

/// Every member of these is tied to one control-plane node.
const ON_EACH_MASTER: [&str; 2] = ["etcd", "control-plane-machine-set"];

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let down = graph.faults_of(kinds::NODE).filter(|fault| Node(fault.object).not_ready().is_some());
    let draft = |faults: Vec<&Fault<'_>>| {
        let (first, nodes) = (faults[0], faults.iter().map(|fault| fault.subject().clone()).collect_vec());
        let node = Node(first.object);
        let is_rebooting = node.is_changing_config();
        let is_silent = node.not_ready().is_some_and(|down| down.status() == "Unknown");
        let state = if is_rebooting && is_silent {
            "did not come back from the reboot of its update".into()
        } else {
            format!("stopped being Ready: {}", innermost(first.clues[0].text()))
        };
        let has_updated_peer = node.pool().is_some_and(|pool| {
            pool.nodes().any(|peer| peer.daemon("currentConfig").str() == node.daemon("desiredConfig").str())
        });
        let hint = match () {
            _ if !is_rebooting => "",
            _ if has_updated_peer => " Its peers took the same update, which points at this machine.",
            _ => {
                " It is the first of its pool to take the update, so the new OS or configuration may be at \
                 fault."
            }
        };
        let unknown =
            if is_silent { " A dead node gives no logs, so the reason is not in the bundle." } else { "" };
        let draft = Draft::new(
            if faults.iter().any(|fault| fault.is_lasting) { Standing::Cause } else { Standing::Young },
            first.subject(),
            format!("{} {state}", nodes_phrase(&nodes)),
        )
        .detail(format!("Not Ready{}.{hint}{unknown}", graph.duration(first.since)))
        .since(first.since)
        .shared_by(&nodes)
        .citing(faults.iter().map(|fault| fault.clues[0].cite()))
        .citing(is_rebooting.then(|| node.daemon("desiredConfig").cite()));
        // A DaemonSet that is short by exactly the dead nodes follows from them.
        let is_short_by_them = |set: &&Fault<'_>| {
            set.object.at("status.numberUnavailable").int() <= nodes.len() as i64
                && graph.links[graph.place(set.subject()).unwrap_or(0)].is_empty()
        };
        with_remedy(
            draft.covering(graph.faults_of(kinds::DAEMON_SET).filter(is_short_by_them).map(Fault::subject)),
        )
    };
    let known =
        grouped(down.sorted_by_key(|fault| (!Node(fault.object).is_control_plane(), fault.since)), |fault| {
            (!fault.is_lasting, gist(fault.clues[0].text()))
        })
        .map(draft);
    known.chain(only_named(graph)).collect()
}

fn only_named(graph: &Graph<'_>) -> Vec<Draft> {
    let mut hits = graph.hits(pattern!(r#"node "([^"]+)" not ready(?: since [^\n]*? because ([^\n]*))?"#));
    hits.retain(|hit| graph.cluster.node(hit.part(1)).is_none());
    let draft = |hits: Vec<Hit<'_, '_>>| {
        let name = hits[0].part(1);
        let mentioning =
            graph.faults.iter().filter(|fault| fault.clues.iter().any(|clue| clue.text().contains(name)));
        let short = graph.hits(pattern!(concat!(
            r"requested instances are unavailable|rollout is not making progress",
            r"|daemonset \S+ is not ready|pool master"
        )));
        let draft = Draft::new(
            Standing::Latent,
            &kinds::NODE.subject("", name),
            format!("Node {name} is not Ready, by the account of {}", count_of(hits.len(), "operator")),
        )
        .detail(format!(
            "The Node itself is not in the input. The operators give this reason: {}",
            brief(hits[0].part(2))
        ))
        .since(hits[0].fault.since)
        .covering(
            mentioning
                .map(Fault::subject)
                .chain(graph.failing_operators(&ON_EACH_MASTER))
                .chain(subjects(&short)),
        );
        with_remedy(draft.citing(hits.iter().map(Hit::cite))).unproven(format!("oc adm inspect node/{name}"))
    };
    grouped(hits, |hit| hit.part(1)).map(draft).collect()
}

fn with_remedy(draft: Draft) -> Draft {
    draft.remedy(
        "Get the machine's console output and journal, and mend it. Pause its pool if the fault will repeat \
         on the next node.",
        "Never reboot a second control-plane node while one is down: etcd loses its quorum.",
    )
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_dead_master_is_one_cause_and_a_reboot_is_none() {
        let down_for = |age| {
            let mut sketch = healthy();
            sketch.patch("Node", "master-0", daemon_says(&[("desiredConfig", "new")])).set(
                "Node",
                "master-0",
                condition("Ready=Unknown", age, "NodeStatusUnknown", "Kubelet stopped"),
            );
            sketch
                .patch("Pod", "", unready(age, json!({})))
                .set(
                    "ClusterOperator",
                    "etcd",
                    condition("Degraded", age - 2, "Members", "2 of 3 members are available"),
                )
                .clone()
        };
        assert!(RULE.blames(&down_for(90), "Node master-0").explains.len() > 10);
        assert_eq!(RULE.roles(&down_for(4)), []);
    }
}
