//! A whole log in little room: its message templates, and its levels over time.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use mustsee_api::{Health, LevelBar, LinkTarget, Row, Table, TextOf, Time, shorten};
use mustsee_bundle::ProgressReporter;
use mustsee_cluster::log::template;
use mustsee_cluster::{Cluster, LogLine};

use super::Texts;

const MOST_PATTERNS: usize = 5000;
const PATTERN_CHARACTERS: usize = 140;
const BARS: i64 = 80;

impl Texts {
    /// Message templates, most frequent first. Each opens its first line.
    pub async fn patterns(
        &self,
        cluster: &Cluster,
        text: &TextOf,
        reporter: &dyn ProgressReporter,
    ) -> Result<Table, String> {
        let mut seen: HashMap<String, (u64, [Option<Time>; 2], Row)> = HashMap::new();
        let mut add = |_, line: &LogLine<'_>| {
            let (template, time) = (
                shorten(&template(&line.record().message), PATTERN_CHARACTERS),
                line.any_time(cluster.now()),
            );
            let template = if seen.len() < MOST_PATTERNS || seen.contains_key(&template) {
                template
            } else {
                "(further patterns)".to_owned()
            };
            let (count, times, _) = seen.entry(template).or_insert_with(|| {
                (
                    0,
                    [time; 2],
                    Row { target: LinkTarget::File(line.cite("")), health: line.health(), cells: Vec::new() },
                )
            });
            (*count, times[1]) = (*count + 1, time.or(times[1]));
            true
        };
        self.open(cluster, text, reporter).await?.walk(cluster, 1, &mut add, reporter).await;
        let rows = seen.into_iter().sorted_by(|a, b| (b.1.0, &a.0).cmp(&(a.1.0, &b.0))).map(
            |(template, (count, times, row))| {
                let [first, last] =
                    times.map(|time| time.map(|time| time.whole_seconds().to_string()).unwrap_or_default());
                Row { cells: vec![count.to_string(), first, last, template], ..row }
            },
        );
        Ok(Table {
            columns: ["COUNT", "FIRST", "LAST", "MESSAGE"].map(String::from).into(),
            rows: rows.collect(),
        })
    }

    /// Empty if its lines have no times.
    pub async fn histogram(
        &self,
        cluster: &Cluster,
        text: &TextOf,
        reporter: &dyn ProgressReporter,
    ) -> Result<Vec<LevelBar>, String> {
        let mut seconds: BTreeMap<Time, [u64; 3]> = BTreeMap::new();
        let mut add = |_, line: &LogLine<'_>| {
            if let Some(time) = line.any_time(cluster.now()) {
                let level = [Health::Warning, Health::Bad].iter().position(|level| *level == line.health());
                seconds.entry(time.whole_seconds()).or_default()[level.map_or(0, |level| level + 1)] += 1;
            }
            true
        };
        self.open(cluster, text, reporter).await?.walk(cluster, 1, &mut add, reporter).await;
        let Some((first, last)) = seconds.keys().next().zip(seconds.keys().next_back()) else {
            return Ok(Vec::new());
        };
        let step = ((last.0 - first.0) / 1000 / BARS + 1) * 1000;
        let bar = |index: i64| {
            let (from, to) = (Time(first.0 + index * step), Time(first.0 + (index + 1) * step));
            let sum = |level: usize| seconds.range(from..to).map(|(_, counts)| counts[level]).sum();
            LevelBar { from, to, others: sum(0), warnings: sum(1), errors: sum(2) }
        };
        Ok((0..=(last.0 - first.0) / step).map(bar).collect())
    }
}
