//! The table of operators as it stood at a moment. What no evidence covers reads `unknown`.

use std::cmp::Reverse;

use mustsee_api::{Health, Interval, LinkTarget, Row, Span, Subject, Table, Time};
use mustsee_cluster::{Kind, kinds};

use crate::History;
use crate::lanes::covering;
use crate::track::Track;

/// A message is logged a moment before or after its condition's time.
const SAME_MOMENT: Span = Span::seconds(3);

impl History {
    pub fn operators_at(&self, at: Time) -> Table {
        let at = at.min(self.captured_at - Span(1));
        let row = |tracks: &[Track]| {
            let subject = &tracks[0].key.subject;
            let state = |aspect: &str| {
                covering(&tracks.iter().find(|track| track.key.aspect == aspect)?.intervals, at)
            };
            let states = [state("Available"), state("Progressing"), state("Degraded").or(state("Failing"))];
            let worst = states
                .iter()
                .flatten()
                .rev()
                .max_by_key(|state| state.health)
                .filter(|state| state.health > Health::Good);
            let statuses = states
                .map(|state| state.and_then(|state| state.label.rsplit('=').next()).unwrap_or("unknown"));
            let cells = [&subject.name, self.version_at(subject, at).unwrap_or("unknown")]
                .into_iter()
                .chain(statuses)
                .map(str::to_owned);
            Row {
                target: LinkTarget::Object(subject.clone()),
                health: state("").map_or(Health::Unknown, |main| main.health),
                cells: cells
                    .chain([worst.and_then(|state| self.message_at(subject, state, at)).unwrap_or_default()])
                    .collect(),
            }
        };
        let operators =
            self.tracks.chunk_by(|a, b| (a.key.group, &a.key.subject) == (b.key.group, &b.key.subject));
        let is_operator = |tracks: &&[Track]| {
            tracks[0].key.group == mustsee_api::LaneGroup::Operators
                && Kind::of(&tracks[0].key.subject) == kinds::CLUSTER_OPERATOR
        };
        let mut rows: Vec<Row> = operators.filter(is_operator).map(row).collect();
        rows.sort_by_key(|row| Reverse(row.health));
        Table {
            columns: ["NAME", "VERSION", "AVAILABLE", "PROGRESSING", "DEGRADED", "MESSAGE"]
                .map(String::from)
                .into(),
            rows,
        }
    }

    /// The latest message of that state up to the moment, or else its first. Either comes with its own time.
    fn message_at(&self, operator: &Subject, state: &Interval, at: Time) -> Option<String> {
        let said = self.messages.get(&(operator.clone(), state.label.split('=').next()?.to_owned()))?;
        let during =
            || said.iter().filter(|(seen, _)| (state.start - SAME_MOMENT..=state.end).contains(seen));
        let (seen, message) = during()
            .filter(|(seen, _)| *seen <= at + Span::seconds(1))
            .max_by_key(|(seen, _)| *seen)
            .or_else(|| during().min_by_key(|(seen, _)| *seen))?;
        let pattern = if (*seen - at).abs() < Span::hours(12) { "%H:%M:%S" } else { "%Y-%m-%d %H:%M" };
        let word = if *seen > at + Span::seconds(1) { "Later, at" } else { "At" };
        Some(format!("{word} {} UTC: {message}", seen.format(pattern)))
    }

    fn version_at(&self, operator: &Subject, at: Time) -> Option<&str> {
        let (history, current) =
            (&self.timeline.history, self.operator_versions.get(operator).map(String::as_str));
        let mut changes = self.timeline.versions.iter().filter(|change| change.subject == *operator);
        let latest = history.iter().rfind(|entry| entry.started_at.is_some_and(|started| started <= at));
        // Every operator of the release has its version when an update completes, and keeps it until the next begins.
        let settled = latest.filter(|entry| {
            entry.state == "Completed"
                && entry.ended_at.is_some_and(|ended| ended <= at)
                && self.is_in_release(current)
        });
        let is_not_updated_yet = |current: &&str| {
            history.iter().rfind(|entry| entry.state == "Completed").is_some_and(|entry| {
                entry.version == *current && entry.ended_at.is_some_and(|ended| ended <= at)
            })
        };
        let recorded = changes.clone().rfind(|change| change.at <= at).map(|change| &*change.to);
        let before_next = changes.next().map(|change| &*change.from).filter(|from| !from.is_empty());
        let at_capture = current.filter(|_| self.captured_at - at <= Span::seconds(1));
        at_capture
            .or(settled.map(|entry| &*entry.version))
            .or(recorded)
            .or(before_next)
            .or(current.filter(is_not_updated_yet))
    }

    /// Other software creates ClusterOperators too, with versions of its own.
    fn is_in_release(&self, version: Option<&str>) -> bool {
        self.timeline.history.iter().any(|entry| Some(&*entry.version) == version)
    }
}
