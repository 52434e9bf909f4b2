//! Shows on a terminal how far a long read has come.

use std::cell::Cell;
use std::io::{IsTerminal, stderr};
use std::pin::Pin;
use std::time::{Duration, Instant};

use mustsee_api::Progress;
use mustsee_engine::{ProgressReporter, SilentReporter};

/// A read that is over by then shows nothing.
const FIRST: Duration = Duration::from_millis(700);
const EVERY: Duration = Duration::from_millis(100);
const WIDTH: usize = 48;

pub struct ProgressLine {
    /// `None` when standard error is no terminal.
    due: Cell<Option<Instant>>,
    is_drawn: Cell<bool>,
}

impl ProgressLine {
    pub fn start() -> ProgressLine {
        ProgressLine {
            due: Cell::new(stderr().is_terminal().then(|| Instant::now() + FIRST)),
            is_drawn: Cell::new(false),
        }
    }

    /// What to draw at `now`, if anything.
    fn line(&self, progress: &Progress, now: Instant) -> Option<String> {
        self.due.get().filter(|due| *due <= now)?;
        self.due.set(Some(now + EVERY));
        Some(format!("{:WIDTH$}\r", format!("{}, {}%", progress.stage, progress.percent())))
    }
}

impl ProgressReporter for ProgressLine {
    fn report(&self, progress: Progress) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        if let Some(line) = self.line(&progress, Instant::now()) {
            eprint!("{line}");
            self.is_drawn.set(true);
        }
        SilentReporter.report(progress)
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.is_drawn.get() {
            eprint!("{:WIDTH$}\r", "");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_is_drawn_when_due_and_only_on_a_terminal() {
        let (start, progress) = (Instant::now(), Progress::counting("Unpacking", 1, 4));
        let line = |due| ProgressLine { due: Cell::new(due), is_drawn: Cell::new(false) };
        let on_terminal = line(Some(start + FIRST));
        let drawn = [start, start + FIRST, start + FIRST, start + FIRST + EVERY]
            .map(|now| on_terminal.line(&progress, now));
        assert_eq!(drawn.each_ref().map(Option::is_some), [false, true, false, true]);
        assert_eq!(drawn[1].as_deref().map(str::trim_end), Some("Unpacking, 25%"));
        assert_eq!(line(None).line(&progress, start + FIRST), None);
    }
}
