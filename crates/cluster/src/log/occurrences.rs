//! The occurrences of one error in a log, and what their places show at the end of that log.

use mustsee_base::{Span, Time};

use super::episode::{Ending, Persistence, State};
use super::record::Level;

/// An error that returns after this long starts anew. Controllers back off for up to 17 minutes.
const LONGEST_PAUSE: Span = Span::minutes(20);
/// A pause of this long, and of thrice those before it, is a break and no back-off.
const SHORTEST_BREAK: Span = Span::minutes(1);
/// Occurrences within this long are of one turn of a loop, as when each of several workers logs it.
const ONE_TURN: Span = Span(100);
/// An error must come this often to be a loop.
const REPEATS: usize = 3;
/// Each turn of a loop logs a few routine lines too, such as that it tries again.
const ROUTINE_A_TURN: usize = 4;
/// How far before the end of a log an error still is its last words.
const LAST_WORDS: Distance = Distance { routine: 3, time: Span::minutes(1) };
/// How far before the exit of a process an error may be why, and how far before its fatal line. The installer
/// gathers logs for minutes between an error and its fatal line.
const BEFORE_EXIT: Distance = Distance { routine: 10, time: Span::seconds(30) };
const BEFORE_FATAL_LINE: Distance = Distance { routine: 20, time: Span::minutes(5) };
/// How far a log must go on to leave an error behind: with times, after a restart, and with no times.
const WELL_PAST: Distance = Distance { routine: 3, time: Span::minutes(2) };
const RAN_ON: Distance = Distance { routine: 10, time: Span::seconds(30) };
const WELL_PAST_RECORDS: usize = 50;
/// After this long, other errors alone show that the program has gone on.
const LONG_AGO: Span = Span::hours(1);

struct Distance {
    routine: usize,
    time: Span,
}

/// A place in a log.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// How many records came before, and how many of those were routine: no failure, no noise and no debugging.
    pub records: usize,
    pub routine: usize,
    pub time: Option<Time>,
}

/// How a log ends.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub position: Position,
    /// The latest line that says that a process died.
    pub death: Option<Position>,
    /// The latest line that says that its program was told to stop.
    pub stop: Option<Position>,
    /// The status of its container says that it exited.
    pub has_exited: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Occurrences {
    /// Of all time.
    pub earliest: Option<Time>,
    pub total: usize,
    /// Of the latest run of them, which alone says whether the error goes on.
    first: Position,
    pub last: Position,
    count: usize,
    /// The two longest, the longer first. One long pause alone is no rhythm.
    longest_pauses: [Span; 2],
    /// The latest first.
    recent_pauses: [Span; 3],
    /// Since when it has come with no break.
    steady_from: Position,
    most_records_between: usize,
}

impl Position {
    fn time_until(self, later: Position) -> Option<Span> {
        Some(later.time? - self.time?).filter(|span| *span >= Span(0))
    }

    fn is_within(self, distance: &Distance, later: Position) -> bool {
        later.routine.saturating_sub(self.routine) <= distance.routine
            && self.time_until(later).is_none_or(|time| time <= distance.time)
    }

    fn is_beyond(self, distance: &Distance, later: Position) -> bool {
        later.routine.saturating_sub(self.routine) >= distance.routine
            && self.time_until(later).is_some_and(|time| time >= distance.time)
    }
}

impl Occurrences {
    pub fn starting_at(at: Position) -> Occurrences {
        Occurrences {
            earliest: at.time,
            total: 1,
            first: at,
            last: at,
            count: 1,
            longest_pauses: [Span(0); 2],
            recent_pauses: [Span(0); 3],
            steady_from: at,
            most_records_between: 0,
        }
    }

    pub fn add(&mut self, at: Position) {
        let pause = self.last.time_until(at).unwrap_or_default();
        self.total += 1;
        if pause > LONGEST_PAUSE {
            *self =
                Occurrences { earliest: self.earliest, total: self.total, ..Occurrences::starting_at(at) };
            return;
        }
        let [longest, second] = self.longest_pauses;
        self.longest_pauses = [longest.max(pause), second.max(longest.min(pause))];
        let rhythm = self.recent_pauses.into_iter().max().filter(|rhythm| *rhythm > Span(0));
        if pause > SHORTEST_BREAK && rhythm.is_some_and(|rhythm| pause.0 > rhythm.0 * 3) {
            self.steady_from = at;
        }
        if pause >= ONE_TURN {
            self.recent_pauses.rotate_right(1);
            self.recent_pauses[0] = pause;
        }
        self.most_records_between = self.most_records_between.max(at.records - self.last.records);
        (self.last, self.count) = (at, self.count + 1);
    }

    /// Whether the log ends before the next occurrence was due. A back-off doubles each pause.
    fn repeat_to(&self, end: Position) -> bool {
        self.count >= REPEATS
            && match self.last.time_until(end) {
                Some(time) => time <= Span(self.longest_pauses[1].max(self.recent_pauses[0]).0 * 2 + 1000),
                None => end.records - self.last.records <= self.most_records_between * 2,
            }
    }

    /// `is_restarted` says that another process has written under its writer's name since.
    pub fn state(&self, level: Level, end: End, is_restarted: bool) -> State {
        let (last, at_end) = (self.last, end.position);
        // A program may log any number of lines as it cleans up, but not for long.
        let is_at_exit = |death: &Position| match death.time_until(at_end) {
            Some(time) if !is_restarted => time <= BEFORE_EXIT.time,
            _ => death.is_within(&BEFORE_EXIT, at_end),
        };
        let death = end.death.filter(is_at_exit);
        let is_of_shutdown =
            |stop: Position| stop.records <= self.first.records && stop.is_within(&BEFORE_EXIT, last);
        let is_before_death = death
            .is_some_and(|death| last.records <= death.records && last.is_within(&BEFORE_FATAL_LINE, death));
        let is_all_it_does = at_end.routine - self.first.routine <= ROUTINE_A_TURN * self.count;
        let steady = self.steady_from.time_until(last).unwrap_or_default();
        let silence = last.time_until(at_end);
        let is_left_behind = match silence {
            Some(silence) => last.is_beyond(&WELL_PAST, at_end) || silence >= LONG_AGO,
            None => at_end.routine - last.routine >= WELL_PAST_RECORDS,
        };
        match () {
            _ if end.stop.is_some_and(is_of_shutdown) => State::Ended(Ending::Stopped),
            _ if level >= Level::Error && is_before_death => State::Ongoing(Persistence::Died),
            _ if end.has_exited && last.is_within(&BEFORE_EXIT, at_end) => State::Ongoing(Persistence::Died),
            _ if self.repeat_to(at_end) && is_all_it_does => State::Ongoing(Persistence::Loops(steady)),
            _ if self.repeat_to(at_end) => State::Ongoing(Persistence::Repeats(steady)),
            _ if last.records == at_end.records => State::Ongoing(Persistence::LastWords),
            _ if last.is_within(&LAST_WORDS, at_end) || is_before_death => {
                State::Ongoing(Persistence::NearEnd)
            }
            _ if is_restarted && last.is_beyond(&RAN_ON, at_end) => State::Ended(Ending::Restarted),
            _ if is_left_behind => State::Ended(Ending::LeftBehind(silence)),
            _ => State::Unknown,
        }
    }
}
