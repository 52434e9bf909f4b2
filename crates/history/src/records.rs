//! What the sources saw, and how several sightings of one change become one transition.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use mustsee_api::{Interval, LaneGroup, Source, Span, Subject, Time, Transition, VersionChange};

use crate::incidents::{Change, Sign};
use crate::numbers::Numbers;
use crate::track::LaneKey;

/// An event, its echo in a log and the condition's own time differ by a second or two.
const SAME_CHANGE: Span = Span::seconds(3);
/// An operator announces its version again each time that the write is retried.
const SAME_VERSION_CHANGE: Span = Span::minutes(5);
/// An etcd that is slow for weeks logs millions of lines.
const MOST_SIGNS: usize = 200_000;
const KEPT_SOURCES: usize = 5;

#[derive(Default)]
pub(crate) struct Records {
    /// By subject and condition.
    sightings: BTreeMap<(Subject, String), Vec<Sighting>>,
    /// Changes that an operator was about to write. They add reasons to confirmed ones, and are no transitions.
    pub attempts: Vec<Transition>,
    pub versions: Vec<VersionChange>,
    pub activities: BTreeMap<LaneKey, Vec<Interval>>,
    /// What each operator's condition said, and when.
    pub messages: Messages,
    pub signs: Vec<Sign>,
    /// Slow etcd operations that came after `MOST_SIGNS`.
    pub ungrouped_slow: usize,
    pub changes: Vec<Change>,
    pub numbers: Numbers,
    /// etcd's terms, as each member saw them.
    pub terms: Vec<Interval>,
}

pub(crate) type Messages = BTreeMap<(Subject, String), Vec<(Time, String)>>;

#[derive(Clone)]
pub(crate) struct Sighting {
    pub change: Transition,
    /// The status that the source says it changed from.
    pub previous: Option<String>,
    /// The latest time at which the source shows that the status still held.
    pub held_at: Time,
    /// The time is the condition's own, and not that of a report of it.
    pub is_exact: bool,
}

impl Records {
    /// Adds another capture's, with `prefix` before their paths.
    pub fn join(&mut self, other: Records, prefix: &str) {
        let mark = |source: &mut Source| source.path.insert_str(0, prefix);
        let mark_change = |change: &mut Transition| {
            change.other_sources.iter_mut().chain([&mut change.source]).for_each(mark)
        };
        for (key, mut seen) in other.sightings {
            seen.iter_mut().for_each(|sighting| mark_change(&mut sighting.change));
            self.sightings.entry(key).or_default().extend(seen);
        }
        let (mut attempts, mut versions) = (other.attempts, other.versions);
        attempts.iter_mut().for_each(mark_change);
        versions.iter_mut().for_each(|change| mark(&mut change.source));
        let (mut signs, mut changes) = (other.signs, other.changes);
        let moments = signs
            .iter_mut()
            .map(|sign| &mut sign.moment)
            .chain(changes.iter_mut().map(|change| &mut change.moment));
        moments.for_each(|moment| mark(&mut moment.source));
        self.signs.extend(signs);
        self.ungrouped_slow += other.ungrouped_slow;
        self.changes.extend(changes);
        self.numbers.fill_from(other.numbers, prefix);
        other.messages.into_iter().for_each(|(key, said)| self.messages.entry(key).or_default().extend(said));
        self.attempts.extend(attempts);
        self.versions.extend(versions);
        for (key, intervals) in other.activities {
            let known = self.activities.entry(key).or_default();
            let indexes: HashMap<_, _> =
                known.iter().enumerate().map(|(at, own)| ((own.start, own.label.clone()), at)).collect();
            for mut interval in intervals {
                interval.sources.iter_mut().for_each(mark);
                // Each capture sees a persistent state up to its own time.
                match indexes.get(&(interval.start, interval.label.clone())) {
                    Some(&at) => known[at].end = known[at].end.max(interval.end),
                    None => known.push(interval),
                }
            }
        }
    }

    pub fn sign(&mut self, sign: Sign) {
        if sign.kind != mustsee_api::IncidentKind::EtcdSlow || self.signs.len() < MOST_SIGNS {
            self.signs.push(sign);
        } else {
            self.ungrouped_slow += 1;
        }
    }

    pub fn said(&mut self, subject: &Subject, condition: &str, at: Time, message: &str) {
        if subject.kind == mustsee_cluster::kinds::CLUSTER_OPERATOR.name {
            let said = self.messages.entry((subject.clone(), condition.to_owned())).or_default();
            let message = mustsee_api::shorten(message, 400);
            if said.last().is_none_or(|(known_at, known)| *known != message || at < *known_at) {
                said.push((at, message));
            }
        }
    }

