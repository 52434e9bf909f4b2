//! Streams one log into ranked clues, and says which of them are still true.

use std::cmp::Reverse;

use itertools::Itertools;
use mustsee_api::{Progress, Span, Time};
use mustsee_bundle::{Member, ProgressReporter};
use mustsee_cluster::log::{Ending, Log, LogReader, State};
use mustsee_cluster::{Cluster, LogLine, Passage};
use mustsee_signatures::TextKind;

use super::Ranker;
use crate::model::{Clue, Strength};

/// Of a log past the budget, only this many lines from its end are read.
pub(crate) const LAST_LINES: u64 = 400;
/// People paste fewer records of a journal than this.
const LONGEST_EXCERPT: usize = 500;
/// A condition follows the error behind it by no more than this.
const BEFORE_CONDITION: Span = Span::minutes(15);
/// Gives a year to the dates of an input that has none: the end of a leap year.
const NO_DATE: Time = Time(4_007_836_799_000);

#[derive(Clone, Copy)]
pub(super) struct Request<'c> {
    pub member: &'c Member,
    pub kind: Option<TextKind>,
    /// The status of its container says that this run has exited.
    pub has_exited: bool,
    pub is_whole: bool,
}

#[derive(Default)]
pub(crate) struct Reading<'c> {
    /// The strongest first. Of equals, one that wraps an error, and then the earliest: what follows an error is
    /// often only its echo.
    pub clues: Vec<Clue<'c>>,
    /// Of a container that exited, its last line if that has no level.
    pub last_words: Option<Clue<'c>>,
    /// Its start, or some of its early errors, were left out.
    pub is_cut: bool,
    /// It is a container's log or a journal as it was kept, and not an excerpt in which a person chose each line.
    pub is_unedited: bool,
    pub duration: Option<Span>,
}

pub(super) async fn read_file<'c>(
    cluster: &'c Cluster,
    request: Request<'c>,
    ranker: Ranker<'c>,
    progress: &mut Progress,
    reporter: &dyn ProgressReporter,
) -> Reading<'c> {
    let (mut reader, mut text) = (reader(cluster, request.member), cluster.bundle().text(request.member));
    let first = if request.is_whole { 1 } else { text.line_count().saturating_sub(LAST_LINES) + 1 };
    text.seek(first);
    while let Some(run) = text.next_run() {
        for line in run.lines().filter(|line| line.number >= first) {
            reader.add(&line, |text| ranker.recognise(text, request.kind));
        }
        progress.done += run.bytes.len() as u64;
        reporter.report(progress.clone()).await;
    }
    let mut log = reader.finish(request.has_exited);
    log.last_words.take_if(|_| !request.has_exited);
    let reading = Reading::of(log, ranker, request.kind);
    Reading { is_cut: reading.is_cut || first > 1, ..reading }
}

/// The lines and lone messages that the text reader left of one file, as one log.
pub(super) async fn read_passage<'c>(
    cluster: &'c Cluster,
    passage: Passage<'c>,
    ranker: Ranker<'c>,
    reporter: &dyn ProgressReporter,
) -> Reading<'c> {
    let (member, mut reader) = (passage.member, reader(cluster, passage.member));
    let mut ranges = passage.ranges.iter().peekable();
    let mut messages = passage.messages.iter().sorted_by_key(|(line, _)| *line).peekable();
    let mut sections = passage.sections.iter().peekable();
    let starts = [ranges.peek().map(|range| range.start), messages.peek().map(|(line, _)| *line)];
    let mut text = cluster.bundle().text(member);
    text.seek(starts.into_iter().flatten().min().unwrap_or(1));
    while (ranges.peek().is_some() || messages.peek().is_some())
        && let Some(run) = text.next_run()
    {
        for line in run.lines() {
            while let Some(section) = sections.next_if(|section| section.first_line <= line.number) {
                reader.start_section(section.is_run_again.then_some(Ending::RanAgain));
            }
            while ranges.next_if(|range| range.end <= line.number).is_some() {}
            while let Some((_, message)) = messages.next_if(|(number, _)| *number <= line.number) {
                let start = LogLine { member, line: line.clone().into_owned() };
                reader.add_message(start, message, ranker.recognise(message, None));
            }
            match ranges.peek() {
                Some(range) if range.contains(&line.number) => {
                    reader.add(&line, |text| ranker.recognise(text, None))
                }
                None if messages.peek().is_none() => break,
                _ => {}
            }
        }
        reporter
            .report(Progress { stage: "Reading logs".into(), done: run.offset, total: member.size, files: 0 })
            .await;
    }
    Reading { last_words: None, ..Reading::of(reader.finish(false), ranker, None) }
}

