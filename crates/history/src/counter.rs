//! A number over time, in buckets that widen so that there are never many.

use std::collections::BTreeMap;

use mustsee_api::{Health, Interval, Source, Span, Time};

use crate::track::instant;

const MOST_BUCKETS: usize = 1000;

#[derive(Clone)]
pub(crate) struct Counter {
    width: Span,
    buckets: BTreeMap<i64, Bucket>,
}

#[derive(Clone)]
pub(crate) struct Bucket {
    pub count: u64,
    /// The largest amount, such as a duration or a size.
    pub most: f64,
    /// The line with that amount, or else the first.
    pub source: Source,
}

impl Default for Counter {
    fn default() -> Counter {
        Counter { width: Span::minutes(1), buckets: BTreeMap::new() }
    }
}

impl Counter {
    pub fn add(&mut self, at: Time, amount: f64, cite: impl Fn() -> Source) {
        let start = at.0 - at.0.rem_euclid(self.width.0);
        let bucket =
            self.buckets.entry(start).or_insert_with(|| Bucket { count: 0, most: amount, source: cite() });
        bucket.count += 1;
        if amount > bucket.most {
            (bucket.most, bucket.source) = (amount, cite());
        }
        while self.buckets.len() > MOST_BUCKETS {
            self.widen();
        }
    }

    /// Takes the buckets that it lacks, with `prefix` before their paths.
    pub fn fill_from(&mut self, mut other: Counter, prefix: &str) {
        while self.width != other.width {
            if self.width < other.width { self.widen() } else { other.widen() }
        }
        for (start, mut bucket) in other.buckets {
            bucket.source.path.insert_str(0, prefix);
            self.buckets.entry(start).or_insert(bucket);
        }
    }

    fn widen(&mut self) {
        self.width = Span(self.width.0 * 2);
        for (start, bucket) in std::mem::take(&mut self.buckets) {
            let merged = self
                .buckets
                .entry(start - start.rem_euclid(self.width.0))
                .or_insert(Bucket { count: 0, ..bucket.clone() });
            *merged = Bucket {
                count: merged.count + bucket.count,
                ..if bucket.most > merged.most { bucket } else { merged.clone() }
            };
        }
    }

    pub fn total(&self) -> u64 {
        self.buckets.values().map(|bucket| bucket.count).sum()
    }

    /// Each bucket as a bar, with the value and the label that `describe` gives it.
    pub fn bars(&self, health: Health, describe: impl Fn(&Bucket) -> (f64, String)) -> Vec<(Interval, f64)> {
        let bar = |(&start, bucket): (&i64, &Bucket)| {
            let (value, label) = describe(bucket);
            (
                Interval {
                    end: Time(start) + self.width,
                    ..instant(Time(start), health, &label, "", bucket.source.clone())
                },
                value,
            )
        };
        self.buckets.iter().map(bar).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wider_buckets_keep_the_sum_and_the_line_of_the_largest() {
        let mut counter = Counter::default();
        for minute in 0..10_000 {
            let amount = if minute == 777 { 9.0 } else { 1.0 };
            counter.add(Time(minute * 60_000), amount, || Source::file(&minute.to_string()));
        }
        assert!(counter.buckets.len() <= MOST_BUCKETS && counter.total() == 10_000);
        assert!(counter.buckets.values().any(|bucket| bucket.most == 9.0 && bucket.source.path == "777"));
    }
}
