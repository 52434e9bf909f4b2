//! Finds what a selector takes, and the selectors that take a pod, without trying every pair.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::selector::{matches_labels, required_labels};
use crate::cluster::Cluster;
use crate::kinds::{self, Kind};
use crate::object::{Field, Object};

/// Places in a namespace's list of one kind, by the hash of a label. `None` holds those that need no label.
type Places = FxHashMap<Option<u64>, Vec<usize>>;

/// By kind and namespace. Each is built when it is first needed.
#[derive(Default)]
pub(crate) struct LabelIndexes(RefCell<FxHashMap<(&'static str, String), Rc<Places>>>);

fn hash(label: (&str, &str)) -> Option<u64> {
    Some(FxBuildHasher.hash_one(label))
}

fn labels_of(labels: Field<'_>) -> impl Iterator<Item = Option<u64>> {
    labels.entries().map(|(key, value)| hash((key, value.str())))
}

impl Cluster {
    /// The pods of a namespace that `selector` takes. An empty selector takes them all.
    pub fn pods_matching<'c>(&'c self, namespace: &str, selector: Field<'_>) -> Vec<Object<'c>> {
        let index = self.label_index(kinds::POD, namespace, |pods| {
            pods.iter().map(|pod| labels_of(pod.at("metadata.labels")).chain([None]).collect()).collect()
        });
        let places = |label| index.get(&label).map_or(&[][..], Vec::as_slice);
        let fewest =
            required_labels(selector).map(hash).chain([None]).map(places).min_by_key(|places| places.len());
        let pods = self.at_places(kinds::POD, namespace, fewest.unwrap_or_default().iter().copied());
        pods.filter(|pod| matches_labels(selector, pod.at("metadata.labels"))).collect()
    }

    /// The Services, PDBs or NetworkPolicies of a namespace whose selector takes a pod with these labels.
    pub fn selecting<'c>(
        &'c self,
        kind: Kind<'static>,
        namespace: &str,
        labels: Field<'_>,
    ) -> Vec<Object<'c>> {
        let path = if kind == kinds::NETWORK_POLICY { "spec.podSelector" } else { "spec.selector" };
        let index = self.label_index(kind, namespace, |objects| {
            let required = |object: &Object<'_>| required_labels(object.at(path)).map(hash).collect_vec();
            let counts = objects.iter().flat_map(required).counts();
            let rarest = |object| required(object).into_iter().min_by_key(|label| counts[label]).flatten();
            objects.iter().map(|object| vec![rarest(object)]).collect()
        });
        let places = labels_of(labels).chain([None]).filter_map(|label| index.get(&label)).flatten();
        let takes = |object: &Object<'_>| {
            // A Service with an empty selector gets its endpoints from elsewhere.
            matches_labels(object.at(path), labels) && !(kind == kinds::SERVICE && object.at(path).is_empty())
        };
        self.at_places(kind, namespace, places.copied().sorted().dedup()).filter(takes).collect()
    }

    fn label_index(
        &self,
        kind: Kind<'static>,
        namespace: &str,
        keys: impl Fn(&[Object<'_>]) -> Vec<Vec<Option<u64>>>,
    ) -> Rc<Places> {
        let build = || {
            let mut places = Places::default();
            for (place, keys) in keys(&self.within(kind, namespace).collect_vec()).into_iter().enumerate() {
                keys.into_iter().for_each(|key| places.entry(key).or_default().push(place));
            }
            Rc::new(places)
        };
        self.label_indexes
            .0
            .borrow_mut()
            .entry((kind.name, namespace.to_owned()))
            .or_insert_with(build)
            .clone()
    }
}
