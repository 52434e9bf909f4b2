//! Logs and lone messages that no gather's layout gives a place to.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::entry::Entry;

#[derive(Default)]
pub(crate) struct PassageLines {
    /// Line numbers, in order.
    pub ranges: Vec<Range<u64>>,
    /// Each with the number of the line that it starts on.
    pub messages: Vec<(u64, String)>,
    /// The commands whose output it holds, in order.
    pub sections: Vec<Section>,
}

/// The output of one command, or what stands above the first.
pub struct Section {
    pub first_line: u64,
    /// A later run of the same command has the last word.
    pub is_run_again: bool,
}

/// `commands` are those that have output, each with the index of its line.
pub(super) fn mark_repeated_commands<'p>(
    passages: impl Iterator<Item = &'p mut PassageLines>,
    commands: &[(usize, String)],
) {
    let last_runs: FxHashMap<&str, usize> =
        commands.iter().map(|(at, typed)| (typed.as_str(), *at)).collect();
    let earlier_runs: FxHashSet<u64> = commands
        .iter()
        .filter(|(at, typed)| !typed.is_empty() && last_runs[typed.as_str()] > *at)
        .map(|(at, _)| *at as u64 + 1)
        .collect();
    for section in passages.flat_map(|passage| &mut passage.sections) {
        section.is_run_again = earlier_runs.contains(&section.first_line);
    }
}

pub(crate) struct PassageEntry {
    /// An object with no fields. It is the one that the command above the text names, or else the file.
    pub about: Entry,
    pub lines: PassageLines,
}
