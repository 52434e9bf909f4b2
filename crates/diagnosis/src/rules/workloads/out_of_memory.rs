//! A container keeps being killed for its memory use.

use mustsee_cluster::Field;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "out-of-memory",
    explanation: "A failing container was last ended as OOMKilled, and has restarted several times. A limit \
                  of its own tells it from an exhausted node. One old kill, or exit code 137 alone, does \
                  not count.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let draft = |pods: Vec<&Fault<'_>>| {
        let status = killed(pods[0])?;
        let name = status.get("name").str();
        let limit = pods[0]
            .object
            .at("spec.containers")
            .item_with("name", name)
            .map(|container| container.at("resources.limits.memory"))
            .filter(|limit| !limit.is_empty());
        let (why, remedy) = match limit {
            Some(limit) => (
                format!("its limit of {limit}"),
                "Raise or remove the limit, or find what makes it use more. A LimitRange may have set it.",
            ),
            None => (
                "the node's memory, since it has no limit".to_owned(),
                "Enlarge the node, or move what fills it.",
            ),
        };
        let draft = workload_draft(&pods, "keeps running out of memory (OOMKilled)")
            .detail(format!(
                "Container {name} has restarted {} times. It reaches {why}.",
                status.get("restartCount")
            ))
            .remedy(remedy, "The pod is recreated.")
            .citing(
                [status.at("lastState.terminated.reason").cite()]
                    .into_iter()
                    .chain(limit.map(|limit| limit.cite())),
            );
        Some(if limit.is_some() { Draft { rests_on: Vec::new(), ..draft } } else { draft })
    };
    pods_by_workload(graph, |pod| killed(pod).is_some()).filter_map(draft).collect()
}

fn killed<'c>(fault: &Fault<'c>) -> Option<Field<'c>> {
    fault.pod()?.containers().find(|status| {
        status.at("lastState.terminated.reason").str() == "OOMKilled" && status.get("restartCount").int() >= 2
    })
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn only_oom_kills_count() {
        RULE.blames(&crashing("prometheus", "OOMKilled"), "Deployment openshift-monitoring/prometheus");
        assert_eq!(RULE.roles(&crashing("prometheus", "Error")), []);
    }
}