/// The lines of a message that a file holds in one field, which stands on `line`.
pub(crate) fn read_message<'c>(
    cluster: &Cluster,
    line: &LogLine<'c>,
    message: &str,
    ranker: Ranker<'c>,
) -> Vec<Clue<'c>> {
    let mut reader = reader(cluster, line.member);
    message.lines().for_each(|text| reader.add_message(line.clone(), text, ranker.recognise(text, None)));
    Reading::of(reader.finish(false), ranker, None).clues
}

fn reader<'c>(cluster: &Cluster, member: &'c Member) -> LogReader<'c> {
    LogReader::new(
        member,
        cluster.capture().filter(|capture| !capture.is_estimated).map_or(NO_DATE, |capture| capture.at),
    )
}

impl<'c> Reading<'c> {
    fn of(log: Log<'c>, ranker: Ranker<'c>, kind: Option<TextKind>) -> Reading<'c> {
        let clues = log.episodes.into_iter().filter_map(|episode| ranker.rank_logged(episode, kind));
        let mut clues =
            clues.sorted_by_key(|clue| (Reverse(clue.rank()), !clue.message.contains(": "))).collect_vec();
        revive_causes(&mut clues);
        let has_hosts = clues.iter().any(|clue| clue.writer.host.is_some());
        let last_words = log.last_words.map(|episode| Clue { strength: Strength::Symptom, ..episode.into() });
        Reading {
            clues,
            last_words: last_words.filter(Clue::is_message),
            is_cut: log.dropped > 0,
            is_unedited: log.is_of_container || (has_hosts && log.records >= LONGEST_EXCERPT),
            duration: log.duration,
        }
    }

    /// What may be blamed, the strongest first. An object that has been failing only `since` was well after what
    /// it logged before.
    pub fn still_true(&self, since: Option<Time>) -> impl Iterator<Item = &Clue<'c>> {
        let is_from_before = move |clue: &Clue<'_>| {
            clue.last.zip(since).is_some_and(|(last, since)| since - last > BEFORE_CONDITION)
        };
        // A known cause needs no repeating. Anything else must be seen to last.
        let holds =
            |clue: &Clue<'_>| clue.is_ongoing() || (clue.strength >= Strength::Cause && !clue.has_ended());
        self.clues.iter().filter(move |clue| holds(clue) && !is_from_before(clue))
    }
}

/// A cause that is logged once has not ended while its known effect goes on.
fn revive_causes(clues: &mut [Clue<'_>]) {
    let ongoing = clues.iter().filter(|clue| clue.is_ongoing());
    let effects = ongoing.filter_map(|clue| {
        Some((&clue.known.as_ref()?.signature.id, clue.writer.host.clone(), clue.state.clone()))
    });
    let effects =
        effects.map(|(id, host, state)| ((id.clone(), host), state)).collect::<rustc_hash::FxHashMap<_, _>>();
    for clue in clues.iter_mut().filter(|clue| clue.strength >= Strength::Cause) {
        let outranked = clue.known.iter().flat_map(|known| &known.signature.outranks);
        let effect = outranked.filter_map(|id| effects.get(&(id.clone(), clue.writer.host.clone()))).next();
        if let (State::Unknown | State::Ended(Ending::LeftBehind(_)), Some(state)) = (&clue.state, effect) {
            clue.episode.state = state.clone();
        }
    }
}

/// Sorts the clues of several logs, and counts a known error only as the outcome of any that outranks it.
pub(super) fn strongest_first<'r, 'c: 'r>(clues: impl Iterator<Item = &'r Clue<'c>>) -> Vec<Clue<'c>> {
    /// Further errors of one object add nothing to its finding.
    const KEPT: usize = 8;
    let distinct =
        clues.sorted_by_key(|clue| Reverse(clue.rank())).unique_by(|clue| (clue.template(), &clue.about));
    let mut clues = distinct.take(KEPT).cloned().collect_vec();
    let known = clues.iter().filter_map(|clue| Some(clue.known.as_ref()?.signature));
    let outranked = known.flat_map(|signature| &signature.outranks).collect_vec();
    for clue in &mut clues {
        if clue.known.as_ref().is_some_and(|known| outranked.contains(&&known.signature.id)) {
            clue.strength = Strength::Outcome;
        }
    }
    clues.sort_by_key(|clue| Reverse(clue.rank()));
    clues
}
