//! The Warning events that are still true, by the object that they are about.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use mustsee_api::{Subject, Time};
use mustsee_cluster::kube::{Event, owners_by_name};
use mustsee_cluster::log::{Episode, event_episodes};
use mustsee_cluster::openshift::namespaces::MACHINE_CONFIG;
use mustsee_cluster::{Cluster, Kind, Object, kinds};

use crate::model::Clue;

#[derive(Default)]
struct Index {
    /// Events are held by name, since a borrow in a cell would make `'c` invariant.
    by_subject: HashMap<Subject, Vec<Subject>>,
    newest: Option<Time>,
}

pub(crate) struct Warnings<'c> {
    cluster: &'c Cluster,
    /// By namespace and by whether they are warnings. Each is gathered when it is first needed.
    known: RefCell<HashMap<(String, bool), Index>>,
}

impl<'c> Warnings<'c> {
    pub fn of(cluster: &'c Cluster) -> Warnings<'c> {
        Warnings { cluster, known: RefCell::default() }
    }

    /// Those that have not ended. `since` is when the object began to fail.
    pub fn about(&self, object: Object<'c>, since: Option<Time>) -> Vec<Clue<'c>> {
        distinct(self.episodes(object, since).filter(|episode| !episode.has_ended()))
    }

    pub fn ended(&self, object: Object<'c>) -> Vec<Clue<'c>> {
        distinct(self.episodes(object, None).filter(Episode::has_ended))
    }

    fn episodes(&self, object: Object<'c>, since: Option<Time>) -> impl Iterator<Item = Episode<'c>> {
        let (mut events, mut newest) = self.events(object.subject(), true);
        if !events.is_empty() {
            let (normal, newest_normal) = self.events(object.subject(), false);
            events.extend(normal);
            newest = newest.max(newest_normal);
        }
        // One ReplicaSet's success says nothing of another's failure.
        let groups = events.into_iter().into_group_map_by(|event| event.about());
        groups.into_values().flat_map(move |events| event_episodes(object, &events, since, newest))
    }

    /// Also returns when the newest event of that type in the namespace was seen.
    fn events(&self, subject: &Subject, are_warnings: bool) -> (Vec<Event<'c>>, Option<Time>) {
        let (cluster, mut known) = (self.cluster, self.known.borrow_mut());
        // Events about nodes and other cluster-scoped objects go to `default`, or to their reporter's namespace.
        let homes = match &subject.namespace {
            Some(namespace) => vec![namespace.as_str()],
            None => vec!["", "default", MACHINE_CONFIG],
        };
        let (mut events, mut newest) = (Vec::new(), None);
        for home in homes {
            let index = known.entry((home.to_owned(), are_warnings)).or_insert_with(|| {
                let mut index = Index::default();
                for event in cluster.events_in(home).filter(|event| event.is_warning() == are_warnings) {
                    index.newest = index.newest.max(event.last_seen());
                    if let Some(about) = event.about() {
                        index
                            .by_subject
                            .entry(self.holder(about))
                            .or_default()
                            .push(event.0.subject().clone());
                    }
                }
                index
            });
            let names = index.by_subject.get(subject).into_iter().flatten();
            events.extend(names.filter_map(|event| cluster.find(event)).map(Event));
            newest = newest.max(index.newest);
        }
        (events, newest)
    }

    /// A ReplicaSet's failures are its Deployment's.
    fn holder(&self, subject: Subject) -> Subject {
        if Kind::of(&subject) != kinds::REPLICA_SET {
            return subject;
        }
        let stated = self.cluster.find(&subject).and_then(Object::owner);
        let named = || owners_by_name(&subject).iter().find_map(|owner| self.cluster.find(owner));
        stated.or_else(named).map_or(subject.clone(), |owner| owner.subject().clone())
    }
}

/// One for each message, the newest first.
fn distinct<'c>(episodes: impl Iterator<Item = Episode<'c>>) -> Vec<Clue<'c>> {
    episodes
        .sorted_by_cached_key(|episode| Reverse((episode.last, episode.event().map(|event| event.0.name()))))
        .unique_by(|episode| (episode.template(), episode.message.split('"').nth(1).map(str::to_owned)))
        .map(Clue::from)
        .collect()
}
