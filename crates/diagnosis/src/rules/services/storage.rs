//! A pod or the registry has no usable storage.

use mustsee_cluster::Presence;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "storage",
    explanation: "A pod waits for a claim that is unbound, missing or being deleted, or for a volume that \
                  does not attach or mount; or the registry has no storage configured. A claim that waits \
                  for its first consumer does not count.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

const RISK: &str = "Deleting a claim or a volume can destroy its data.";

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    claims(graph).chain(volumes(graph)).chain(registry(graph)).collect()
}

fn claims(graph: &Graph<'_>) -> impl Iterator<Item = Draft> {
    let cluster = graph.cluster;
    let is_waiting_its_turn = |claim: &Fault<'_>| {
        let class = cluster.get(kinds::STORAGE_CLASS, "", claim.object.at("spec.storageClassName").str());
        claim.state == "Pending"
            && claim.clues.len() == 1
            && class.is_some_and(|class| class.at("volumeBindingMode").str() == "WaitForFirstConsumer")
    };
    let unusable = graph.faults_of(kinds::CLAIM).filter(move |claim| !is_waiting_its_turn(claim));
    grouped(unusable, |claim| {
        (claim.object.namespace(), claim.object.at("spec.storageClassName").str(), &claim.state)
    })
    .map(move |claims| {
        let (first, class) = (claims[0], claims[0].object.at("spec.storageClassName").str());
        let why = match cluster.presence(kinds::STORAGE_CLASS, "", class) {
            Presence::Absent(_) if !class.is_empty() => format!(": storage class {class} does not exist"),
            _ if first.clues.len() > 1 => format!(": {}", innermost(first.clues[0].text())),
            _ => String::new(),
        };
        let is_used = claims
            .iter()
            .filter_map(|claim| graph.place(claim.subject()))
            .any(|place| graph.links.iter().any(|targets| targets.contains(&place)));
        let standing = if !first.is_lasting {
            Standing::Young
        } else if is_used {
            Standing::Everyday
        } else {
            Standing::Latent
        };
        Draft::new(standing, first.subject(), format!("{} is {}{why}", first.subject(), first.state))
            .detail(format!(
                "No pod can start with {}. Such a fault is often old, and shows only when an update \
                 replaces the pod.",
                some_of(claims.iter().map(|claim| claim.object.name()))
            ))
            .remedy(
                "Provide the storage class or a matching volume, or mend the provisioner. A claim that is \
                 being deleted must be made again.",
                RISK,
            )
            .since(first.since)
            .covering(claims.iter().map(|claim| claim.subject()))
            .citing(first.clues.iter().map(Clue::cite))
    })
}

fn volumes(graph: &Graph<'_>) -> impl Iterator<Item = Draft> {
    let failure = pattern!(concat!(
        r#"persistentvolumeclaim "([^"]+)" (?:not found|is being deleted)"#,
        r#"|unbound immediate PersistentVolumeClaims|AttachVolume\.\w+ failed"#,
        r#"|Multi-Attach error|MountVolume\.MountDevice failed|mount failed"#
    ));
    pods_by_workload(graph, |pod| pod.says(failure)).filter_map(|pods| {
        let hit = pods[0].hit(failure)?;
        let claim = pods[0]
            .object
            .at("spec.volumes")
            .items()
            .find_map(|volume| volume.at("persistentVolumeClaim.claimName").text());
        let draft = workload_draft(&pods, &format!("cannot get its volume: {}", innermost(hit.clue.text())))
            .detail("The pod cannot start until the volume is bound, attached and mounted.")
            .remedy("Recreate the missing claim, or mend the storage behind it.", RISK)
            .citing([hit.cite()]);
        let subject = Some(hit.part(1))
            .filter(|name| !name.is_empty())
            .or(claim)
            .map(|claim| kinds::CLAIM.subject(pods[0].object.namespace(), claim));
        Some(Draft { subject: subject.unwrap_or(draft.subject.clone()), ..draft })
    })
}

fn registry(graph: &Graph<'_>) -> Option<Draft> {
    let hits = graph.hits(pattern!("StorageNotConfigured|storage backend not configured"));
    let draft = Draft::new(
        Standing::Latent,
        &kinds::REGISTRY_CONFIG.subject("", "cluster"),
        "The image registry has no storage configured",
    )
    .detail("It is Managed, and this platform gives it no storage by itself.")
    .remedy(
        "Set `spec.storage` in `configs.imageregistry/cluster`, or set its `managementState` to Removed.",
        "With `emptyDir`, images are lost when the pod restarts.",
    );
    Some(draft.since(hits.first()?.fault.since).covering(subjects(&hits)).citing(hits.iter().map(Hit::cite)))
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn an_unbound_claim_counts_unless_it_waits_for_its_consumer() {
        let mut sketch = waiting("prometheus", 60, "ContainerCreating", "");
        sketch.patch(
            "Pod",
            "prometheus",
            json!({"spec": {"volumes": [{"persistentVolumeClaim": {"claimName": "db"}}]}}),
        );
        sketch.add(object(
            kinds::CLAIM,
            "openshift-monitoring/db",
            json!({"spec": {"storageClassName": "fast"}, "status": {"phase": "Pending"}}),
        ));
        RULE.blames(&sketch, "PersistentVolumeClaim openshift-monitoring/db");
        assert_eq!(
            RULE.roles(sketch.add(object(
                kinds::STORAGE_CLASS,
                "fast",
                json!({"volumeBindingMode": "WaitForFirstConsumer"})
            ))),
            []
        );
    }
}
