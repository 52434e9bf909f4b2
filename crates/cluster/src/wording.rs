//! Names and messages, cut to fit a sentence.

use itertools::Itertools;
use mustsee_base::shorten;

const BRIEF_CHARACTERS: usize = 300;

/// `a, b, c and 47 more`.
pub fn some_of<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    const NAMED: usize = 3;
    match &names.into_iter().unique().collect_vec()[..] {
        [] => String::new(),
        [only] => (*only).to_owned(),
        names if names.len() > NAMED + 1 => {
            format!("{} and {} more", names[..NAMED].join(", "), names.len() - NAMED)
        }
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// One line of a few hundred characters. A longer one loses its middle, since the reason stands at the end.
pub fn brief(message: &str) -> String {
    let line = message.split_whitespace().join(" ").replace('`', "'");
    match line.char_indices().rev().nth(BRIEF_CHARACTERS * 2 / 3) {
        Some((tail, _)) if line.len() > BRIEF_CHARACTERS + 20 => {
            let tail = line[tail..].split_once(' ').map_or(&line[tail..], |(_, words)| words);
            format!("{} {tail}", shorten(&line, BRIEF_CHARACTERS / 3))
        }
        _ => line,
    }
}
