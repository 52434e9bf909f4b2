//! A platform pod was admitted under an SCC that it cannot run with.

use mustsee_cluster::Object;

use crate::graph::is_platform;
use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "scc-changed",
    explanation: "A platform pod fails with an error that its `openshift.io/scc` explains, and that SCC is \
                  a custom one or a stock one with a changed priority or file-system setting. Custom SCCs \
                  that no failing platform pod uses do not count.",
    needs: Needs::Kinds(&[kinds::SCC, kinds::POD]),
    check,
};

const STOCK: &str = "anyuid hostaccess hostmount-anyuid hostnetwork nonroot privileged restricted \
                     node-exporter machine-api-termination-handler nested-container";

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let mut hits = graph.hits(pattern!(concat!(
        r"runAsNonRoot|non-root policy|(?i:read-only file system|permission denied",
        r"|operation not permitted)"
    )));
    hits.retain(|hit| hit.fault.pod().is_some() && is_platform(hit.fault.object.namespace()));
    let applied = |hit: &Hit<'_, '_>| hit.fault.object.annotation("openshift.io/scc").to_string();
    let draft = |hits: Vec<Hit<'_, '_>>| {
        let name = applied(&hits[0]);
        let scc = graph.cluster.get(kinds::SCC, "", &name);
        let is_stock = STOCK.split(' ').contains(&name.trim_end_matches("-v2").trim_end_matches("-v3"));
        if name.is_empty() || (is_stock && !scc.is_some_and(is_altered)) {
            return None;
        }
        let subject = kinds::SCC.subject("", &name);
        let priority = scc.map(|scc| scc.at("priority")).filter(|priority| !priority.is_empty());
        let reason = priority.map_or("It wins over the SCC that they were written for".into(), |priority| {
            format!("With priority {priority} it wins over the SCC that they were written for")
        });
        let workloads = some_of(hits.iter().map(|hit| hit.fault.object.workload().name()));
        let draft = Draft::new(
            Standing::Everyday,
            &subject,
            format!("{subject} is applied to platform pods, which cannot run under it"),
        )
        .detail(format!(
            "{reason}, and operators may use any SCC. The change can be far older than the update, which \
             only recreated the pods of {workloads}. They fail with: {}",
            innermost(hits[0].clue.text())
        ))
        .remedy(
            "Remove its priority or restore its defaults, then delete the failing pods so that they are \
             admitted again.",
            "Workloads that rely on its priority may get another SCC when they next restart.",
        )
        .since(hits[0].fault.since)
        .covering(subjects(&hits))
        .citing(scc.map(|scc| priority.map_or_else(|| scc.cite(), |priority| priority.cite())))
        .citing(
            hits.iter().flat_map(|hit| [hit.fault.object.annotation("openshift.io/scc").cite(), hit.cite()]),
        );
        Some(draft.unproven_if(scc.is_none(), "oc get scc -o yaml"))
    };
    grouped(hits, applied).filter_map(draft).collect()
}

fn is_altered(scc: Object<'_>) -> bool {
    let is_open = matches!(scc.name(), "anyuid" | "privileged" | "hostmount-anyuid");
    scc.at("priority").int() != if scc.name() == "anyuid" { 10 } else { 0 }
        || scc.at("readOnlyRootFilesystem").is_true()
        || (is_open && scc.at("runAsUser.type").text().is_some_and(|strategy| strategy != "RunAsAny"))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_custom_scc_is_blamed_and_a_stock_one_is_not() {
        let under = |scc: &str| {
            waiting(
                "console",
                60,
                "CreateContainerConfigError",
                "container has runAsNonRoot and image will run as root",
            )
            .patch("Pod", "console", json!({"metadata": {"annotations": {"openshift.io/scc": scc}}}))
            .add(object(kinds::SCC, scc, json!({"priority": 10})))
            .clone()
        };
        RULE.blames(&under("scanner"), "SecurityContextConstraints scanner");
        assert_eq!(RULE.roles(&under("anyuid")), []);
    }
}
