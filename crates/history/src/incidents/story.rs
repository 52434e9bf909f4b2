//! What surrounds an incident in time. None of it is called a cause.

use std::cmp::Reverse;

use itertools::Itertools;
use mustsee_api::{Health, Incident, IncidentKind, Moment, Span, Time, Timeline, Transition, shorten};
use mustsee_cluster::kube::{Event, condition_health};
use mustsee_cluster::{Cluster, Kind, kinds};

use super::signs::{Change, ChangeKind, Sign};

const NEAR: Span = Span::minutes(5);
const JUST_BEFORE: Span = Span::minutes(15);
/// From the daemon's word to the kubelet's first report, on slow hardware.
const PLANNED_REBOOT: Span = Span::minutes(30);
const BURST: usize = 3;
const LISTED: usize = 4;

pub(super) struct Context<'c> {
    pub cluster: &'c Cluster,
    timeline: &'c Timeline,
    /// By time. The start of each incident has its kind; a condition that turned bad has none.
    troubles: Vec<(Option<IncidentKind>, Moment)>,
    /// By time.
    warnings: Vec<(Time, Event<'c>)>,
    /// By time.
    pub changes: Vec<Change>,
}

fn between<T>(sorted: &[T], at: impl Fn(&T) -> Time, from: Time, to: Time) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| at(item) < from)..];
    &rest[..rest.partition_point(|item| at(item) <= to)]
}

fn trouble(change: &Transition) -> Option<Moment> {
    let is_bad = Kind::of(&change.subject) != kinds::NODE
        && condition_health(Kind::of(&change.subject), &change.condition, &change.status) == Health::Bad;
    is_bad.then(|| {
        // A later message may be about something else.
        let message = change
            .message
            .lines()
            .next()
            .filter(|_| change.message_at.is_none())
            .map(|line| format!(": {}", shorten(line, 140)));
        let text = format!(
            "{} became {}={}{}",
            change.subject.name,
            change.condition,
            change.status,
            message.unwrap_or_default()
        );
        Moment { at: change.at, subject: change.subject.clone(), text, source: change.source.clone() }
    })
}

/// Adds the latest few of `changes`, which are sorted by time. A person's edit is rarer than a rollout, so it comes first.
pub(crate) fn add_changes(incident: &mut Incident, changes: &[Change]) {
    let before = between(changes, |change| change.moment.at, incident.from - JUST_BEFORE, incident.from);
    let chosen = before
        .iter()
        .rev()
        .unique_by(|change| &change.moment.text)
        .sorted_by_key(|change| change.kind != ChangeKind::Edit)
        .take(LISTED);
    incident.changed_before.extend(chosen.map(|change| change.moment.clone()));
    incident.changed_before.sort_by_key(|moment| moment.at);
}

