//! What is failing at capture time, and what each failure depends on.

mod clue;
mod links;
mod platform;
mod workloads;

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;
use mustsee_api::{Span, Subject, Time};
use mustsee_cluster::kube::{Event, Pod};
use mustsee_cluster::{Cluster, Kind, Object, kinds};
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

pub(crate) use self::clue::Clue;
pub(crate) use self::links::{is_network_plugin, is_platform};
use crate::situation::Situation;

/// A kubelet repeats an event at least this often while its cause lasts.
const CURRENT_EVENT: Span = Span::minutes(45);

/// The state of an operator that holds the update and reports nothing wrong.
pub(crate) const NOT_UPDATED: &str = "Not at the new version";

pub(crate) struct Graph<'c> {
    pub cluster: &'c Cluster,
    pub situation: Situation<'c>,
    pub faults: Vec<Fault<'c>>,
    /// For each fault, the faults that it depends on.
    pub links: Vec<Vec<usize>>,
    places: FxHashMap<&'c Subject, usize>,
    /// By namespace, gathered only for those in which something fails.
    warnings: RefCell<FxHashMap<String, Warnings>>,
}

/// By the object that they are about. They are held by name: a borrow in a cell would make `'c` invariant.
type Warnings = HashMap<Subject, Vec<Subject>>;

/// An object that is not as it should be.
pub(crate) struct Fault<'c> {
    pub object: Object<'c>,
    /// In a word or two, such as `Degraded` or `CrashLoopBackOff`.
    pub state: String,
    pub since: Option<Time>,
    /// It has lasted longer than a normal rollout or reboot would explain.
    pub is_lasting: bool,
    /// What it says about itself, most telling first. Never empty.
    pub clues: Vec<Clue<'c>>,
}

/// A clue that matches a pattern.
pub(crate) struct Hit<'g, 'c> {
    pub fault: &'g Fault<'c>,
    pub clue: &'g Clue<'c>,
    pub found: Captures<'g>,
}

impl<'c> Graph<'c> {
    pub fn build(cluster: &'c Cluster, situation: Situation<'c>) -> Graph<'c> {
        let mut graph = Graph {
            cluster,
            situation,
            faults: Vec::new(),
            links: Vec::new(),
            places: FxHashMap::default(),
            warnings: RefCell::default(),
        };
        graph.faults = platform::faults(&graph).into_iter().chain(workloads::faults(&graph)).collect();
        graph.places =
            graph.faults.iter().enumerate().map(|(place, fault)| (fault.subject(), place)).collect();
        graph.links = links::link(&graph);
        graph
    }

    pub fn place(&self, subject: &Subject) -> Option<usize> {
        self.places.get(subject).copied()
    }

    pub fn fault(&self, object: Object<'_>) -> Option<&Fault<'c>> {
        self.place(object.subject()).map(|place| &self.faults[place])
    }

    pub fn faults_of(&self, kind: Kind<'static>) -> impl Iterator<Item = &Fault<'c>> + Clone {
        self.faults.iter().filter(move |fault| fault.object.kind() == kind)
    }

    /// The named operators that are failing.
    pub fn failing_operators<'g>(&'g self, names: &'g [&str]) -> impl Iterator<Item = &'g Subject> {
        self.faults_of(kinds::CLUSTER_OPERATOR)
            .filter(|fault| names.contains(&fault.object.name()))
            .map(Fault::subject)
    }

    /// Each fault's first clue that matches.
    pub fn hits<'g>(&'g self, pattern: &Regex) -> Vec<Hit<'g, 'c>> {
        self.faults.iter().filter_map(|fault| fault.hit(pattern)).collect()
    }

    /// Warnings about an object that are recent, or that came since it began to fail, newest first.
    pub fn warnings_about(&self, subject: &Subject, since: Option<Time>) -> impl Iterator<Item = Event<'c>> {
        let oldest = since.unwrap_or(self.cluster.now()).min(self.cluster.now() - CURRENT_EVENT);
        let mut known = self.warnings.borrow_mut();
        let warnings =
            known.entry(subject.namespace.clone().unwrap_or_default()).or_insert_with_key(|namespace| {
                self.cluster
                    .warnings_in(namespace)
                    .filter_map(|event| Some((event.about()?, event.0.subject().clone())))
                    .into_group_map()
            });
        let events = warnings
            .get(subject)
            .into_iter()
            .flatten()
            .filter_map(|event| self.cluster.find(event))
            .map(Event);
        events
            .filter(|event| event.last_seen().is_none_or(|seen| seen >= oldest))
            .sorted_by_cached_key(|event| std::cmp::Reverse(event.last_seen()))
    }

    /// Whether something that began at `since` is older than `patience`. An unknown start may be any age.
    pub fn has_lasted(&self, since: Option<Time>, patience: Span) -> bool {
        since.is_none_or(|since| self.cluster.now() - since >= patience)
    }

    /// ` for 3h`, or nothing.
    pub fn duration(&self, since: Option<Time>) -> String {
        let at_least = if self.has_exact_time() { "" } else { "at least " };
        let age = since.map(|since| self.cluster.now() - since).filter(|age| *age >= Span::minutes(1));
        age.map(|age| format!(" for {at_least}{age}")).unwrap_or_default()
    }

    pub fn has_exact_time(&self) -> bool {
        self.cluster.capture().is_some_and(|capture| !capture.is_estimated)
    }
}

impl<'c> Fault<'c> {
    pub fn subject(&self) -> &'c Subject {
        self.object.subject()
    }

    pub fn pod(&self) -> Option<Pod<'c>> {
        (self.object.kind() == kinds::POD).then_some(Pod(self.object))
    }

    /// The trouble that a person sees first, and from which the walk to a cause starts.
    pub fn is_headline(&self) -> bool {
        self.is_lasting
            && [kinds::CLUSTER_VERSION, kinds::CLUSTER_OPERATOR, kinds::POOL].contains(&self.object.kind())
    }

    pub fn hit<'g>(&'g self, pattern: &Regex) -> Option<Hit<'g, 'c>> {
        self.clues
            .iter()
            .find_map(|clue| Some(Hit { fault: self, clue, found: pattern.captures(clue.text())? }))
    }

    pub fn says(&self, pattern: &Regex) -> bool {
        self.clues.iter().any(|clue| pattern.is_match(clue.text()))
    }
}

impl<'g> Hit<'g, '_> {
    pub fn subject(&self) -> &Subject {
        self.fault.subject()
    }

    /// A capture group, or nothing.
    pub fn part(&self, group: usize) -> &'g str {
        self.found.get(group).map_or("", |part| part.as_str())
    }

    pub fn cite(&self) -> mustsee_api::Source {
        self.clue.cite_phrase(self.part(0))
    }
}
