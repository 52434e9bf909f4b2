//! Matches a line against every signature in one pass.
//!
//! Aho-Corasick finds the words that patterns start with, and only those patterns are compiled and run.
//! Compiling them all would take longer than the rest of a verdict.

use std::sync::OnceLock;

use aho_corasick::AhoCorasick;
use itertools::Itertools;
use regex::bytes::{Regex, RegexBuilder};

use crate::pack::Pack;
use crate::signature::Signature;
use crate::starting_words::{StartingWords, starting_words};

const COMPILED_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Catalogue {
    /// What its files say besides their signatures.
    pub(crate) packs: Vec<Pack>,
    entries: Vec<Entry>,
    starts: Option<AhoCorasick>,
    /// For each word in `starts`, the entry that it belongs to.
    owners: Vec<usize>,
    /// Entries whose pattern starts with no fixed words.
    unfiltered: Vec<usize>,
}

struct Entry {
    signature: Signature,
    regex: OnceLock<Option<Regex>>,
}

#[derive(Clone)]
pub struct Match<'s> {
    pub signature: &'s Signature,
    /// The text that matched.
    pub text: String,
    groups: Vec<(&'s str, String)>,
}

impl Catalogue {
    pub(crate) fn new(signatures: Vec<Signature>) -> Catalogue {
        let starts = signatures.iter().map(|signature| starting_words(&signature.pattern)).collect();
        Catalogue::with_starts(signatures, starts)
    }

    /// `starts` has an item for each signature.
    pub(crate) fn with_starts(signatures: Vec<Signature>, starts: Vec<StartingWords>) -> Catalogue {
        let (mut words, mut owners, mut unfiltered) = (Vec::new(), Vec::new(), Vec::new());
        for (index, starts) in starts.into_iter().enumerate() {
            match starts {
                Some(starts) => {
                    owners.extend(std::iter::repeat_n(index, starts.len()));
                    words.extend(starts);
                }
                None => unfiltered.push(index),
            }
        }
        let starts = AhoCorasick::builder().ascii_case_insensitive(true).build(words).ok();
        if starts.is_none() {
            unfiltered = (0..signatures.len()).collect();
        }
        let entries = signatures.into_iter().map(|signature| Entry { signature, regex: OnceLock::new() });
        Catalogue { packs: Vec::new(), entries: entries.collect(), starts, owners, unfiltered }
    }

    /// Of two entries for the same thing, that of the later file counts.
    pub fn merged(files: Vec<Catalogue>) -> Catalogue {
        let (packs, entries): (Vec<_>, Vec<_>) =
            files.into_iter().rev().map(|file| (file.packs, file.entries)).unzip();
        let signatures = entries
            .into_iter()
            .flatten()
            .map(|entry| entry.signature)
            .unique_by(|signature| signature.id.clone());
        Catalogue { packs: packs.into_iter().flatten().collect(), ..Catalogue::new(signatures.collect()) }
    }

    pub fn signatures(&self) -> impl ExactSizeIterator<Item = &Signature> {
        self.entries.iter().map(|entry| &entry.signature)
    }

    /// How many signatures, kinds, alerts and log paths it describes.
    pub fn entry_count(&self) -> usize {
        self.entries.len()
            + self
                .packs
                .iter()
                .map(|pack| pack.kinds.len() + pack.alerts.len() + pack.layout.len())
                .sum::<usize>()
    }

    /// Every signature that matches, in the order of the files.
    pub fn matches(&self, line: &str) -> Vec<Match<'_>> {
        let found = self.starts.iter().flat_map(|starts| starts.find_overlapping_iter(line));
        let candidates = found.map(|word| self.owners[word.pattern()]).chain(self.unfiltered.iter().copied());
        candidates.sorted_unstable().dedup().filter_map(|index| self.entries[index].find(line)).collect()
    }
}

impl Entry {
    fn find(&self, line: &str) -> Option<Match<'_>> {
        let regex = self.regex.get_or_init(|| compile(&self.signature.pattern).ok()).as_ref()?;
        let found = regex.captures(line.as_bytes())?;
        let text = |part: regex::bytes::Match<'_>| String::from_utf8_lossy(part.as_bytes()).into_owned();
        let groups = regex.capture_names().flatten().filter_map(|name| Some((name, text(found.name(name)?))));
        Some(Match { signature: &self.signature, text: text(found.get(0)?), groups: groups.collect() })
    }
}

impl Match<'_> {
    /// What a named group of the pattern matched.
    pub fn group(&self, name: &str) -> Option<&str> {
        self.groups.iter().find(|(group, _)| *group == name).map(|(_, text)| text.as_str())
    }
}

/// Classes such as `\w` are ASCII, which compiles many times faster.
pub(crate) fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).unicode(false).size_limit(COMPILED_BYTES).build()
}
