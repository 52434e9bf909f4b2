//! Joins the parts that `split` made of an archive, when they are opened together.

use std::rc::Rc;

use super::input::Input;
use crate::packaging::{HEAD_BYTES, Packaging};
use crate::source::{Joined, read_up_to};

/// As long as `.part001`.
const SUFFIX_BYTES: usize = 8;
const PART_COUNTS: std::ops::RangeInclusive<usize> = 2..=1000;

/// Parts have names that differ only in a short ending, and only the first starts as an archive. Other files, such
/// as their checksums, may be opened with them.
pub(super) fn joined(inputs: Vec<Input>) -> Vec<Input> {
    if !PART_COUNTS.contains(&inputs.len()) {
        return inputs;
    }
    let mut sorted = inputs.clone();
    sorted.sort_by(|a, b| (a.path.len(), &a.path).cmp(&(b.path.len(), &b.path)));
    let Some(first) = sorted.iter().find(|input| packaging(input) != Packaging::Plain).cloned() else {
        return inputs;
    };
    let is_named_alike = |input: &Input| {
        let stem = input.path.bytes().zip(first.path.bytes()).take_while(|(a, b)| a == b).count();
        // A counter grows by one digit at most, and is never added to the first part's name.
        let is_later = (input.path.len(), &input.path) > (first.path.len(), &first.path);
        input.path == first.path
            || (is_later
                && (1..first.path.len()).contains(&stem)
                && input.path.len() <= first.path.len() + 1
                && input.path.len() - stem <= SUFFIX_BYTES)
    };
    let (parts, others): (Vec<_>, Vec<_>) =
        sorted.into_iter().partition(|input| is_named_alike(input) && !is_checksum(input));
    // `split -n` spreads the remainder over the first parts, or adds it to the last.
    let slack = parts.len() as u64;
    let are_cut_alike = parts.split_last().is_some_and(|(last, earlier)| {
        !earlier.is_empty()
            && earlier.iter().all(|part| part.size.abs_diff(first.size) <= 1)
            && last.size < first.size + slack
    });
    // A later part of a plain tar can happen to start at a header.
    let continues = |part: &Input| {
        packaging(part) == Packaging::Plain
            || (packaging(part) == Packaging::Tar && !part.path.ends_with(".tar"))
    };
    if !are_cut_alike || !parts[1..].iter().all(continues) {
        return inputs;
    }
    let size = parts.iter().map(|part| part.size).sum();
    let bytes = Rc::new(Joined(parts.into_iter().map(|part| (part.size, part.bytes)).collect()));
    [Input { path: first.path, size, bytes, alone: true }].into_iter().chain(others).collect()
}

/// The output of `sha256sum` and its like.
fn is_checksum(input: &Input) -> bool {
    const SHORTEST_DIGEST: usize = 32;
    head(input).iter().take_while(|byte| byte.is_ascii_hexdigit()).count() >= SHORTEST_DIGEST
        && head(input).is_ascii()
        && input.size < 1 << 20
}

fn packaging(input: &Input) -> Packaging {
    Packaging::of(&head(input))
}

fn head(input: &Input) -> Vec<u8> {
    let mut head = Vec::new();
    // The walk reports an input that cannot be read.
    let _ = read_up_to(&*input.bytes, 0, HEAD_BYTES, &mut head);
    head
}
