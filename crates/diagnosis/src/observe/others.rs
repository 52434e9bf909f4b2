//! The faults of every other kind, told by the conventions that most APIs share.

use itertools::Itertools;
use mustsee_api::{Health, Span, Subject};
use mustsee_cluster::kube::Trouble;
use mustsee_cluster::{Cluster, Kind, Object, kinds};
use mustsee_signatures::Judgement;
use rustc_hash::FxHashSet;

use super::Warnings;
use super::singled_out::{is_history, is_singled_out};
use crate::model::{Clue, Fault, FaultState};
use crate::situation::Situation;

/// Nothing here knows what is normal for these kinds, so they get long.
const PATIENCE: Span = Span::minutes(30);

/// Kinds that are judged elsewhere, or whose failure is only history.
pub(super) const JUDGED_ELSEWHERE: [Kind<'static>; 21] = [
    kinds::CLUSTER_VERSION,
    kinds::CLUSTER_OPERATOR,
    kinds::POOL,
    kinds::NODE,
    kinds::API_SERVICE,
    kinds::DEPLOYMENT,
    kinds::DAEMON_SET,
    kinds::STATEFUL_SET,
    kinds::REPLICA_SET,
    kinds::POD,
    kinds::CLAIM,
    kinds::EVENT,
    kinds::NEW_EVENT,
    kinds::CRD,
    kinds::CONFIG_MAP,
    kinds::SECRET,
    kinds::CSR,
    kinds::CONNECTIVITY_CHECK,
    kinds::ENDPOINT_SLICE,
    kinds::MACHINE_CONFIG,
    kinds::ENDPOINTS,
];

pub(super) fn faults<'c>(
    cluster: &'c Cluster,
    situation: &Situation<'c>,
    warnings: &Warnings<'c>,
    judged: &[Judgement<'c>],
) -> Vec<Fault<'c>> {
    let of_packs: FxHashSet<&Subject> = judged.iter().map(|judgement| judgement.object.subject()).collect();
    // A ClusterOperator sums up its own resources, and knows which of their conditions matter.
    let is_summed_up = |kind: &Kind<'_>| {
        kind.group.ends_with("operator.openshift.io") && cluster.has(kinds::CLUSTER_OPERATOR)
    };
    let has_no_status = |kind: &Kind<'_>| kind.group.starts_with("rbac.") || kind.name == "APIRequestCount";
    let kinds = cluster
        .kinds()
        .filter(|kind| !JUDGED_ELSEWHERE.contains(kind) && !is_summed_up(kind) && !has_no_status(kind));
    kinds
        .flat_map(|kind| cluster.all(kind))
        .filter(|object| !of_packs.contains(object.subject()))
        .filter_map(|object| fault(situation, warnings, object))
        .collect()
}

fn fault<'c>(situation: &Situation<'c>, warnings: &Warnings<'c>, object: Object<'c>) -> Option<Fault<'c>> {
    let is_third_party = object.kind().is_third_party() && object.mentions("status");
    let signs = [
        "conditions",
        "Failed",
        "Error",
        "Lost",
        "Terminating",
        "Provision",
        "errorMessage",
        "TRANSIENT_FAILURE",
    ];
    // OLM copies a CSV into every namespace.
    let is_idle_csv = || {
        object.kind() == kinds::CSV
            && (!object.mentions("Failed") || object.at("status.reason").str() == "Copied")
    };
    if !(is_third_party || object.mentions_any(&signs)) || is_history(object) || is_idle_csv() {
        return None;
    }
    if is_third_party && object.is_suspended() {
        return None;
    }
    if let Some(trouble) = is_third_party.then(|| object.trouble()).flatten() {
        return by_convention(situation, warnings, object, &trouble);
    }
    let (status, phase) = (object.at("status"), object.at("status.phase"));
    let is_failure = |condition: &mustsee_cluster::kube::Condition<'_>| {
        let is_common = matches!(
            condition.name(),
            "Ready" | "Available" | "Degraded" | "Failed" | "Failing" | "Installed"
        ) || object.kind() == kinds::SUBSCRIPTION && condition.name().ends_with("Failed");
        condition.health() == Health::Bad
            && (is_common || is_singled_out(object) || object.kind() == kinds::NAMESPACE)
    };
    let failure = object.conditions().find(is_failure);
    let catalogue = status.at("connectionState.lastObservedState");
    let lacks_node = object.kind() == kinds::MACHINE
        && matches!(phase.str(), "Provisioning" | "Provisioned")
        && status.get("nodeRef").is_empty();
    let (state, clue, since) = match phase.str() {
        "Failed" | "Error" | "Lost" => (
            FaultState::Failing,
            Clue::field(phase),
            status.get("lastTransitionTime").or(status.get("lastUpdated")).time(),
        ),
        "Terminating" => {
            (FaultState::Terminating, Clue::field(phase), object.at("metadata.deletionTimestamp").time())
        }
        _ if lacks_node => (FaultState::Starting, Clue::field(phase), object.created()),
        _ if let Some(failure) = failure => (FaultState::Failing, Clue::condition(failure), failure.since()),
        _ if !status.get("errorMessage").is_empty() => {
            (FaultState::Failing, Clue::field(status.get("errorMessage")), None)
        }
        _ if catalogue.str() == "TRANSIENT_FAILURE" && is_singled_out(object) => {
            (FaultState::Failing, Clue::field(catalogue), None)
        }
        _ => return None,
    };
    let is_final = object.kind() == kinds::MACHINE && state == FaultState::Failing && phase.str() == "Failed";
    let is_persistent = is_final
        || situation.has_lasted(since, PATIENCE) && (lacks_node || !situation.is_install_advancing());
    let mut fault = Fault { since, ..Fault::new(object, state, clue, is_persistent) };
    let provider = status
        .at("providerStatus.conditions")
        .items()
        .filter(|condition| condition.get("reason").str().contains("Failed"));
    let messages = [status.get("errorMessage"), status.get("message")]
        .into_iter()
        .chain(provider.map(|condition| condition.get("message")));
    let is_significant = |condition: &mustsee_cluster::kube::Condition<'_>| {
        condition.status() == "True"
            && (condition.health() != Health::Good && condition.name() == "Progressing"
                || condition.name().starts_with("Namespace"))
    };
    let conditions = object
        .conditions()
        .filter(|condition| is_significant(condition) || is_failure(condition))
        // That objects remain says less than why they do.
        .sorted_by_key(|condition| condition.name() == "NamespaceContentRemaining")
        .map(Clue::condition);
    let events = warnings.about(object, since);
    fault.clues.splice(
        ..0,
        messages.filter(|message| !message.is_empty()).map(Clue::field).chain(conditions).chain(events),
    );
    Some(fault)
}

fn by_convention<'c>(
    situation: &Situation<'c>,
    warnings: &Warnings<'c>,
    object: Object<'c>,
    trouble: &Trouble<'c>,
) -> Option<Fault<'c>> {
    let since = trouble.conditions.iter().find_map(|condition| condition.since());
    let messages = ["errorMessage", "errorDescription", "message"].map(|key| object.at("status").get(key));
    let fields = messages.iter().filter(|message| message.text().is_some()).chain(&trouble.fields);
    let conditions = trouble.conditions.iter().copied().map(Clue::condition);
    let clues =
        conditions.chain(fields.copied().map(Clue::field)).chain(warnings.about(object, since)).collect_vec();
    let is_persistent = situation.has_lasted(since, PATIENCE) && !situation.is_install_advancing();
    Fault::with_clues(object, FaultState::Failing, since, clues, is_persistent)
}
