//! Known errors and products as data: the built-in catalogue and packs, and the files with which a team extends them.

mod built_in;
mod catalogue;
mod draft;
mod expression;
mod file;
mod judge;
mod pack;
mod signature;
mod starting_words;

pub use built_in::built_in;
pub use catalogue::{Catalogue, Match};
pub use draft::draft;
pub use judge::{Judgement, Link, Reason};
pub use pack::{AlertNote, KindRules, Relation, State};
pub use signature::{CommandTemplate, Depth, Signature, TextKind};
