//! What the block reader feeds: a builder of values, and a finder of fields.

use compact_str::CompactString;

use super::block::Sink;
use super::scalar::Scalar;
use crate::syntax::document::{Keep, Step};
use crate::value::Value;

pub(super) struct Builder {
    keep: Keep,
    /// The elements of all open collections, end to end, so that each is allocated once, at its size.
    elements: Vec<(CompactString, Value)>,
    /// For each open collection: whether it is a map, and where its elements start.
    open: Vec<(bool, usize)>,
    /// While a value is skipped, how many of its collections are open.
    skipping: Option<usize>,
}

impl Builder {
    pub fn new(keep: Keep) -> Builder {
        Builder { keep, elements: vec![Default::default()], open: Vec::new(), skipping: None }
    }

    pub fn finish(mut self) -> Value {
        self.elements.pop().unwrap_or_default().1
    }

    fn wants(&self, key: Scalar<'_>) -> bool {
        let Scalar::Plain(key) = key else { return true };
        match self.keep {
            Keep::Whole => true,
            Keep::Lean => key != "fieldsV1",
            Keep::Metadata if self.open.iter().filter(|(is_map, _)| *is_map).count() == 1 => {
                key == "metadata"
            }
            Keep::Metadata => key != "fieldsV1",
            Keep::State => key != "fieldsV1" && key != "spec",
            Keep::Header => {
                matches!(
                    key,
                    "apiVersion"
                        | "kind"
                        | "metadata"
                        | "name"
                        | "namespace"
                        | "resourceVersion"
                        | "items"
                        | "continue"
                )
            }
        }
    }

    fn set(&mut self, value: Value) {
        if let Some(element) = self.elements.last_mut() {
            element.1 = value;
        }
    }
}

impl<'t> Sink<'t> for Builder {
    fn open(&mut self, is_map: bool) {
        match &mut self.skipping {
            Some(depth) => *depth += 1,
            None => self.open.push((is_map, self.elements.len())),
        }
    }

    fn close(&mut self) {
        if let Some(depth) = self.skipping {
            self.skipping = (depth > 1).then(|| depth - 1);
        } else if let Some((is_map, start)) = self.open.pop() {
            let elements = self.elements.drain(start..);
            let value = if is_map {
                Value::Map(elements.collect())
            } else {
                Value::List(elements.map(|(_, item)| item).collect())
            };
            self.set(value);
        }
    }

    fn key(&mut self, _: usize, key: Scalar<'t>) {
        match self.skipping {
            Some(_) => {}
            None if self.wants(key) => self.elements.push((key.value().into_key(), Value::Null)),
            None => self.skipping = Some(0),
        }
    }

    fn item(&mut self, _: usize) {
        if self.skipping.is_none() {
            self.elements.push(Default::default());
        }
    }

    fn scalar(&mut self, scalar: Scalar<'t>) {
        match self.skipping {
            Some(0) => self.skipping = None,
            Some(_) => {}
            None => self.set(scalar.value()),
        }
    }
}

pub(super) struct Locator<'p> {
    path: &'p [Step<'p>],
    /// The place of the deepest step matched so far.
    pub offset: usize,
    matched: usize,
    depth: usize,
    items_seen: usize,
}

impl<'p> Locator<'p> {
    pub fn new(path: &'p [Step<'p>]) -> Locator<'p> {
        Locator { path, offset: 0, matched: 0, depth: 0, items_seen: 0 }
    }

    fn wanted(&self) -> Option<Step<'p>> {
        self.path.get(self.matched).copied().filter(|_| self.depth == self.matched + 1)
    }

    fn found(&mut self, offset: usize) {
        (self.offset, self.matched, self.items_seen) = (offset, self.matched + 1, 0);
    }
}

impl<'t> Sink<'t> for Locator<'_> {
    fn open(&mut self, _: bool) {
        self.depth += 1;
    }

    fn close(&mut self) {
        if self.wanted().is_some() {
            self.path = &[];
        }
        self.depth -= 1;
    }

    fn key(&mut self, offset: usize, key: Scalar<'t>) {
        if matches!(self.wanted(), Some(Step::Key(wanted)) if key.text() == wanted) {
            self.found(offset);
        }
    }

    fn item(&mut self, offset: usize) {
        match self.wanted() {
            Some(Step::Index(wanted)) if wanted == self.items_seen => self.found(offset),
            Some(_) => self.items_seen += 1,
            None => {}
        }
    }

    fn scalar(&mut self, _: Scalar<'t>) {}
}
