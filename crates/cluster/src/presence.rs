//! Tells an object that the cluster lacks from one that was not collected.

use mustsee_base::Source;

use crate::cluster::Cluster;
use crate::coverage::EVERY_NAMESPACE;
use crate::kinds::{self, Kind};
use crate::layout::Layout;
use crate::object::Object;
use crate::text::PastedList;

/// Kinds that a gather asks for whole, and writes as one file an object.
const COLLECTED_WHOLE: &[Kind<'static>] = &[
    kinds::NODE,
    kinds::CSR,
    kinds::POOL,
    kinds::MACHINE_CONFIG,
    kinds::VOLUME,
    kinds::STORAGE_CLASS,
    kinds::SCC,
    kinds::CLUSTER_OPERATOR,
    kinds::MUTATING_WEBHOOKS,
    kinds::VALIDATING_WEBHOOKS,
    kinds::CONTENT_SOURCE_POLICY,
];

const ALWAYS_PRESENT: &[Kind<'static>] = &[
    kinds::CLUSTER_OPERATOR,
    kinds::CONFIG_MAP,
    kinds::CRD,
    kinds::MACHINE_CONFIG,
    kinds::SCC,
    kinds::SECRET,
];

pub enum Presence<'c> {
    Present(Object<'c>),
    /// The source is a complete list that lacks it.
    Absent(Source),
    NotCollected,
}

impl Cluster {
    /// `namespace` is empty for a cluster-scoped kind.
    pub fn presence(&self, kind: Kind<'_>, namespace: &str, name: &str) -> Presence<'_> {
        match self.get(kind, namespace, name) {
            Some(object) => Presence::Present(object),
            None => self.complete_list(kind, namespace).map_or(Presence::NotCollected, Presence::Absent),
        }
    }

    /// The kinds of all complete lists, the empty ones too. A kind may come many times.
    pub fn listed_kinds(&self) -> impl Iterator<Item = Kind<'_>> {
        self.coverage.lists.keys().map(|(group, name, _)| Kind::new(group, name))
    }

    /// The file that shows every object of `kind` in `namespace`, if the bundle has one.
    pub fn complete_list(&self, kind: Kind<'_>, namespace: &str) -> Option<Source> {
        let lists = [namespace, EVERY_NAMESPACE].map(|namespace| {
            self.coverage.lists.get(&(kind.group.to_owned(), kind.name.to_owned(), namespace.to_owned()))
        });
        let paths = lists.into_iter().flatten().flatten().map(|&member| &self.bundle().member(member).path);
        if let Some(path) = paths.filter(|path| self.scope().holds(path)).min() {
            return Some(Source::file(path));
        }
        // A folder of single objects is complete only if the gather finished and nothing in it is damaged.
        let sibling =
            self.all(kind).next().filter(|_| COLLECTED_WHOLE.contains(&kind) && self.is_whole_gather())?;
        let folder = sibling.path().rsplit_once('/')?.0;
        let is_intact = !self.unreadable().iter().any(|part| part.path.starts_with(folder));
        (is_intact && folder.ends_with(&kind.plural())).then(|| Source::file(sibling.path()))
    }

    /// As [`Cluster::complete_list`], or else a pasted command that asked for the whole kind. People cut what they
    /// paste, so that proves less.
    pub fn whole_list(&self, kind: Kind<'_>, namespace: &str) -> Option<Source> {
        let is_its = |list: &&PastedList| {
            list.kind == kind && [namespace, EVERY_NAMESPACE].contains(&&*list.namespace)
        };
        let pasted = || {
            Some(Source::file(
                &self.bundle().member(self.texts.lists.iter().find(|(_, list)| is_its(&list))?.0).path,
            ))
        };
        self.complete_list(kind, namespace).or_else(pasted)
    }

    /// Whether the gather asked for every object of `kind` in `namespace`. An empty answer leaves no file.
    pub fn asked_for_all(&self, kind: Kind<'_>, namespace: &str) -> bool {
        let plural = kind.plural();
        let is_named_whole = || {
            let mut related =
                self.operators().flat_map(|operator| operator.0.at("status.relatedObjects").items());
            related.any(|entry| {
                entry.get("name").is_empty()
                    && (entry.get("group").str(), entry.get("resource").str()) == (kind.group, &plural)
                    && entry.get("namespace").text().is_none_or(|named| named == namespace)
            })
        };
        // Every cluster has some of these, so a bundle without any has lost them.
        let is_lost = !self.has(kind) && ALWAYS_PRESENT.contains(&kind);
        self.is_whole_gather()
            && !is_lost
            && !self.unreadable().iter().any(|part| part.path.contains(&plural))
            && (COLLECTED_WHOLE.contains(&kind) || is_named_whole())
    }

    /// `oc adm inspect` of one operator or namespace writes the same tree, with only what that names.
    fn is_whole_gather(&self) -> bool {
        self.layout() == Layout::Inspect
            && !self.is_cut_short()
            && [kinds::CLUSTER_VERSION, kinds::NODE, kinds::POOL].iter().all(|&kind| self.has(kind))
    }
}
