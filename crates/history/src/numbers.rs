//! Tracks of numbers: a sum on the main lane, and its parts folded under it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use mustsee_api::{Health, LaneGroup, Source, Time, byte_size, count_of};
use mustsee_cluster::LogLine;

use crate::counter::{Bucket, Counter};
use crate::track::{LaneKey, Track, lane_subject};

/// Further parts count only in the sum.
const MOST_PARTS: usize = 400;
const LISTED_PARTS: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Measure {
    Restarts,
    ErrorLines,
    KnownErrors,
    Requests,
    Throttled,
    Failed,
    SlowRequests,
    EtcdSlowRequests,
    EtcdSlowSyncs,
    EtcdSize,
}

#[derive(Clone, Default)]
pub(crate) struct Numbers(BTreeMap<Measure, (Counter, BTreeMap<String, Counter>)>);

/// What one reading of every log counts.
#[derive(Default)]
pub struct LogCounts(pub(crate) Numbers);

impl Measure {
    /// Its lane's group and name, the noun that it counts, and how alarming that is.
    fn lane(self) -> (LaneGroup, &'static str, &'static str, Health) {
        use LaneGroup::{ControlPlane, Counts};
        match self {
            Measure::Restarts => (Counts, "Container restarts", "restart", Health::Warning),
            Measure::ErrorLines => (Counts, "Error lines", "error line", Health::Neutral),
            Measure::KnownErrors => (Counts, "Known errors", "known error", Health::Neutral),
            Measure::Requests => (Counts, "API requests", "request", Health::Busy),
            Measure::Throttled => (Counts, "API requests, 429", "throttled request", Health::Warning),
            Measure::Failed => (Counts, "API requests, 5xx", "failed request", Health::Bad),
            Measure::SlowRequests => (Counts, "API requests, slow", "slow request", Health::Warning),
            Measure::EtcdSlowRequests => {
                (ControlPlane, "etcd slow requests", "slow request", Health::Warning)
            }
            Measure::EtcdSlowSyncs => (ControlPlane, "etcd slow syncs", "slow sync", Health::Bad),
            Measure::EtcdSize => (ControlPlane, "etcd size", "", Health::Neutral),
        }
    }

    fn describe(self, bucket: &Bucket) -> (f64, String) {
        let counted = count_of(bucket.count as usize, self.lane().2);
        match self {
            Measure::EtcdSize => (bucket.most, byte_size(bucket.most as u64)),
            _ if bucket.most > 0.0 => (bucket.count as f64, format!("{counted}, up to {:.2} s", bucket.most)),
            _ => (bucket.count as f64, counted),
        }
    }
}

impl Numbers {
    /// `amount` is a size in bytes, a duration in seconds, or zero.
    pub fn add(&mut self, measure: Measure, part: &str, at: Time, amount: f64, cite: impl Fn() -> Source) {
        let (sum, parts) = self.0.entry(measure).or_default();
        sum.add(at, amount, &cite);
        if !part.is_empty() && parts.len() < MOST_PARTS && !parts.contains_key(part) {
            parts.insert(part.to_owned(), Counter::default());
        }
        parts.get_mut(part).into_iter().for_each(|counter| counter.add(at, amount, &cite));
    }

    /// Adds what another capture counted at times when this one counted nothing.
    pub fn fill_from(&mut self, other: Numbers, prefix: &str) {
        for (measure, (other_sum, other_parts)) in other.0 {
            let (sum, parts) = self.0.entry(measure).or_default();
            sum.fill_from(other_sum, prefix);
            other_parts
                .into_iter()
                .for_each(|(part, counter)| parts.entry(part).or_default().fill_from(counter, prefix));
        }
    }

    pub fn tracks(&self) -> Vec<Track> {
        let of_measure = |(&measure, (sum, parts)): (&Measure, &(Counter, BTreeMap<String, Counter>))| {
            let (group, name, _, health) = measure.lane();
            let track = |(aspect, counter): (&str, &Counter)| {
                let (intervals, values) =
                    counter.bars(health, |bucket| measure.describe(bucket)).into_iter().unzip();
                let key = LaneKey { group, subject: lane_subject("Track", name), aspect: aspect.to_owned() };
                Track { name: name.to_owned(), key, run_level: None, intervals, values }
            };
            let busiest =
                parts.iter().sorted_by_cached_key(|(_, counter)| Reverse(counter.total())).take(LISTED_PARTS);
            [("", sum)]
                .into_iter()
                .chain(busiest.map(|(part, counter)| (part.as_str(), counter)))
                .map(track)
                .collect_vec()
        };
        self.0.iter().flat_map(of_measure).collect()
    }
}

impl LogCounts {
    /// `log` is `namespace/pod`, or a node's unit as in `kubelet on master-0`.
    pub fn add_error(&mut self, log: &str, at: Option<Time>, line: &LogLine<'_>) {
        let component = log
            .split(['/', ' '])
            .find(|word| *word != "the")
            .unwrap_or_default()
            .trim_start_matches("openshift-");
        at.into_iter().for_each(|at| self.0.add(Measure::ErrorLines, component, at, 0.0, || line.cite("")));
    }

    pub fn add_known(&mut self, id: &str, at: Option<Time>, line: &LogLine<'_>) {
        at.into_iter().for_each(|at| self.0.add(Measure::KnownErrors, id, at, 0.0, || line.cite("")));
    }
}