impl<'c> Context<'c> {
    pub fn new(
        cluster: &'c Cluster,
        timeline: &'c Timeline,
        episodes: &[Vec<Sign>],
        mut changes: Vec<Change>,
    ) -> Context<'c> {
        // Each outage counts, where a storm or a slow period is one thing.
        let starts = episodes.iter().flat_map(|signs| {
            signs.iter().take(if signs[0].kind == IncidentKind::ApiOutage { usize::MAX } else { 1 })
        });
        let conditions = timeline.transitions.iter().filter_map(trouble).map(|moment| (None, moment));
        let troubles = starts.map(|sign| (Some(sign.kind), sign.moment.clone())).chain(conditions);
        let updates = timeline.history.iter().skip(1).filter_map(|entry| {
            let subject = kinds::CLUSTER_VERSION.subject("", "version");
            Some(Change::new(
                ChangeKind::Other,
                entry.started_at?,
                &subject,
                format!("The update to {} began", entry.version),
                entry.source.clone(),
            ))
        });
        changes.extend(updates);
        changes.sort_by_key(|change| change.moment.at);
        let warnings = cluster
            .warnings()
            .filter(|_| !episodes.is_empty())
            .filter_map(|event| Some((event.first_seen()?, event)));
        Context {
            cluster,
            timeline,
            warnings: warnings.sorted_by_key(|(at, _)| *at).collect(),
            troubles: troubles.sorted_by_key(|(_, moment)| moment.at).collect(),
            changes,
        }
    }

    fn other_troubles(
        &self,
        kind: IncidentKind,
        from: Time,
        to: Time,
    ) -> impl DoubleEndedIterator<Item = &Moment> {
        between(&self.troubles, |(_, moment)| moment.at, from, to)
            .iter()
            .filter(move |(own, _)| *own != Some(kind))
            .map(|(_, moment)| moment)
    }

    pub fn came_first(&self, signs: &[Sign]) -> Vec<Moment> {
        let first = &signs[0];
        let before = self
            .other_troubles(first.kind, first.moment.at - NEAR, first.moment.at - Span(1))
            .rev()
            .take(LISTED - 1)
            .collect_vec();
        let bursts = self.warning_bursts(first.moment.at - NEAR, first.moment.at - Span(1));
        before
            .into_iter()
            .cloned()
            .chain(bursts)
            .sorted_by_key(|moment| moment.at)
            .chain([first.moment.clone()])
            .collect()
    }

    /// The last Warning event of each of the commonest reasons.
    fn warning_bursts(&self, from: Time, to: Time) -> impl Iterator<Item = Moment> {
        let by_reason = between(&self.warnings, |(at, _)| *at, from, to)
            .iter()
            .into_group_map_by(|(_, event)| event.reason());
        let bursts = by_reason
            .into_iter()
            .filter(|(_, events)| events.len() >= BURST)
            .sorted_by_key(|(reason, events)| (Reverse(events.len()), *reason));
        bursts.take(LISTED / 2).map(|(reason, events)| {
            // The latest says most about the incident, and Go puts the reason last.
            let (at, event) = *events[events.len() - 1];
            let said = shorten(
                event.message().lines().next().unwrap_or_default().rsplit(": ").next().unwrap_or_default(),
                140,
            );
            let text = format!("The last of {} {reason} warnings: {said}", events.len());
            Moment { at, subject: event.about().unwrap_or_default(), text, source: event.cite_words("") }
        })
    }

    pub fn followed(&self, signs: &[Sign], to: Time) -> Vec<Moment> {
        let own =
            signs.iter().map(|sign| &sign.moment).unique_by(|moment| &moment.text).skip(1).take(LISTED / 2);
        let others = self.other_troubles(signs[0].kind, signs[0].moment.at, to + NEAR).take(LISTED);
        own.chain(others).sorted_by_key(|moment| moment.at).cloned().collect()
    }

    /// What makes every one of the signs normal, if anything does.
    pub fn normal_during(&self, signs: &[Sign]) -> Option<String> {
        let reasons: Option<Vec<String>> = signs.iter().map(|sign| self.excuse(sign)).collect();
        reasons?.into_iter().next()
    }

    pub fn excuse(&self, sign: &Sign) -> Option<String> {
        let (at, subject) = (sign.moment.at, &sign.moment.subject);
        let changed = |within: Span, test: &dyn Fn(&Change) -> bool| {
            between(&self.changes, |change| change.moment.at, at - within, at).iter().any(test)
        };
        let node = self
            .cluster
            .find(subject)
            .filter(|object| object.kind() == kinds::POD)
            .map_or(&*subject.name, |pod| pod.at("spec.nodeName").str());
        let is_reboot = |change: &Change| change.kind == ChangeKind::PlannedReboot;
        let (own_reboot, any_reboot) = (
            || changed(PLANNED_REBOOT, &|change| is_reboot(change) && change.moment.subject.name == node),
            || changed(PLANNED_REBOOT, &is_reboot),
        );
        let rollout = |operand: &str| {
            changed(
                JUST_BEFORE,
                &|change| matches!(&change.kind, ChangeKind::Revision(own) if own == operand),
            )
        };
        let installation =
            self.timeline.history.first().filter(|first| first.summary.starts_with("Installation"));
        // An installation that never ends is no excuse for ever.
        let end = installation.and_then(|first| first.ended_at.or(Some(first.started_at? + Span::hours(1))));
        let reason = match sign.kind {
            IncidentKind::OomKill | IncidentKind::EtcdSlow => return None,
            IncidentKind::NodeFlap if sign.to - at > PLANNED_REBOOT => return None,
            IncidentKind::EtcdElection if sign.to - at > NEAR => return None,
            _ if end.is_some_and(|end| at <= end) => "the installation",
            IncidentKind::Reboot | IncidentKind::NodeFlap | IncidentKind::RestartStorm if own_reboot() => {
                "a planned reboot"
            }
            IncidentKind::EtcdElection | IncidentKind::ConnectivityOutage if any_reboot() => {
                "a planned reboot"
            }
            IncidentKind::EtcdElection if rollout("etcd") => "a rollout of etcd",
            IncidentKind::ConnectivityOutage
                if sign.part.starts_with("kubernetes-apiserver-endpoint") && rollout("kube-apiserver") =>
            {
                "a rollout of the API servers"
            }
            IncidentKind::ApiOutage
                if self.cluster.topology() == mustsee_cluster::openshift::releases::Topology::SingleNode
                    && rollout("kube-apiserver") =>
            {
                "a rollout on a single node"
            }
            _ => return None,
        };
        Some(reason.to_owned())
    }
}
