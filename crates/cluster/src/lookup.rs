//! Finding a cluster's objects, and the passages of text that stand for some.

use std::ops::Range;

use mustsee_base::{ATTACHED, Progress, Subject, text_order};
use mustsee_bundle::{Member, ProgressReporter};

use crate::cluster::Cluster;
use crate::entry::Entry;
use crate::kinds::Kind;
use crate::layout;
use crate::object::Object;
use crate::text::Section;

impl Cluster {
    /// The folder that holds all objects, or else all files. It is empty or ends in a slash.
    pub fn root(&self) -> &str {
        let is_own = |path: &&str| !path.starts_with(ATTACHED);
        let mut paths = self.objects().map(Object::path).filter(is_own).peekable();
        if paths.peek().is_some() {
            layout::common_folder(paths)
        } else {
            layout::common_folder(self.bundle().members().iter().map(|member| &*member.path).filter(is_own))
        }
    }

    pub fn objects(&self) -> impl ExactSizeIterator<Item = Object<'_>> + Clone {
        self.wrap(&self.entries)
    }

    pub fn all<'c>(&'c self, kind: Kind<'_>) -> impl ExactSizeIterator<Item = Object<'c>> + Clone + use<'c> {
        self.wrap(self.of_kind(kind))
    }

    /// Builds the trees of a kind's objects a few at a time. Work that then reads them all need not pause for long.
    pub async fn parse_all(&self, kind: Kind<'_>, reporter: &dyn ProgressReporter) {
        const BATCH: usize = 200;
        let (objects, stage) = (self.all(kind), format!("Reading {}", kind.plural()));
        let total = objects.len();
        for (done, object) in objects.enumerate() {
            object.root();
            if done % BATCH == BATCH - 1 {
                reporter.report(Progress::counting(&stage, done, total)).await;
            }
        }
    }

    pub fn has(&self, kind: Kind<'_>) -> bool {
        !self.of_kind(kind).is_empty()
    }

    pub fn within<'c>(
        &'c self,
        kind: Kind<'_>,
        namespace: &str,
    ) -> impl ExactSizeIterator<Item = Object<'c>> + Clone + use<'c> {
        self.wrap(self.in_namespace(kind, namespace))
    }

    /// `namespace` is empty for a cluster-scoped object.
    pub fn get(&self, kind: Kind<'_>, namespace: &str, name: &str) -> Option<Object<'_>> {
        self.wrap(matching(self.in_namespace(kind, namespace), |subject| &subject.name, name)).next()
    }

    pub(crate) fn with_prefix<'c>(
        &'c self,
        kind: Kind<'_>,
        namespace: &str,
        prefix: &str,
    ) -> impl Iterator<Item = Object<'c>> + use<'c> {
        let all = self.in_namespace(kind, namespace);
        let rest = &all[all.partition_point(|entry| *entry.subject.name < *prefix)..];
        self.wrap(&rest[..rest.partition_point(|entry| entry.subject.name.starts_with(prefix))])
    }

    pub fn find(&self, subject: &Subject) -> Option<Object<'_>> {
        self.get(Kind::of(subject), subject.namespace.as_deref().unwrap_or_default(), &subject.name)
    }

    /// Every kind that has an object, in order.
    pub fn kinds(&self) -> impl Iterator<Item = Kind<'_>> {
        let mut rest = &self.entries[..];
        std::iter::from_fn(move || {
            let kind = Kind::of(&rest.first()?.subject);
            rest = &rest[rest.partition_point(|entry| Kind::of(&entry.subject) == kind)..];
            Some(kind)
        })
    }

    /// By their places in [`Cluster::within`].
    pub(crate) fn at_places<'c, Places: Iterator<Item = usize>>(
        &'c self,
        kind: Kind<'_>,
        namespace: &str,
        places: Places,
    ) -> impl Iterator<Item = Object<'c>> + use<'c, Places> {
        let entries = self.in_namespace(kind, namespace);
        places.map(move |place| Object { cluster: self, entry: &entries[place] })
    }

    fn of_kind(&self, kind: Kind<'_>) -> &[Entry] {
        matching(
            matching(&self.entries, |subject| &subject.group, kind.group),
            |subject| &subject.kind,
            kind.name,
        )
    }

    fn in_namespace(&self, kind: Kind<'_>, namespace: &str) -> &[Entry] {
        matching(self.of_kind(kind), |subject| subject.namespace.as_deref().unwrap_or_default(), namespace)
    }

    fn wrap<'c>(
        &'c self,
        entries: &'c [Entry],
    ) -> impl ExactSizeIterator<Item = Object<'c>> + Clone + use<'c> {
        entries.iter().map(move |entry| Object { cluster: self, entry })
    }
}

/// The run of `entries`, which are sorted by `key`, whose key is `wanted`.
fn matching<'e>(entries: &'e [Entry], key: fn(&Subject) -> &str, wanted: &str) -> &'e [Entry] {
    let rest = &entries[entries.partition_point(|entry| text_order(key(&entry.subject), wanted).is_lt())..];
    &rest[..rest.partition_point(|entry| text_order(key(&entry.subject), wanted).is_eq())]
}

#[derive(Clone, Copy)]
pub struct Passage<'c> {
    /// What it is about. It has no fields, and need not be in the cluster.
    pub about: Object<'c>,
    pub member: &'c Member,
    pub ranges: &'c [Range<u64>],
    pub messages: &'c [(u64, String)],
    pub sections: &'c [Section],
}

impl Cluster {
    pub fn passages(&self) -> impl Iterator<Item = Passage<'_>> {
        self.texts.passages.iter().map(|passage| Passage {
            about: Object { cluster: self, entry: &passage.about },
            member: self.bundle().member(passage.about.member),
            ranges: &passage.lines.ranges,
            messages: &passage.lines.messages,
            sections: &passage.lines.sections,
        })
    }
}
