//! One known error, as a signature file states it.

use mustsee_cluster::kube::Minor;
use serde::Deserialize;

/// Files store this, so a field may be added with a default, and none may be renamed or removed.
#[derive(Clone, Debug, Deserialize)]
pub struct Signature {
    pub id: String,
    pub pattern: String,
    #[serde(default)]
    pub depth: Depth,
    /// Healthy clusters print it too, in passing.
    #[serde(default)]
    pub transient: bool,
    /// Where it applies. Empty means everywhere.
    #[serde(default)]
    pub sources: Vec<TextKind>,
    /// `Kind/name` or `Kind/namespace/name`.
    pub subject: Option<String>,
    pub title: String,
    #[serde(default)]
    pub meaning: String,
    /// The signatures that this one explains when both match.
    #[serde(default)]
    pub outranks: Vec<String>,
    /// `4.11+` or `4.6-4.13`.
    pub releases: Option<String>,
    #[serde(default)]
    pub remedy: String,
    /// What the remedy may cost, if it changes the cluster.
    pub risk: Option<String>,
    #[serde(default)]
    pub commands: Vec<CommandTemplate>,
    #[serde(default)]
    pub references: Vec<String>,
    /// `owner/repository:path` of the code that prints it, or a URL.
    pub upstream: Option<String>,
    pub sample: Option<String>,
    pub near_miss: Option<String>,
}

/// How near to the root of a failure an error stands, the furthest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    /// It looks alarming, and is harmless.
    Noise,
    /// It follows from nearly anything.
    Symptom,
    /// A component failed, and the reason is elsewhere.
    Failure,
    /// It names something that a person can fix.
    #[default]
    Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TextKind {
    /// Of a condition, an event or a status.
    Message,
    Container,
    Journal,
    Kernel,
    Installer,
    Ansible,
}

/// `{name}` in `run` stands for a named group of the pattern, or for the log's node, namespace or pod.
#[derive(Clone, Debug, Deserialize)]
pub struct CommandTemplate {
    pub run: String,
    pub purpose: String,
    #[serde(default)]
    pub changes_cluster: bool,
    pub risk: Option<String>,
    pub undo: Option<String>,
}

impl CommandTemplate {
    pub(crate) fn lacks_caution(&self) -> bool {
        self.changes_cluster && (self.risk.is_none() || self.undo.is_none())
    }
}

impl Signature {
    /// What is unknown rules nothing out.
    pub fn applies(&self, kind: Option<TextKind>, release: Option<Minor>) -> bool {
        let is_there = kind.is_none_or(|kind| self.sources.is_empty() || self.sources.contains(&kind));
        let range = self.releases.as_deref().and_then(release_range);
        // During an update, most components still run the release before.
        let is_in_range = |(release, (first, last)): (Minor, (Minor, Minor))| {
            first <= release && release.previous() <= last
        };
        is_there && release.zip(range).is_none_or(is_in_range)
    }
}

pub(crate) fn release_range(text: &str) -> Option<(Minor, Minor)> {
    let first = Minor::parse(text)?;
    match text.split_once('-') {
        Some((_, last)) => Some((first, Minor::parse(last.trim())?)),
        None if text.ends_with('+') => Some((first, Minor(u32::MAX, 0))),
        None => Some((first, first)),
    }
}
