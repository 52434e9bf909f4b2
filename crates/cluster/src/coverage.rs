//! The complete lists that a bundle holds.

use mustsee_bundle::MemberId;
use rustc_hash::FxHashMap;

use crate::entry::Entry;
use crate::kinds::Kind;
use crate::layout::{Layout, Location};

pub const EVERY_NAMESPACE: &str = "*";

/// The complete lists that were read, by group, kind and namespace.
#[derive(Default)]
pub(crate) struct Coverage {
    pub lists: FxHashMap<(String, String, String), Vec<MemberId>>,
}

impl Coverage {
    pub fn add_list(
        &mut self,
        member: MemberId,
        location: &Location<'_>,
        listed: Option<Kind<'_>>,
        entries: &[Entry],
    ) {
        // Insights keeps only recent warnings, and a chosen few of most other things.
        if location.layout == Layout::Insights {
            return;
        }
        let mut add = |kind: Kind<'_>, namespace: &str| {
            let namespace = if location.layout == Layout::CiArtifacts { EVERY_NAMESPACE } else { namespace };
            let lists = self
                .lists
                .entry((kind.group.to_owned(), kind.name.to_owned(), namespace.to_owned()))
                .or_default();
            if lists.last() != Some(&member) {
                lists.push(member);
            }
        };
        if let Some(kind) = listed.or(location.kind)
            && (entries.is_empty() && location.layout != Layout::LooseFiles)
        {
            add(kind, location.namespace.unwrap_or_default());
        }
        // A loose list may have been asked of one namespace, so it speaks only for those that it shows.
        for group in entries
            .chunk_by(|a, b| a.subject.kind == b.subject.kind && a.subject.namespace == b.subject.namespace)
        {
            add(Kind::of(&group[0].subject), group[0].subject.namespace.as_deref().unwrap_or_default());
        }
        // One that shows several was asked of them all.
        for group in entries
            .chunk_by(|a, b| a.subject.kind == b.subject.kind)
            .filter(|_| location.layout == Layout::LooseFiles)
        {
            if group.iter().any(|entry| entry.subject.namespace != group[0].subject.namespace) {
                add(Kind::of(&group[0].subject), EVERY_NAMESPACE);
            }
        }
    }
}
