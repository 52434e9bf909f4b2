//! The API server refuses a manifest of the release.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "manifest-rejected",
    explanation: "The cluster-version operator or another operator keeps applying an object that the API \
                  server calls invalid or forbidden. The underlying error is taken from the log. A conflict \
                  or an unreachable server passes by itself, and does not count.",
    needs: Needs::Kinds(&[kinds::CLUSTER_VERSION]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let rejection = pattern!(concat!(
        r#"Could not update (\w+) "([^"]+)" \(\d+ of \d+\): the (?:object is invalid"#,
        r#"|server has forbidden)|could not apply \((?:[^)]*Kind=)?(\w+)\) (\S+): .*is"#,
        r#" invalid"#
    ));
    let draft = |hits: Vec<Hit<'_, '_>>| {
        let hit = &hits[0];
        let (kind, path) =
            if hit.part(1).is_empty() { (hit.part(3), hit.part(4)) } else { (hit.part(1), hit.part(2)) };
        let (namespace, name) = path.split_once('/').unwrap_or(("", path));
        let known = kinds::by_name(kind)
            .or_else(|| graph.cluster.kinds().find(|known| known.name.eq_ignore_ascii_case(kind)));
        let subject = known.unwrap_or(kinds::Kind::new("", kind)).subject(namespace, name);
        let logs = graph
            .cluster
            .logs()
            .filter(|(namespace, ..)| *namespace == "openshift-cluster-version")
            .sorted_by_key(|(_, pod, log)| (log.age, *pod));
        let mut errors = logs
            .flat_map(|(.., log)| graph.cluster.tail(log, 3000))
            .filter(|line| line.body().contains("error running apply") && line.body().contains(path));
        let logged = errors.next_back();
        let error = logged.as_ref().map_or(hit.clue.text(), |line| line.message());
        Draft::new(
            Standing::Latent,
            &subject,
            format!("The API server rejects the release's {subject}: {}", innermost(error)),
        )
        .detail(
            "The same object is refused on every retry. That is usually a product bug that the cluster's \
             past exposes, or a manual change to a field that cannot be changed back. \"Possibly due to \
             local cluster configuration\" is stock wording.",
        )
        .remedy(
            "Undo any manual change to the named field. Otherwise look for a known issue with this pair of \
             releases, and move to a fixed one.",
            "Save the object before you edit it. Do not roll back.",
        )
        .since(hit.fault.since)
        .covering(subjects(&hits))
        .citing(logged.iter().map(|line| line.cite("error running apply")))
        .citing([hit.cite()])
        .unproven_if(
            logged.is_none() && !hit.part(1).is_empty(),
            "oc -n openshift-cluster-version logs deployment/cluster-version-operator",
        )
    };
    let mut hits = graph.hits(rejection);
    // A webhook's refusal is that webhook's fault.
    hits.retain(|hit| !hit.clue.text().contains("webhook \""));
    grouped(hits, |hit| hit.part(0).to_owned()).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn an_invalid_manifest_is_the_cause_and_a_conflict_is_not() {
        let failing = |cause| {
            failing_update(&format!("Could not update service \"openshift-dns/metrics\" (5 of 9): {cause}"))
        };
        RULE.blames(
            &failing("the object is invalid, possibly due to local cluster configuration"),
            "Service openshift-dns/metrics",
        );
        assert_eq!(RULE.roles(&failing("someone else is updating this resource")), []);
    }
}
