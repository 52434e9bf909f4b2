//! One step from an object to the next, with its proof.

use mustsee_api::{LinkKind, LinkState, RelatedLink, Source, Subject};
use mustsee_cluster::{Field, Kind, Object};

pub struct Hop<'c> {
    pub from: Subject,
    pub to: Option<Subject>,
    pub kind: LinkKind,
    pub state: LinkState,
    /// A sentence without its full stop, so that it can be a finding's title.
    pub why: String,
    /// The object to change, and how. A hop that is unknown has one if it would be to blame for errors of its clients.
    pub fix: Option<(Subject, &'static str)>,
    cited: Vec<Cited<'c>>,
}

/// A field, and the words that mark its line in pasted text. Finding a line takes time, so that is done last.
#[derive(Clone, Copy)]
pub struct Cited<'c>(pub Field<'c>, pub &'c str);

impl Cited<'_> {
    pub fn source(self) -> Source {
        self.0.cite_words(if self.0.object.is_partial() { self.1 } else { "" })
    }
}

impl<'c> Hop<'c> {
    /// It is ok until it is marked otherwise.
    pub(crate) fn new(from: &Subject, kind: LinkKind, to: Option<&Subject>) -> Hop<'c> {
        let (from, to) = (from.clone(), to.cloned());
        Hop { from, to, kind, state: LinkState::Ok, why: String::new(), fix: None, cited: Vec::new() }
    }

    pub(crate) fn between(from: Object<'_>, kind: LinkKind, to: Object<'_>) -> Hop<'c> {
        Hop::new(from.subject(), kind, Some(to.subject()))
    }

    /// To an object that `from` names, which may be missing or not collected.
    pub(crate) fn naming(from: Object<'c>, kind: LinkKind, to: &Subject, name: Field<'c>) -> Hop<'c> {
        let (cluster, hop) =
            (from.cluster(), Hop::new(from.subject(), kind, Some(to)).citing(name, name.str()));
        match cluster.whole_list(Kind::of(to), to.namespace.as_deref().unwrap_or_default()) {
            _ if cluster.find(to).is_some() => hop,
            Some(_) => hop.broken(format!("{} names {to}, which does not exist", from.subject())),
            None => hop.unknown(format!("{to} was not collected")),
        }
    }

    pub(crate) fn because(self, why: impl Into<String>) -> Hop<'c> {
        Hop { why: why.into(), ..self }
    }

    pub(crate) fn broken(self, why: impl Into<String>) -> Hop<'c> {
        Hop { state: LinkState::Broken, ..self.because(why) }
    }

    pub(crate) fn unknown(self, why: impl Into<String>) -> Hop<'c> {
        Hop { state: LinkState::Unknown, ..self.because(why) }
    }

    pub(crate) fn fixed_by(self, object: &Subject, remedy: &'static str) -> Hop<'c> {
        Hop { fix: Some((object.clone(), remedy)), ..self }
    }

    pub(crate) fn citing(mut self, field: Field<'c>, words: &'c str) -> Hop<'c> {
        self.cited.push(Cited(field, words));
        self
    }

    pub fn is_broken(&self) -> bool {
        self.state == LinkState::Broken
    }

    pub fn evidence(&self) -> impl Iterator<Item = Source> {
        self.cited.iter().map(|cited| cited.source())
    }

    pub fn link(&self) -> RelatedLink {
        let (from, to, why) = (self.from.clone(), self.to.clone(), self.why.clone());
        RelatedLink { from, to, kind: self.kind, state: self.state, why, evidence: self.evidence().collect() }
    }
}