    pub fn saw(&mut self, mut sighting: Sighting) {
        let Sighting { change, held_at, .. } = &mut sighting;
        change.message_at = Some(*held_at).filter(|&seen| {
            seen - change.at > SAME_CHANGE && !(change.message.is_empty() && change.reason.is_empty())
        });
        self.said(&change.subject, &change.condition, *held_at, &change.message);
        let key = (sighting.change.subject.clone(), sighting.change.condition.clone());
        let seen = self.sightings.entry(key).or_default();
        // Each logged snapshot repeats the conditions that did not change.
        match seen
            .iter_mut()
            .rev()
            .take(4)
            .find(|known| known.is_exact && known.is_same_change(&sighting, Span(0)))
        {
            Some(known) => known.absorb(sighting),
            None => seen.push(sighting),
        }
    }

    pub fn happened(&mut self, group: LaneGroup, subject: &Subject, aspect: &str, interval: Interval) {
        let key = LaneKey { group, subject: subject.clone(), aspect: aspect.to_owned() };
        self.activities.entry(key).or_default().push(interval);
    }

    /// Merges the sightings, for good, and lists the result by time.
    pub fn transitions(&mut self) -> Vec<Transition> {
        for seen in self.sightings.values_mut() {
            seen.sort_by_key(|sighting| sighting.change.at);
            let mut merged: Vec<Sighting> = Vec::new();
            for sighting in seen.drain(..) {
                let mut near = merged
                    .iter_mut()
                    .rev()
                    .take_while(|known| sighting.change.at - known.change.at <= SAME_CHANGE)
                    .enumerate();
                // A flip and its return within the margin are two changes, unless one source is a copy of the other.
                let same = near.find(|(back, known)| {
                    known.is_same_change(&sighting, SAME_CHANGE)
                        && (*back == 0 || known.change.source.path != sighting.change.source.path)
                });
                match same {
                    Some((_, known)) => known.absorb(sighting),
                    None => merged.push(sighting),
                }
            }
            // Within one second, what was seen to hold longest came last.
            merged.sort_by_key(|sighting| (sighting.change.at.whole_seconds(), sighting.held_at));
            *seen = merged;
        }
        for attempt in self.attempts.drain(..) {
            let seen = self.sightings.get_mut(&(attempt.subject, attempt.condition)).into_iter().flatten();
            let mut same = seen
                .map(|sighting| &mut sighting.change)
                .filter(|change| change.status == attempt.status && change.reason.is_empty());
            if let Some(change) = same.find(|change| (change.at - attempt.at).abs() <= SAME_CHANGE) {
                change.reason = attempt.reason;
                change.other_sources.push(attempt.source);
            }
        }
        self.sightings
            .values()
            .flatten()
            .map(|sighting| sighting.change.clone())
            .sorted_by_key(|change| change.at)
            .collect()
    }

    pub fn versions(&mut self) -> Vec<VersionChange> {
        let mut versions = std::mem::take(&mut self.versions);
        versions.sort_by(|a, b| (&a.subject, a.at).cmp(&(&b.subject, b.at)));
        versions.dedup_by(|later, first| {
            (&later.subject, &later.to) == (&first.subject, &first.to)
                && (later.from == first.from || later.at - first.at < SAME_VERSION_CHANGE)
        });
        versions.sort_by_key(|change| change.at);
        versions
    }

    pub fn sightings(&self) -> impl Iterator<Item = (&Subject, &str, &[Sighting])> {
        self.sightings
            .iter()
            .map(|((subject, condition), seen)| (subject, condition.as_str(), seen.as_slice()))
    }
}

impl Sighting {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        [&self.change.source].into_iter().chain(&self.change.other_sources).map(|source| source.path.as_str())
    }

    fn is_same_change(&self, other: &Sighting, margin: Span) -> bool {
        let margin = if self.is_exact && other.is_exact { Span(0) } else { margin };
        // An event says only that a node is not Ready; its condition says False or Unknown.
        let is_alike = self.change.condition == "Ready"
            && self.change.status != "True"
            && other.change.status != "True"
            && self.is_exact != other.is_exact;
        (is_alike || self.change.status == other.change.status)
            && (self.change.at - other.change.at).abs() <= margin
    }

    fn absorb(&mut self, mut other: Sighting) {
        if other.is_exact && !self.is_exact {
            std::mem::swap(self, &mut other);
        }
        // The message that was seen soonest is the nearest to what was said at the change.
        let seen_at = |change: &Transition| change.message_at.unwrap_or(change.at);
        if self.change.message_at.is_some()
            && seen_at(&other.change) < seen_at(&self.change)
            && !other.change.message.is_empty()
        {
            let Transition { reason, message, message_at, .. } = other.change.clone();
            // An event gives no reason, and the later one holds only if the message is still the same.
            if message != self.change.message || !reason.is_empty() {
                self.change.reason = reason;
            }
            (self.change.message, self.change.message_at) = (message, message_at);
        }
        self.held_at = self.held_at.max(other.held_at);
        self.previous = self.previous.take().or(other.previous);
        for source in [other.change.source].into_iter().chain(other.change.other_sources) {
            let change = &mut self.change;
            let is_new =
                change.other_sources.iter().chain([&change.source]).all(|known| known.path != source.path);
            if is_new && change.other_sources.len() < KEPT_SOURCES {
                change.other_sources.push(source);
            }
        }
    }
}
