//! Small helpers for wording findings.

use itertools::Itertools;

/// `a, b, c and 47 more`.
pub(crate) fn some_of<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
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
