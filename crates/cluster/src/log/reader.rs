//! Reads a log of any length into episodes, in one pass and bounded memory.

use std::borrow::Cow;
use std::sync::LazyLock;

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_base::{Span, Time};
use mustsee_bundle::{Line, Member};
use rustc_hash::FxHashMap;

use super::episode::{Ending, Episode, Origin, Persistence, State};
use super::header::{Header, Transport};
use super::joining::{Joined, has_own_header, is_frame};
use super::line::{LogLine, time_in};
use super::message::template;
use super::occurrences::{End, Occurrences, Position};
use super::record::{Level, READ_BYTES, Record, Writer, find_trouble, is_prose};
use super::recovery::{Topic, about, is_denied, is_success};
use super::unwrap::unwrapped;
use super::vocabulary::{Words, compile};

/// Past this many different errors, the half that were last seen earliest are dropped, and counted.
const MOST_EPISODES: usize = 4000;
/// The same for lines of success, which are dropped without a count: that can only leave an error standing.
const MOST_SUCCESSES: usize = 400;
/// Only this many of the latest errors are held against the successes.
const MOST_RECOVERIES: usize = 1000;
/// A line's time stands within its start.
const TIME_BYTES: usize = 200;

/// What the caller's catalogue says of a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Known {
    No,
    Harmless,
    /// It counts as an error, whatever its level and words.
    Trouble,
}

/// What one log comes to.
#[derive(Default)]
pub struct Log<'c> {
    /// In the order in which they began.
    pub episodes: Vec<Episode<'c>>,
    /// Its last line, if that has no level. It is all that some programs say before they exit.
    pub last_words: Option<Episode<'c>>,
    /// How many early episodes were dropped for want of room.
    pub dropped: usize,
    /// A kubelet dated nearly all its lines, so it is a container's log as it was kept.
    pub is_of_container: bool,
    pub records: usize,
    /// The time from its first line to its last, if it has times.
    pub duration: Option<Span>,
}

pub struct LogReader<'c> {
    member: &'c Member,
    /// Gives a year to dates that have none.
    now: Time,
    pending: Option<Joined<'c>>,
    /// Of the current section, by writer, template and name.
    open: FxHashMap<(Writer, String, String), Tally<'c>>,
    section_ending: Option<Ending>,
    /// Of earlier sections, each with its state at the end of that.
    closed: Vec<(Tally<'c>, State)>,
    /// By host, as one journal may hold several nodes' lines.
    streams: FxHashMap<String, Stream>,
    successes: FxHashMap<(String, String), Success<'c>>,
    /// The latest line that says that the whole job is done.
    completion: Option<LogLine<'c>>,
    last_line: Line<'static>,
    began: Option<Time>,
    /// How many records there were, and how many of them a kubelet dated.
    records: [usize; 2],
    dropped: usize,
}

struct Tally<'c> {
    latest: Joined<'c>,
    about: String,
    first_line: LogLine<'c>,
    occurrences: Occurrences,
}

#[derive(Default)]
struct Stream {
    position: Position,
    /// The start of its latest line that has a header. It is dated only when the section ends.
    latest: String,
    death: Option<Position>,
    stop: Option<Position>,
    /// By unit, the latest process that wrote under that name.
    processes: FxHashMap<String, String>,
}

struct Success<'c> {
    message: String,
    host: String,
    first_line: u64,
    line: LogLine<'c>,
}

