//! A probe asks for a path that the image does not serve.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "stale-probe",
    explanation: "A pod stays unready because its probe gets 404. After a rollback this means that the \
                  older image runs with a probe that the newer release added. Probes that fail in other \
                  ways are left to other rules.",
    needs: Needs::Kinds(&[kinds::POD, kinds::EVENT]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let not_found = pattern!("probe failed with statuscode: 404");
    let is_rolling_back = graph.cluster.version().is_some_and(|version| version.is_rolling_back());
    let draft = |pods: Vec<&Fault<'_>>| {
        let (pod, workload) = (pods[0].object, pods[0].object.workload());
        let containers = pod.at("spec.containers").items();
        let probed = containers
            .map(|container| {
                (
                    container,
                    container
                        .at("readinessProbe.httpGet.path")
                        .or(container.at("livenessProbe.httpGet.path")),
                )
            })
            .find(|(_, path)| !path.is_empty());
        let sets = graph
            .cluster
            .within(kinds::REPLICA_SET, pod.namespace())
            .filter(|set| set.workload() == workload);
        let mut templates = sets.flat_map(|set| set.at("spec.template.spec.containers").items());
        let unprobed = templates.find(|old| {
            old.get("readinessProbe").is_empty()
                && probed.is_some_and(|(new, _)| new.get("image").str() == old.get("image").str())
        });
        let story = if is_rolling_back {
            "The rollback restored the older image but kept the probes that the newer release added."
        } else {
            "The image does not serve the path that the probe asks for."
        };
        let earlier =
            if unprobed.is_some() { " An earlier ReplicaSet ran the same image without them." } else { "" };
        workload_draft(
            &pods,
            &format!(
                "never becomes ready: its probe of {} gets 404",
                probed.map_or("a path", |(_, path)| path.str())
            ),
        )
        .detail(format!("{story}{earlier}"))
        .remedy(
            format!(
                "Remove or correct the readiness and liveness probes: `oc -n {} edit {}/{}`",
                pod.namespace(),
                workload.kind().plural(),
                workload.name()
            ),
            "Low: the pod is recreated.",
        )
        .confidence(if unprobed.is_some() { Confidence::Confirmed } else { Confidence::Probable })
        .citing(pods[0].hit(not_found).map(|hit| hit.clue.cite_phrase("404")))
        .citing(
            probed
                .map(|(_, path)| path.cite())
                .into_iter()
                .chain(unprobed.map(|old| old.get("image").cite())),
        )
    };
    // The probe is the root: what the pod's log complains of does not explain it.
    pods_by_workload(graph, |pod| pod.says(not_found))
        .map(|pods| Draft { rests_on: Vec::new(), ..draft(pods) })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn only_a_404_counts() {
        let probed = |code| {
            let message = format!("Readiness probe failed: HTTP probe failed with statuscode: {code}");
            healthy()
                .patch("Pod", "console", unready(60, json!({})))
                .add(event(
                    "Warning",
                    kinds::POD,
                    "openshift-console/console-b4xzq",
                    [60, 1],
                    "Unhealthy",
                    &message,
                ))
                .clone()
        };
        RULE.blames(&probed(404), "Deployment openshift-console/console");
        assert_eq!(RULE.roles(&probed(503)), []);
    }
}
