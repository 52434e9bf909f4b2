//! What the readers of YAML and JSON take and give.

use std::borrow::Cow;

use crate::value::Value;

/// How the text of one object is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Yaml,
    /// YAML that starts with the dash of the list item it was cut from.
    YamlItem,
    Json,
}

/// How much of an object to build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    /// At least its type and identity.
    Header,
    /// At least its `metadata`, as `Lean` gives that.
    Metadata,
    /// Like `Lean`, and it may lack `spec`.
    State,
    /// It may lack the field sets in `managedFields`, which are half of a typical object.
    Lean,
    Whole,
}

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step<'v> {
    Key(&'v str),
    Index(usize),
}

/// A document of a file: a single object, or a list of them.
#[derive(Default)]
pub struct Document<'t> {
    /// The header of the list, when this is one.
    pub list: Option<Value>,
    pub objects: Vec<Found<'t>>,
    /// Why a part could not be read. A list with damage proves no absence.
    pub damage: Vec<String>,
}

pub struct Found<'t> {
    pub header: Value,
    /// Owned when the object could not be cut from the file, and was written out again.
    pub text: Cow<'t, str>,
    pub syntax: Syntax,
    pub offset: usize,
}

/// The offset of `part`, which must be a slice of `whole`.
pub(super) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}

pub(crate) fn newlines(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}