impl<'c> LogReader<'c> {
    pub fn new(member: &'c Member, now: Time) -> LogReader<'c> {
        LogReader {
            member,
            now,
            pending: None,
            open: FxHashMap::default(),
            section_ending: None,
            closed: Vec::new(),
            streams: FxHashMap::default(),
            successes: FxHashMap::default(),
            completion: None,
            last_line: Line { number: 0, text: Cow::Owned(String::new()) },
            began: None,
            records: [0; 2],
            dropped: 0,
        }
    }

    /// `known` is asked about the line without its wrappers, unless that continues an earlier record.
    pub fn add(&mut self, line: &Line<'_>, known: impl FnOnce(&str) -> Known) {
        let raw = &line.text[..line.text.floor_char_boundary(READ_BYTES)];
        let text = unwrapped(raw);
        let (header, member) = (Header::of(&text), self.member);
        let kept = || LogLine { member, line: Line { number: line.number, text: raw.to_owned().into() } };
        if self.pending.as_mut().is_some_and(|pending| pending.take(header, kept)) {
            return;
        }
        self.end_record();
        let is_pasted = header.transport == Transport::None;
        let is_bare_frame = || {
            is_frame(header.body)
                && !has_own_header(header.body)
                && find_trouble(header.body.as_bytes()).is_none()
        };
        if is_collectors(header.body) || is_bare_frame() {
            return;
        }
        let has_header = !is_pasted || has_own_header(header.body);
        let known = known(&text);
        // klog indents the further lines of a routine record, such as the output of a probe.
        if !is_pasted
            && known == Known::No
            && header.body.starts_with(['\t', ' '])
            && !has_own_header(header.body)
        {
            return;
        }
        let is_omission = || regex!(r"^ *(?:\[?\.{3,}\]?|…) *$").is_match(&text);
        if !has_header && known == Known::No && (is_prose(text.trim()) || is_omission()) {
            // What a person wrote between two logs ends the first.
            return self.close(false);
        }
        self.records[0] += 1;
        self.records[1] += usize::from(header.transport == Transport::Kubelet);
        if has_header && self.began.is_none() {
            self.began = time_in(&text, self.now);
        }
        self.last_line.number = line.number;
        raw.clone_into(self.last_line.text.to_mut());
        if Words::Completion.are_in(header.body) && !is_denied(header.body) {
            self.completion = Some(kept());
        }
        let has_trouble = known == Known::Trouble || find_trouble(header.body.as_bytes()).is_some();
        let may_end_one = !(self.open.is_empty() && self.closed.is_empty()) && may_be_success(header.body);
        let record =
            (known != Known::Harmless && (has_trouble || may_end_one)).then(|| Record::under(header));
        let (failure, other): (Option<_>, Option<_>) = match record {
            Some(record) if known == Known::Trouble || record.reports_failure() => (Some(record), None),
            other => (None, other),
        };
        let is_routine = has_header && failure.is_none() && known == Known::No && !is_debugging(header.body);
        self.stream(header.host).advance(header, &text, has_header && known != Known::Harmless, is_routine);
        // In a journal, one unit's stop says nothing of the others' errors.
        if header.unit.is_empty() && Words::Stop.are_in(header.body) {
            let time = time_in(&text, self.now);
            self.stream("").stop = Some(Position { time, ..self.stream("").position });
        }
        if let Some(record) = failure {
            let mut joined = Joined::new(record, kept(), header);
            joined.is_known = known == Known::Trouble;
            self.pending = Some(joined);
        } else if let Some(record) = other.filter(|record| may_end_one && is_success(&record.message)) {
            self.add_success(record, header.host, kept());
        }
    }

    /// A message that is no line of a log, as when YAML folded it. `line` is where it starts.
    pub fn add_message(&mut self, line: LogLine<'c>, message: &str, known: Known) {
        self.end_record();
        let record = Record::of_message(message);
        if known == Known::Trouble || (known == Known::No && record.reports_failure()) {
            self.stream("").position.records += 1;
            self.pending =
                Some(Joined::new(Record { level: Level::Error, ..record }, line, Header::default()));
            self.end_record();
        }
    }

    /// Starts the output of another command. With `ending`, all its errors have ended.
    pub fn start_section(&mut self, ending: Option<Ending>) {
        self.close(false);
        self.section_ending = ending;
    }

    /// `has_exited` says that the process is known to have exited at the end of this log.
    pub fn finish(mut self, has_exited: bool) -> Log<'c> {
        self.close(has_exited);
        let last_words = self.last_words();
        let successes = self.successes.values().sorted_by_key(|success| success.line.line.number);
        let successes = successes.map(|success| (success, Topic::of_success(&success.message))).collect_vec();
        self.closed.sort_by_key(|(tally, _)| tally.last_line());
        let unchecked = self.closed.len().saturating_sub(MOST_RECOVERIES);
        let episodes = self.closed.into_iter().enumerate().map(|(index, (tally, state))| {
            let completion = self.completion.as_ref().filter(|done| done.line.number >= tally.last_line());
            let proof = completion
                .or_else(|| tally.recovery(&state, if index < unchecked { &[] } else { &successes }));
            let state = proof.map_or(state, |line| State::Ended(Ending::Succeeded(line.cite(""))));
            (tally.first_line.line.number, tally.into_episode(state))
        });
        let episodes = episodes.sorted_by_key(|(first, _)| *first).map(|(_, episode)| episode).collect();
        let ended = time_in(&unwrapped(&self.last_line.text), self.now);
        Log {
            episodes,
            last_words,
            dropped: self.dropped,
            records: self.records[0],
            is_of_container: self.records[1] * 10 > self.records[0] * 9,
            duration: ended.zip(self.began).map(|(ended, began)| ended - began),
        }
    }

