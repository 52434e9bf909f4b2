//! Objects, and fields that remember where they stand.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use mustsee_base::{Source, Subject, Time};

use crate::cluster::Cluster;
use crate::entry::{Derived, Entry, Fidelity};
use crate::excerpt::excerpt;
use crate::kinds::{self, Kind};
use crate::log::LogLine;
use crate::syntax::{Keep, Step, Syntax, newlines};
use crate::value::{Value, keys};

/// Of a larger object, such as a CRD or a CA bundle, the tree takes far longer to build than the text to pass over.
const LARGE_BYTES: usize = 8 << 10;

/// One object of a cluster.
#[derive(Clone, Copy)]
pub struct Object<'c> {
    pub(crate) cluster: &'c Cluster,
    pub(crate) entry: &'c Entry,
}

/// A place in an object, which need not exist.
#[derive(Clone, Copy)]
pub struct Field<'c> {
    pub object: Object<'c>,
    pub value: &'c Value,
    /// The value itself, or its nearest parent that exists.
    anchor: &'c Value,
}

impl<'c> Object<'c> {
    pub fn subject(self) -> &'c Subject {
        &self.entry.subject
    }

    pub fn kind(self) -> Kind<'c> {
        Kind::of(self.subject())
    }

    pub fn name(self) -> &'c str {
        &self.subject().name
    }

    /// Empty for a cluster-scoped object.
    pub fn namespace(self) -> &'c str {
        self.subject().namespace.as_deref().unwrap_or_default()
    }

    pub fn cluster(self) -> &'c Cluster {
        self.cluster
    }

    pub fn path(self) -> &'c str {
        &self.cluster.bundle().member(self.entry.member).path
    }

    pub fn first_line(self) -> u64 {
        self.entry.line
    }

    pub fn syntax(self) -> Syntax {
        self.entry.syntax
    }

    /// The object as it stands in its file.
    pub fn text(self) -> Cow<'c, str> {
        self.entry.text.read()
    }

    /// Whether `words` stand anywhere in its text. Asking this first spares parsing most objects.
    pub fn mentions(self, words: &str) -> bool {
        self.mentions_any(&[words])
    }

    /// Reads the text once, which in a very large cluster means unpacking it.
    pub fn mentions_any(self, choices: &[&str]) -> bool {
        let text = self.text();
        // `str::contains` has no SIMD in WASM.
        choices.iter().any(|words| memchr::memmem::find(text.as_bytes(), words.as_bytes()).is_some())
    }

    /// A tree that is not kept, for work that passes over every object once.
    pub fn parse(self, keep: Keep) -> Value {
        // The text was checked when it was indexed.
        self.entry.syntax.parse(&self.text(), keep).unwrap_or_default()
    }

    pub fn root(self) -> Field<'c> {
        let value = self.entry.derived.whole.get_or_init(|| self.parse(Keep::Lean));
        Field { object: self, value, anchor: value }
    }

    pub fn at(self, path: &str) -> Field<'c> {
        let derived = &self.entry.derived;
        let keep = match keys(path).next() {
            _ if derived.whole.get().is_some() => return self.root().at(path),
            Some("status" | "metadata") if self.kind() == kinds::POD => Keep::State,
            Some("metadata") if self.entry.text.held_bytes() > LARGE_BYTES => Keep::Metadata,
            _ => return self.root().at(path),
        };
        let value = derived.part.get_or_init(|| self.parse(keep));
        Field { object: self, value, anchor: value }.at(path)
    }

    pub fn label(self, key: &str) -> Field<'c> {
        self.at("metadata.labels").get(key)
    }

    pub fn annotation(self, key: &str) -> Field<'c> {
        self.at("metadata.annotations").get(key)
    }

    pub fn created(self) -> Option<Time> {
        self.at("metadata.creationTimestamp").time()
    }

    /// The line that names the object.
    pub fn cite(self) -> Source {
        self.cite_path(&[Step::Key("metadata"), Step::Key("name")], "")
    }

    /// The line of the field at `path`; or, within `reach` bytes of it, the line on which `words` stand.
    fn cite_within(self, path: &[Step<'_>], words: &str, reach: usize) -> Source {
        if let Fidelity::Rebuilt(ranges) = &self.entry.fidelity {
            return self.cite_among(ranges, words);
        }
        let text = self.text();
        let mut offset = self.entry.syntax.locate(&text, path);
        offset += text[offset..].find(words).filter(|&found| found <= reach).unwrap_or(0);
        offset += text[offset..].len() - text[offset..].trim_start().len();
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[start..].lines().next().unwrap_or_default();
        let number = self.entry.line + newlines(&text[..start]);
        if let Fidelity::Cleaned = self.entry.fidelity {
            return self.cite_among(std::slice::from_ref(&(number..number + 1)), words);
        }
        Source { path: self.path().to_owned(), line: Some(number), text: Some(excerpt(line, offset - start)) }
    }

    /// The first of the file's lines in `ranges` on which `words` stand, or else the object's first.
    fn cite_among(self, ranges: &[Range<u64>], words: &str) -> Source {
        const SEARCHED_RANGES: usize = 20;
        const SEARCHED_LINES: u64 = 5000;
        let bundle = self.cluster.bundle();
        let member = bundle.member(self.entry.member);
        let read = |range: &Range<u64>| {
            bundle.cited_lines(member, range.start, (range.end - range.start).min(SEARCHED_LINES) as usize)
        };
        let lines: Vec<_> = ranges.iter().take(SEARCHED_RANGES).flat_map(read).collect();
        let line = lines.iter().find(|line| line.text.contains(words)).or(lines.first());
        line.map_or_else(
            || Source::file(&member.path),
            |line| LogLine { member, line: line.clone() }.cite(words),
        )
    }

    /// Whether it was put together from a table, `oc describe` or a fragment, and so may lack any field.
    pub fn is_partial(self) -> bool {
        matches!(self.entry.fidelity, Fidelity::Rebuilt(_))
    }

    /// Whether an empty field at `path` means that it is not set. In a partial object it may only be left out.
    pub fn shows(self, path: &str) -> bool {
        // A table gives a node its roles as labels, and only `oc describe` gives them all, above its taints.
        let path = if path == "metadata.labels" && self.kind() == kinds::NODE { "spec.taints" } else { path };
        !self.is_partial() || !self.at(path).value.is_null()
    }

    pub fn cite_path(self, path: &[Step<'_>], words: &str) -> Source {
        self.cite_within(path, words, usize::MAX)
    }
}

impl<'c> Field<'c> {
    pub fn get(self, key: &str) -> Field<'c> {
        match self.value.entries().iter().find(|(name, _)| name == key) {
            Some((_, value)) => self.child(value),
            None => Field { value: self.value.get(key), ..self },
        }
    }

    /// Follows keys joined by dots.
    pub fn at(self, path: &str) -> Field<'c> {
        keys(path).fold(self, Field::get)
    }

    /// Follows keys joined by dots, where `*` stands for every item or value that `is_wanted`.
    pub fn select(self, path: &str, is_wanted: impl Fn(&Field<'c>) -> bool) -> Vec<Field<'c>> {
        let step = |field: Field<'c>, key: &str| match key {
            "" => vec![field],
            "*" => field.items().chain(field.entries().map(|(_, value)| value)).filter(&is_wanted).collect(),
            _ => vec![field.get(key)],
        };
        path.split('.')
            .fold(vec![self], |fields, key| fields.into_iter().flat_map(|field| step(field, key)).collect())
    }

    /// This field, or `other` if it is empty.
    pub fn or(self, other: Field<'c>) -> Field<'c> {
        if self.is_empty() && !other.is_empty() { other } else { self }
    }

    pub fn items(self) -> impl DoubleEndedIterator<Item = Field<'c>> + ExactSizeIterator + Clone + use<'c> {
        self.value.items().iter().map(move |item| self.child(item))
    }

    pub fn entries(self) -> impl Iterator<Item = (&'c str, Field<'c>)> + use<'c> {
        self.value.entries().iter().map(move |(key, value)| (key.as_str(), self.child(value)))
    }

    /// The first item whose `key` is `wanted`.
    pub fn item_with(self, key: &str, wanted: &str) -> Option<Field<'c>> {
        self.items().find(|item| item.value.get(key).str() == wanted)
    }

    pub fn str(self) -> &'c str {
        self.value.str()
    }

    /// The text, unless it is empty.
    pub fn text(self) -> Option<&'c str> {
        Some(self.str()).filter(|text| !text.is_empty())
    }

    /// Zero when unset, as in the API.
    pub fn int(self) -> i64 {
        self.value.int().unwrap_or(0)
    }

    pub fn is_true(self) -> bool {
        *self.value == Value::Bool(true)
    }

    pub fn is_empty(self) -> bool {
        self.value.is_empty()
    }

    pub fn time(self) -> Option<Time> {
        self.text().and_then(Time::parse)
    }

    pub fn cite(self) -> Source {
        self.cite_words("")
    }

    /// For a long value that wraps: the line on which `words` stand, or else its first.
    pub fn cite_words(self, words: &str) -> Source {
        let mut path = Vec::new();
        let Derived { whole, part, .. } = &self.object.entry.derived;
        whole.get().into_iter().chain(part.get()).any(|tree| find_path(tree, self.anchor, &mut path));
        path.reverse();
        let words = if words.is_empty() && self.object.is_partial() { self.str() } else { words };
        // Indentation and escapes make the text of a value longer than the value.
        self.object.cite_within(&path, words, self.str().len() * 2 + 80)
    }

    fn child(self, value: &'c Value) -> Field<'c> {
        Field { object: self.object, value, anchor: value }
    }
}

/// Finds `target` by its address, and leaves the steps to it in `path`, last first.
fn find_path<'v>(value: &'v Value, target: &Value, path: &mut Vec<Step<'v>>) -> bool {
    if std::ptr::eq(value, target) {
        return true;
    }
    let entries = value.entries().iter().map(|(key, value)| (Step::Key(key), value));
    let items = value.items().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
    let step = entries.chain(items).find(|(_, child)| find_path(child, target, path));
    path.extend(step.map(|(step, _)| step));
    step.is_some()
}

impl PartialEq for Object<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.entry, other.entry)
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(out)
    }
}
