//! The lines of a description, as the tree that their indentation makes.

use std::borrow::Cow;

use serde_json::{Value, json};

use crate::text::indent;

/// No description is nested more deeply, and a limit keeps the recursion short.
const MOST_LEVELS: usize = 10;

#[derive(Default)]
pub(in crate::text) struct Outline<'t> {
    /// Its line, without the indentation.
    pub text: &'t str,
    pub children: Vec<Outline<'t>>,
}

impl<'t> Outline<'t> {
    pub fn of(lines: &'t [Cow<'_, str>]) -> Outline<'t> {
        let lines: Vec<&str> =
            lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).collect();
        Outline { text: "", children: nested(&lines, MOST_LEVELS) }
    }

    pub(super) fn key(&self) -> &'t str {
        self.text.split_once(':').map_or(self.text, |(key, _)| key)
    }

    pub(super) fn value(&self) -> &'t str {
        self.text.split_once(':').map_or("", |(_, value)| value.trim())
    }

    pub(super) fn words(&self) -> Vec<&'t str> {
        self.text.split_whitespace().collect()
    }

    pub(super) fn get(&self, key: &str) -> Option<&Outline<'t>> {
        self.children.iter().find(|child| child.key() == key)
    }

    pub(super) fn value_of(&self, key: &str) -> Option<&'t str> {
        self.get(key).map(Outline::value)
    }

    /// The items of a list that starts beside its key, and goes on below.
    pub(super) fn list(&self) -> impl Iterator<Item = &'t str> {
        let items = [self.value()].into_iter().chain(self.children.iter().map(|child| child.text));
        items.filter(|item| !item.is_empty() && !item.starts_with('<'))
    }

    /// The `key: value` lines below it, as a map.
    pub(super) fn pairs(&self) -> Value {
        Value::Object(self.children.iter().map(|pair| (pair.key().to_owned(), json!(pair.value()))).collect())
    }
}

fn nested<'t>(mut lines: &[&'t str], levels: usize) -> Vec<Outline<'t>> {
    let mut outlines = Vec::new();
    while let [first, rest @ ..] = lines {
        let below = rest.iter().take_while(|line| indent(line) > indent(first)).count();
        let children = if levels > 0 { nested(&rest[..below], levels - 1) } else { Vec::new() };
        outlines.push(Outline { text: first.trim_start(), children });
        lines = &rest[below..];
    }
    outlines
}