    fn last_words(&self) -> Option<Episode<'c>> {
        let line = LogLine { member: self.member, line: self.last_line.clone() };
        let record = Some(line.record()).filter(|record| record.level == Level::Unmarked)?;
        let at = Position { time: line.any_time(self.now), ..Position::default() };
        let tally = Tally::new(Joined::new(record, line, Header::default()), String::new(), at);
        Some(tally.into_episode(State::Ongoing(Persistence::LastWords)))
    }

    fn stream(&mut self, host: &str) -> &mut Stream {
        if !self.streams.contains_key(host) {
            self.streams.insert(host.to_owned(), Stream::default());
        }
        self.streams.get_mut(host).expect("it was just inserted")
    }

    fn end_record(&mut self) {
        let Some(latest) = self.pending.take().filter(|joined| !joined.record.message.is_empty()) else {
            return;
        };
        let (record, line) = (&latest.record, &latest.lines[0].line.text);
        let time = time_in(&unwrapped(line), self.now);
        let stream = self.stream(record.writer.host.as_deref().unwrap_or_default());
        let at = Position { time: time.or(stream.position.time), ..stream.position };
        stream.position = at;
        if record.level == Level::Fatal || Words::Death.are_in(&record.message) {
            stream.death = Some(at);
        }
        let about = about(line, &record.message);
        let key = (record.writer.clone(), template(&record.message), about.clone());
        match self.open.get_mut(&key) {
            Some(tally) => {
                tally.occurrences.add(at);
                tally.latest = latest;
            }
            None => drop(self.open.insert(key, Tally::new(latest, about, at))),
        }
        if self.open.len() > MOST_EPISODES {
            let middle = middle(self.open.values().map(Tally::worth));
            self.open.retain(|_, tally| tally.worth() >= middle);
            self.dropped += MOST_EPISODES + 1 - self.open.len();
        }
    }

    fn add_success(&mut self, record: Record, host: &str, line: LogLine<'c>) {
        // Names tell one success from another here, and only their numbers do not.
        let key =
            (host.to_owned(), regex!(r" [0-9.]+[a-zµ]{0,2}\b").replace_all(&record.message, "").into_owned());
        let first_line = self.successes.get(&key).map_or(line.line.number, |earlier| earlier.first_line);
        self.successes
            .insert(key, Success { message: record.message, host: host.to_owned(), first_line, line });
        if self.successes.len() > MOST_SUCCESSES {
            let middle = middle(self.successes.values().map(|success| success.line.line.number));
            self.successes.retain(|_, success| success.line.line.number >= middle);
        }
    }

    fn close(&mut self, has_exited: bool) {
        self.end_record();
        let mut streams = std::mem::take(&mut self.streams);
        for stream in streams.values_mut() {
            stream.position.time = time_in(&stream.latest, self.now).or(stream.position.time);
        }
        for tally in std::mem::take(&mut self.open).into_values() {
            let writer = &tally.latest.record.writer;
            let Some(stream) = streams.get(writer.host.as_deref().unwrap_or_default()) else { continue };
            let process = writer.unit.as_ref().and_then(|unit| stream.processes.get(unit));
            let end = End { position: stream.position, death: stream.death, stop: stream.stop, has_exited };
            let is_restarted = process.is_some_and(|process| *process != tally.latest.process);
            let state = tally.occurrences.state(tally.latest.record.level, end, is_restarted);
            self.closed.push((tally, self.section_ending.clone().map_or(state, State::Ended)));
        }
        if self.closed.len() > 2 * MOST_EPISODES {
            self.closed.sort_by_key(|(tally, _)| tally.worth());
            self.dropped += self.closed.drain(..MOST_EPISODES).len();
        }
    }
}

