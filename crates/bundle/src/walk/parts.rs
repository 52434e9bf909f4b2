//! Joins the parts that `split` made of an archive, when they are opened together.

use std::rc::Rc;

use super::Input;
use crate::packaging::{HEAD_BYTES, Packaging};
use crate::source::{Joined, read_up_to};

/// As long as `.part001`.
const SUFFIX_BYTES: usize = 8;
const PART_COUNTS: std::ops::RangeInclusive<usize> = 2..=1000;

/// Parts have names that differ only in a short ending, and only the first starts as an archive.
pub(super) fn joined(inputs: Vec<Input>) -> Vec<Input> {
    if !PART_COUNTS.contains(&inputs.len()) {
        return inputs;
    }
    let mut parts = inputs.clone();
    parts.sort_by(|a, b| (a.path.len(), &a.path).cmp(&(b.path.len(), &b.path)));
    let first = &parts[0];
    let shared = |part: &Input| part.path.bytes().zip(first.path.bytes()).take_while(|(a, b)| a == b).count();
    let stem = parts.iter().map(shared).min().unwrap_or(0);
    let are_named_alike = stem > 0 && parts.iter().all(|part| part.path.len() - stem <= SUFFIX_BYTES);
    let are_cut_alike = parts[..parts.len() - 1].iter().all(|part| part.size == first.size)
        && parts[parts.len() - 1].size <= first.size;
    // A later part of a plain tar can happen to start at a header.
    let continues = |part: &Input| {
        packaging(part) == Packaging::Plain
            || (packaging(part) == Packaging::Tar && !part.path.ends_with(".tar"))
    };
    if !are_named_alike
        || !are_cut_alike
        || packaging(first) == Packaging::Plain
        || !parts[1..].iter().all(continues)
    {
        return inputs;
    }
    let (path, size) = (first.path.clone(), parts.iter().map(|part| part.size).sum());
    vec![Input {
        path,
        size,
        bytes: Rc::new(Joined(parts.into_iter().map(|part| (part.size, part.bytes)).collect())),
        alone: true,
    }]
}

fn packaging(part: &Input) -> Packaging {
    let mut head = Vec::new();
    // The walk reports a part that cannot be read.
    let _ = read_up_to(&*part.bytes, 0, HEAD_BYTES, &mut head);
    Packaging::of(&head)
}
