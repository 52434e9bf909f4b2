//! The capture time, and the file in which a gather states it.

use mustsee_base::Time;
use mustsee_bundle::{Bundle, Member};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capture {
    pub at: Time,
    /// The bundle states no time, and this is the latest one in its objects. True ages may be longer.
    pub is_estimated: bool,
}

/// The times in a `timestamp` file.
pub(crate) fn stated_times(bundle: &Bundle, file: &Member) -> Vec<Time> {
    bundle.text(file).lines(1, 1000).iter().filter_map(|line| go_time(&line.text)).collect()
}

/// Reads `2024-11-11 04:31:42.96385189 +0000 UTC m=+0.113549121`.
fn go_time(line: &str) -> Option<Time> {
    let mut words = line.split_whitespace();
    Time::parse(&format!("{}T{}{}", words.next()?, words.next()?, words.next()?))
}
