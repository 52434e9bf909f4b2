//! Something needs a Secret or ConfigMap that is not there.

use mustsee_api::Subject;
use mustsee_cluster::Presence;
use mustsee_cluster::kube::Operator;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "missing-reference",
    explanation: "A pod or an operator keeps failing with `secret \"x\" not found` or the like, and the \
                  bundle does not hold that object. If it exists by capture time, the error is old and does \
                  not count.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let cluster = graph.cluster;
    let named = |hit: &Hit<'_, '_>| -> Option<Subject> {
        let kind = kinds::by_name(hit.part(1))?;
        let object = hit.fault.object;
        // An operator's message leaves out the namespace. What users give it stands in openshift-config.
        let namespace =
            if object.kind() == kinds::CLUSTER_OPERATOR { "openshift-config" } else { object.namespace() };
        let is_elsewhere = Operator(object)
            .namespaces()
            .any(|namespace| cluster.get(kind, namespace, hit.part(2)).is_some());
        (!namespace.is_empty() && !is_elsewhere && cluster.get(kind, namespace, hit.part(2)).is_none())
            .then(|| kind.subject(namespace, hit.part(2)))
    };
    let hits = graph.hits(pattern!(r#"(?i)\b(secret|configmap)s? \\*"([a-z0-9.-]+)\\*" not found"#));
    let hits = hits
        .into_iter()
        .filter_map(|hit| Some((named(&hit)?, hit)))
        .filter(|(_, hit)| graph.situation.phase != Phase::Installing || hit.fault.pod().is_some());
    let draft = |group: Vec<(Subject, Hit<'_, '_>)>| {
        let (subject, hit) = &group[group.len() - 1];
        let list = match cluster.presence(
            kinds::Kind::of(subject),
            subject.namespace.as_deref().unwrap_or_default(),
            &subject.name,
        ) {
            Presence::Absent(list) => Some(list),
            _ => None,
        };
        let standing = if hit.fault.is_lasting && graph.situation.phase != Phase::Installing {
            Standing::Everyday
        } else {
            Standing::Young
        };
        let user = hit.fault.object.workload().subject();
        Draft::new(standing, subject, format!("{subject} is missing, and {user} needs it"))
            .detail(format!("It says: {}", innermost(hit.clue.text())))
            .remedy(
                "Recreate it or remove the reference. If an operator should make it, such as service-ca for \
                 a serving certificate, check that operator.",
                "Low.",
            )
            .confidence(if hit.fault.pod().is_some() { Confidence::Confirmed } else { Confidence::Probable })
            .since(hit.fault.since)
            .shared_by(group.iter().map(|(_, hit)| hit.subject()))
            .unproven_if(
                list.is_none(),
                format!(
                    "oc -n {} get {}",
                    subject.namespace.as_deref().unwrap_or_default(),
                    subject.kind.to_lowercase()
                ),
            )
            .citing(list)
            .citing(group.iter().map(|(_, hit)| hit.cite()))
    };
    grouped(hits, |(subject, _)| subject.name.clone()).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn the_error_counts_only_while_the_object_is_missing() {
        let mut sketch = waiting(
            "console",
            60,
            "ContainerCreating",
            "MountVolume.SetUp failed: secret \"theme\" not found",
        );
        RULE.blames(&sketch, "Secret openshift-console/theme");
        assert_eq!(RULE.roles(sketch.add(object(kinds::SECRET, "openshift-console/theme", json!({})))), []);
    }
}