impl Stream {
    fn advance(&mut self, header: Header<'_>, line: &str, is_dated: bool, is_routine: bool) {
        self.position.records += usize::from(is_dated);
        self.position.routine += usize::from(is_routine);
        if is_dated {
            line[..line.floor_char_boundary(TIME_BYTES)].clone_into(&mut self.latest);
        }
        match self.processes.get_mut(header.unit) {
            Some(process) => header.process.clone_into(process),
            None if header.process.is_empty() => {}
            None => drop(self.processes.insert(header.unit.to_owned(), header.process.to_owned())),
        }
    }
}

impl<'c> Tally<'c> {
    fn new(latest: Joined<'c>, about: String, at: Position) -> Tally<'c> {
        Tally {
            about,
            first_line: latest.lines[0].clone(),
            occurrences: Occurrences::starting_at(at),
            latest,
        }
    }

    fn last_line(&self) -> u64 {
        self.latest.lines[0].line.number
    }

    /// When there are too many, the least are dropped.
    fn worth(&self) -> (bool, u64) {
        (self.latest.is_known, self.last_line())
    }

    /// The first later line that says that the same thing succeeded.
    fn recovery<'s>(&self, state: &State, successes: &[(&'s Success<'c>, Topic)]) -> Option<&'s LogLine<'c>> {
        let later = &successes
            [successes.partition_point(|(success, _)| success.line.line.number <= self.last_line())..];
        let topic = (!later.is_empty()).then(|| Topic::of_error(&self.latest.record.message))?;
        // A line that every turn of a failing loop logs is of another step.
        let is_in_loop =
            |success: &Success<'_>| state.is_repeated_to_end() && success.first_line < self.last_line();
        let host = self.latest.record.writer.host.as_deref().unwrap_or_default();
        let is_its = |(success, own): &&(&Success<'c>, Topic)| {
            success.host == host && !is_in_loop(success) && topic.is_made_good_by(own)
        };
        later.iter().find(is_its).map(|(success, _)| &success.line)
    }

    fn into_episode(self, state: State) -> Episode<'c> {
        let Record { message, level, writer, .. } = self.latest.record;
        Episode {
            message,
            about: self.about,
            level,
            writer,
            first: self.occurrences.earliest,
            last: self.occurrences.last.time,
            count: self.occurrences.total,
            state,
            origin: Origin::Log { first: self.first_line, lines: self.latest.lines },
        }
    }
}

fn middle<T: Ord + Copy>(values: impl Iterator<Item = T>) -> T {
    let mut values = values.collect_vec();
    let half = values.len() / 2;
    *values.select_nth_unstable(half).1
}

fn may_be_success(body: &str) -> bool {
    // JSON and logrus put their message in quotes, so the words need not stand at the end of the line.
    static MARKS: LazyLock<regex::bytes::Regex> =
        LazyLock::new(|| compile(&Words::Success.pattern().replace('$', r"\b")));
    MARKS.is_match(body.as_bytes())
}

fn is_debugging(body: &str) -> bool {
    regex!(r#"^ *DEBU|level(?:=|":")debug"#).is_match(&body[..body.floor_char_boundary(80)])
}

/// The collector writes these into the file when it cannot fetch the log.
fn is_collectors(body: &str) -> bool {
    regex!(
        "^(?:Request log error|[Uu]nable to retrieve container logs|-- (?:Logs begin|Journal begins|No entries))\
         |^Error from server[^:]*: (?:previous terminated container|container .* is (?:waiting|not available|terminated))"
    )
    .is_match(body)
}
