//! YAML. What `oc` writes takes a fast path; anything else goes to the full parser.

mod block;
mod full;
mod scalar;
mod sinks;
mod split;

use super::document::{Keep, Step};
use crate::value::Value;
pub use full::{parse as parse_in_full, write};
pub(super) use split::documents;

/// `None` when the text is not plain block YAML, whether or not it is valid.
pub fn parse_quickly(text: &str, keep: Keep) -> Option<Value> {
    let mut builder = sinks::Builder::new(keep);
    block::read(text, &mut builder).map(|()| builder.finish())
}

pub(super) fn parse(text: &str, keep: Keep, is_item: bool) -> Result<Value, String> {
    match parse_quickly(text, keep).map_or_else(|| full::parse(text), Ok)? {
        Value::List(items) if is_item => Ok(items.into_iter().next().unwrap_or_default()),
        value => Ok(value),
    }
}

pub(super) fn locate(text: &str, path: &[Step<'_>]) -> usize {
    let mut locator = sinks::Locator::new(path);
    block::read(text, &mut locator);
    locator.offset
}
