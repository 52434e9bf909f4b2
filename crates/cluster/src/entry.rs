//! The index's record of an object: its identity, its place in a file, and its text.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use mustsee_base::Subject;
use mustsee_bundle::MemberId;

use crate::syntax::Syntax;
use crate::value::Value;

pub(crate) struct Entry {
    pub subject: Subject,
    pub revision: u64,
    pub member: MemberId,
    pub line: u64,
    pub syntax: Syntax,
    pub text: HeldText,
    pub fidelity: Fidelity,
    pub derived: Derived,
}

/// How an object's held text relates to its file.
pub(crate) enum Fidelity {
    Verbatim,
    /// Wrappers were taken off its lines, which keep their numbers.
    Cleaned,
    /// It was put together from these lines, so offsets in it mean nothing.
    Rebuilt(Box<[Range<u64>]>),
}

/// What is worked out from an object's text. Each part is built when it is first read.
#[derive(Default)]
pub(crate) struct Derived {
    pub whole: OnceCell<Value>,
    /// The part that is read most often: a pod without its `spec`, or the `metadata` of any other large object.
    pub part: OnceCell<Value>,
    /// Finding this out takes a pass over the text, and each cause of a verdict asks it of every object.
    pub has_deliberate_manager: OnceCell<bool>,
}

pub(crate) enum HeldText {
    Plain(Box<str>),
    Lz4(Box<[u8]>),
}

impl HeldText {
    pub fn held_bytes(&self) -> usize {
        match self {
            HeldText::Plain(text) => text.len(),
            HeldText::Lz4(packed) => packed.len(),
        }
    }

    pub fn read(&self) -> Cow<'_, str> {
        match self {
            HeldText::Plain(text) => Cow::Borrowed(text),
            HeldText::Lz4(packed) => {
                let bytes = lz4_flex::decompress_size_prepended(packed).unwrap_or_default();
                Cow::Owned(String::from_utf8(bytes).unwrap_or_default())
            }
        }
    }
}
