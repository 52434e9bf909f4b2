//! A workload's rollout, revisions and pods.

use std::cmp::Reverse;

use itertools::Itertools;
use mustsee_api::{Health, LinkTarget, Row, Section};
use mustsee_cluster::{Kind, Object, kinds};

use super::parts::{facts, pods, table, titled};
use crate::tables::{age, label_selector, pairs};

pub(super) fn sections(workload: Object<'_>) -> Vec<Section> {
    [Some(rollout(workload)), Some(pods(workload)), revisions(workload)].into_iter().flatten().collect()
}

fn rollout(workload: Object<'_>) -> Section {
    let (status, strategy) =
        (workload.at("status"), workload.at("spec.strategy").or(workload.at("spec.updateStrategy")));
    let updated = status.get("updatedReplicas").or(status.get("updatedNumberScheduled")).int();
    let state = workload.replicas().map(|replicas| {
        let (wanted, ready) = (replicas.wanted.int(), replicas.ready.int());
        let is_unseen = !status.get("observedGeneration").is_empty()
            && status.get("observedGeneration").int() < workload.at("metadata.generation").int();
        let state = match () {
            _ if workload.at("spec.paused").is_true() => "Paused",
            _ if workload.condition_is("Progressing", "False").is_some() => "Past its deadline",
            _ if is_unseen => "Its controller has not seen the latest change",
            _ if updated < wanted || status.get("replicas").int() > wanted => "Under way",
            _ if ready < wanted => "Waiting for pods to be available",
            _ => "Complete",
        };
        format!("{state}: {updated} of {wanted} updated, {ready} available")
    });
    let limits = Some(strategy.get("rollingUpdate")).filter(|limits| !limits.is_empty()).map(pairs);
    let facts = facts([
        ("State", state.unwrap_or_default()),
        ("Strategy", strategy.get("type").text().map(str::to_owned).into_iter().chain(limits).join(" ")),
        ("Selector", label_selector(workload.at("spec.selector"))),
    ]);
    Section { facts, ..titled("Rollout") }
}

fn revisions(workload: Object<'_>) -> Option<Section> {
    let number = |revision: &Object<'_>| {
        revision
            .annotation("deployment.kubernetes.io/revision")
            .str()
            .parse()
            .unwrap_or(revision.at("revision").int())
    };
    let all = [kinds::REPLICA_SET, Kind::new("apps", "ControllerRevision")]
        .into_iter()
        .flat_map(|kind| workload.cluster().within(kind, workload.namespace()));
    let row = |revision: Object<'_>| {
        let template = revision.at("spec.template").or(revision.at("data.spec.template"));
        let ready = (revision.kind() == kinds::REPLICA_SET).then(|| {
            format!("{}/{}", revision.at("status.readyReplicas").int(), revision.at("spec.replicas").int())
        });
        let images = template.at("spec.containers").items().map(|container| container.get("image")).join(",");
        let cells = vec![
            revision.name().to_owned(),
            number(&revision).to_string(),
            ready.unwrap_or_default(),
            age(revision.created(), revision),
            images,
        ];
        Row { target: LinkTarget::Object(revision.subject().clone()), health: Health::Neutral, cells }
    };
    let own = all
        .filter(|revision| revision.owner() == Some(workload))
        .sorted_by_key(|revision| Reverse(number(revision)));
    Some(Section {
        table: Some(table(&["NAME", "REVISION", "READY", "AGE", "IMAGES"], own.map(row))?),
        ..titled("Revisions")
    })
}
