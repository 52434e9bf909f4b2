//! Which findings are fixed, new or still there in a later capture of a cluster.

use itertools::Itertools;
use mustsee_api::{Finding, FindingChange, FindingStatus, Role, Triage};
use mustsee_cluster::{Cluster, Kind, Presence};
use rustc_hash::FxHashSet;

/// The new ones first. `later` is the cluster that `after` is of.
pub fn finding_changes(before: &Triage, after: &Triage, later: &Cluster) -> Vec<FindingChange> {
    let keys =
        |triage: &Triage| triage.findings.iter().map(|finding| finding.key.clone()).collect::<FxHashSet<_>>();
    let (old, new) = (keys(before), keys(after));
    let serious = after.findings.iter().filter(|finding| finding.role <= Role::Symptom);
    let failing: FxHashSet<_> = serious
        .flat_map(|finding| finding.explains.iter().chain([&finding.subject]))
        .chain(after.suppressed.iter().map(|lesser| &lesser.subject))
        .collect();
    let fate_of_gone = |finding: &Finding| {
        let subject = &finding.subject;
        let namespace = subject.namespace.as_deref().unwrap_or_default();
        let is_shown =
            !matches!(later.presence(Kind::of(subject), namespace, &subject.name), Presence::NotCollected);
        // A cause that neither gather collects is judged by what it held up.
        let is_collected = is_shown || finding.explains.iter().any(|effect| later.find(effect).is_some());
        match () {
            _ if failing.contains(subject) && finding.role != Role::Risk => FindingStatus::StillThere,
            _ if !is_collected || later.is_cut_short() => FindingStatus::Unknown,
            _ if after.not_checked.iter().any(|skipped| skipped.rule == finding.rule) => {
                FindingStatus::Unknown
            }
            _ => FindingStatus::Fixed,
        }
    };
    let present = listed(after).map(|finding| {
        (if old.contains(&finding.key) { FindingStatus::StillThere } else { FindingStatus::New }, finding)
    });
    let gone = listed(before).filter_map(|finding| match new.contains(&finding.key) {
        true => {
            listed(after).all(|own| own.key != finding.key).then_some((FindingStatus::StillThere, finding))
        }
        false => Some((fate_of_gone(finding), finding)),
    });
    let change = |(status, finding): (FindingStatus, &Finding)| FindingChange {
        status,
        key: finding.key.clone(),
        title: finding.title.clone(),
        role: finding.role,
        subject: finding.subject.clone(),
    };
    present.chain(gone).sorted_by_key(|(status, _)| *status).map(change).collect()
}

/// Notes and mere consequences come and go with the rest.
fn listed(triage: &Triage) -> impl Iterator<Item = &Finding> {
    triage.findings.iter().filter(|finding| finding.role != Role::Note && finding.follows_from.is_none())
}
