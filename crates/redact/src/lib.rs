//! The one way out for a bundle's text: [`Redactor::clean`].
//!
//! A redactor first learns the secrets and names that the bundles hold, so that it knows them wherever
//! they turn up. Patterns catch the rest. Neither is complete, which is why the user reads a preview.

mod addresses;
mod encoded;
mod known;
mod names;
mod patterns;
mod spans;

use std::cell::{Cell, RefCell};
use std::fmt;
use std::ops::Deref;

use mustsee_api::{Masking, Redactions, Source, inert, shorten};
use mustsee_cluster::{Cluster, Object};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize};

use crate::known::SecretFinder;
pub use crate::known::Secrets;
use crate::names::Names;

pub const REMOVED: &str = "[secret removed]";

/// Text that may leave: redacted, and with no control character but the newline and the tab.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Clean(String);

/// Gathers what a redactor must know.
pub struct Briefing<'c> {
    clusters: Vec<&'c Cluster>,
    secrets: Secrets,
}

pub struct Redactor {
    secrets: SecretFinder,
    names: Names,
    keeps_names: bool,
    removed: Cell<usize>,
    /// Tables and timelines repeat a few texts many times.
    cleaned: RefCell<FxHashMap<String, Clean>>,
}

impl<'c> Briefing<'c> {
    /// Takes each cluster with its [`Secrets::of`], which is slow enough to be worth keeping.
    pub fn new(sides: impl IntoIterator<Item = (&'c Cluster, &'c Secrets)>) -> Briefing<'c> {
        let mut briefing = Briefing { clusters: Vec::new(), secrets: Secrets::default() };
        for (cluster, secrets) in sides {
            briefing.clusters.push(cluster);
            briefing.secrets.merge(secrets);
        }
        briefing
    }

    /// For an object that will be quoted: learns its secrets, however short.
    pub fn quote_object(&mut self, object: Object<'_>) {
        self.secrets.add_quoted_object(object);
    }

    /// For a line that will be quoted: learns what only its surroundings show to be secret.
    pub fn quote_line(&mut self, cluster: &Cluster, source: &Source) {
        self.secrets.add_quoted_line(cluster, source);
    }

    pub fn redactor(self, masking: &Masking) -> Redactor {
        Redactor {
            secrets: self.secrets.finder(),
            names: Names::new(&self.clusters, masking),
            keeps_names: masking.keeps_names,
            removed: Cell::new(0),
            cleaned: RefCell::default(),
        }
    }
}

impl Redactor {
    pub fn clean(&self, text: &str) -> Clean {
        if let Some(clean) = self.cleaned.borrow().get(text) {
            return clean.clone();
        }
        let mut secrets = self.plain_secrets(text);
        // What is encoded cannot be read in a preview, nor masked in part.
        secrets.extend(encoded::find(text, self.keeps_names, |decoded| {
            !self.plain_secrets(decoded).is_empty() || self.names.would_mask(decoded)
        }));
        let secrets = spans::merged(secrets);
        self.removed.set(self.removed.get() + secrets.len());
        let between: Vec<String> = spans::between(text, &secrets).map(|part| self.names.mask(part)).collect();
        let clean = Clean::inert(&between.join(REMOVED));
        self.cleaned.borrow_mut().insert(text.to_owned(), clean.clone());
        clean
    }

    /// What has been taken out so far.
    pub fn redactions(&self) -> Redactions {
        Redactions { secrets: self.removed.get(), names: self.names.legend() }
    }

    fn plain_secrets(&self, text: &str) -> Vec<spans::Span> {
        [patterns::find(text), self.secrets.find(text)].concat()
    }
}

impl Clean {
    pub fn shortened(&self, limit: usize) -> Clean {
        Clean(shorten(&self.0, limit))
    }
    fn inert(text: &str) -> Clean {
        Clean(text.split('\n').map(|line| inert(line.trim_end_matches('\r'))).collect::<Vec<_>>().join("\n"))
    }
}

/// A snapshot's text was redacted by its sender, but is not trusted to be inert.
impl<'de> Deserialize<'de> for Clean {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Clean, D::Error> {
        String::deserialize(deserializer).map(|text| Clean::inert(&text))
    }
}

impl Deref for Clean {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Clean {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
