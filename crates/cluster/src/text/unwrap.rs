//! Takes off the wrappers that only the lines around a line show to be wrappers.

use std::borrow::Cow;

use itertools::Itertools;
use lazy_regex::regex;

use crate::log::unwrapped;

/// Fewer lines may share a mark by chance.
const LEAST_MARKED_LINES: usize = 3;

pub(super) struct Unwrapped<'t> {
    /// One for each line of the text.
    pub lines: Vec<Cow<'t, str>>,
    /// The first line on which a second pane of a split terminal has text, which is not among `lines`.
    pub other_pane_at: Option<usize>,
}

/// Takes off what stands before every line of a CI job or of Ansible's `stdout_lines`. Only the lines around
/// it tell that from a log's own time, or from a string in a JSON list.
pub(super) fn unwrap_all(text: &str) -> Unwrapped<'_> {
    let stamp = regex!(r"^(?:[0-9-]{10}T[0-9:.]{8,}Z|[0-9]{2}:[0-9]{2}:[0-9]{2}) ");
    let mut lines: Vec<&str> = text.lines().collect();
    let other_pane_at = keep_one_pane(&mut lines);
    take_off_line_numbers(&mut lines);
    let mut lines: Vec<Cow<'_, str>> = lines.into_iter().map(unwrapped).collect();
    let is_stamped =
        lines.iter().all(|line| line.trim().is_empty() || stamp.is_match(line) || line.len() < 30);
    let mut is_in_list = false;
    for line in &mut lines {
        let start = stamp.find(line).filter(|_| is_stamped).map_or(0, |found| found.end());
        let opens_list = line.trim_end().ends_with("_lines\": [");
        let listed = is_in_list
            .then(|| serde_json::from_str::<String>(line[start..].trim().trim_end_matches(',')).ok())
            .flatten();
        let closes_list = is_in_list && listed.is_none();
        is_in_list = opens_list || listed.is_some();
        *line = match (listed, std::mem::take(line)) {
            (Some(text), _) => text.replace('\n', " ").into(),
            _ if opens_list || closes_list => "".into(),
            (_, Cow::Borrowed(text)) => text[start..].into(),
            (_, Cow::Owned(text)) => text[start..].to_owned().into(),
        };
    }
    Unwrapped { lines, other_pane_at }
}

fn is_most(marked: usize, lines: &[&str]) -> bool {
    marked >= LEAST_MARKED_LINES && marked * 2 > lines.iter().filter(|line| !line.trim().is_empty()).count()
}

/// Of a terminal that tmux has split, keeps the pane with more text. Returns where the other has any.
fn keep_one_pane(lines: &mut [&str]) -> Option<usize> {
    let border_of = |line: &str| Some(line.split_once('│')?.0.chars().count());
    let borders = lines.iter().filter_map(|line| border_of(line)).counts();
    let (column, _) = borders.into_iter().find(|(_, count)| is_most(*count, lines))?;
    let panes = |line| split_at_border(line).filter(|_| border_of(line) == Some(column));
    let amount =
        |side: usize| lines.iter().filter_map(|line| Some(panes(line)?[side].trim().len())).sum::<usize>();
    let kept = usize::from(amount(1) > amount(0));
    // A prompt, or the numbers that `bat` prints, are nothing to read.
    let has_words = |pane: &str| pane.split_whitespace().count() > 3;
    let other_at = lines.iter().position(|line| panes(line).is_some_and(|panes| has_words(panes[1 - kept])));
    lines.iter_mut().for_each(|line| *line = panes(line).map_or(line, |panes| panes[kept].trim_end()));
    other_at
}

fn split_at_border(line: &str) -> Option<[&str; 2]> {
    line.split_once('│').map(<[&str; 2]>::from)
}

/// As `grep -n`, `less -N` and editors print them: on most lines, and rising.
fn take_off_line_numbers(lines: &mut [&str]) {
    let number = regex!(r"^ *[0-9]{1,7}(?:[:\t |]|$)");
    let is_time = regex!(r"^ *[0-9]{1,2}:[0-9]{2}:");
    let mark = |line: &str| number.find(line).filter(|_| !is_time.is_match(line)).map(|found| found.end());
    let value = |line: &&str| line[..mark(line)?].trim_matches([' ', '\t', ':', '|']).parse::<u32>().ok();
    let values = lines.iter().filter_map(value).collect_vec();
    if is_most(values.len(), lines) && values.is_sorted_by(|earlier, later| earlier < later) {
        lines.iter_mut().for_each(|line| *line = &line[mark(line).unwrap_or(0)..]);
    }
}
