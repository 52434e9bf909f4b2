//! What a statement is about, and where the bundle shows it.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Time;

/// The identity of an object, which may be missing or not collected.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Subject {
    /// Empty for the core API group.
    pub group: String,
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
}

impl Ord for Subject {
    fn cmp(&self, other: &Subject) -> Ordering {
        text_order(&self.group, &other.group)
            .then_with(|| self.kind.cmp(&other.kind))
            .then_with(|| self.namespace.cmp(&other.namespace))
            .then_with(|| self.name.cmp(&other.name))
    }
}

impl PartialOrd for Subject {
    fn partial_cmp(&self, other: &Subject) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As `str::cmp`. With AVX-512, glibc is many times slower on an empty string, which the core API group is.
pub fn text_order(a: &str, b: &str) -> Ordering {
    if a.is_empty() || b.is_empty() { a.len().cmp(&b.len()) } else { a.cmp(b) }
}

/// A place in a bundle. For an absence, `path` is the list that lacks the object and the rest is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    pub path: String,
    /// Counted from 1.
    pub line: Option<u64>,
    /// Text that stands on that line.
    pub text: Option<String>,
}

/// How an object or a condition fares, best first. Unknown is never drawn as healthy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Health {
    /// Neither good nor bad, as for a ConfigMap.
    #[default]
    Neutral,
    Good,
    Busy,
    Unknown,
    Warning,
    Bad,
}

/// The last transition of one condition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConditionRow {
    pub name: String,
    pub status: String,
    pub health: Health,
    pub since: Option<Time>,
    pub reason: String,
    pub message: String,
    pub source: Source,
}

impl Health {
    pub fn word(self) -> &'static str {
        ["neutral", "good", "busy", "unknown", "warning", "bad"][self as usize]
    }

    pub fn is_troubled(self) -> bool {
        self >= Health::Unknown
    }
}

impl Source {
    /// A whole file, such as a list that lacks an object.
    pub fn file(path: &str) -> Source {
        Source { path: path.to_owned(), line: None, text: None }
    }
}

/// Where in `path` the tree of `oc adm inspect` begins. What stands before it tells no two files apart.
pub fn tree_start(path: &str) -> Option<usize> {
    folder_start(path, &["namespaces/", "cluster-scoped-resources/"])
}

/// Where in `path` the first of `folders` begins. Each ends in a slash.
pub fn folder_start(path: &str, folders: &[&str]) -> Option<usize> {
    // A search for a word takes longer to set up than this takes on a whole path.
    let mut starts = [0].into_iter().chain((1..path.len()).filter(|&at| path.as_bytes()[at - 1] == b'/'));
    starts.find(|&start| {
        let rest = &path.as_bytes()[start..];
        folders
            .iter()
            .any(|folder| rest.first() == folder.as_bytes().first() && rest.starts_with(folder.as_bytes()))
    })
}

impl Subject {
    /// `Network.operator.openshift.io cluster`.
    pub fn with_group(&self) -> String {
        let dot = if self.group.is_empty() { "" } else { "." };
        format!("{}{dot}{} {}", self.kind, self.group, self.qualified_name())
    }

    /// `namespace/name`, or the name alone for a cluster-scoped object.
    pub fn qualified_name(&self) -> String {
        match &self.namespace {
            Some(namespace) => format!("{namespace}/{}", self.name),
            None => self.name.clone(),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.kind, self.qualified_name())
    }
}

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "{}:{line}", self.path),
            None => out.write_str(&self.path),
        }
    }
}
