//! Pairs the objects of two clusters, and sets aside those that have no provable counterpart.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_api::{NotComparable, Subject};
use mustsee_cluster::openshift::namespaces::CONFIG;
use mustsee_cluster::{Cluster, Kind, Object, kinds};

use crate::hints::without_generated;
use crate::names::Names;
use crate::sides::Sides;

/// A kind with more objects than this on one side and none on the other was more likely taken out of the gather.
const MOST_FIRST_OBJECTS: usize = 20;

pub(crate) struct Match<'c> {
    /// What it was made by.
    pub key: String,
    /// The working one, then the broken one.
    pub objects: [Option<Object<'c>>; 2],
    /// For one more of something that both sides have: one of the other side's.
    pub twin: Option<Object<'c>>,
}

/// A gap names first the objects for which `is_blamed` holds.
pub(crate) fn match_objects<'c>(
    sides: &Sides<'c>,
    is_blamed: impl Fn(&Subject) -> bool,
) -> (Vec<Match<'c>>, Vec<NotComparable>) {
    let clusters = sides.clusters;
    let mut groups: BTreeMap<(&str, &str, String, String), [Vec<Object<'c>>; 2]> = BTreeMap::new();
    let has_learnt_all = !sides.is_same_cluster && sides.releases.is_some();
    let names = if has_learnt_all {
        sides.names.clone()
    } else {
        clusters.map(|cluster| Names::learn(cluster, true, true))
    };
    for side in 0..2 {
        // Events are compared by their reasons, not one by one.
        for object in clusters[side].objects().filter(|object| object.kind().name != kinds::EVENT.name) {
            let Kind { group, name: kind } = object.kind();
            // A name that only one side has learnt must not part two objects that bear it.
            let names = &names[if clusters[1].find(object.subject()).is_some() { 1 } else { side }];
            let key = (without_generated(object.namespace()), pairing_name(names, object));
            groups.entry((group, kind, key.0, key.1)).or_default()[side].push(object);
        }
    }
    let mut matches = Vec::new();
    let mut gaps: BTreeMap<(usize, &str, &str), Vec<Object<'c>>> = BTreeMap::new();
    for ((api_group, kind, namespace, name), mut group) in groups {
        let key = format!("{api_group}/{kind}/{namespace}/{name}");
        let twins = [group[1].first().copied(), group[0].first().copied()];
        let pairs = pair_up(&mut group).into_iter();
        matches.extend(pairs.map(|pair| Match { key: key.clone(), objects: pair.map(Some), twin: None }));
        for (side, object) in (0..2).flat_map(|side| group[side].iter().map(move |object| (side, *object))) {
            if would_show(clusters[1 - side], object) {
                let objects = [0, 1].map(|own| (own == side).then_some(object));
                matches.push(Match { key: key.clone(), objects, twin: twins[side] });
            } else {
                gaps.entry((1 - side, object.kind().name, object.kind().group)).or_default().push(object);
            }
        }
    }
    gaps.values_mut().for_each(|objects| objects.sort_by_key(|object| !is_blamed(object.subject())));
    // A few objects that only the broken side shows are the gaps most worth a look.
    let gaps = gaps
        .into_iter()
        .sorted_by_key(|((side, ..), objects)| (!is_blamed(objects[0].subject()), *side, objects.len()));
    (matches, gaps.map(|((side, ..), objects)| gap(sides.name(side), &objects)).collect())
}

/// Pairing may go by looks: two names that differ for no proven reason show as a changed field.
fn pairing_name(names: &Names, object: Object<'_>) -> String {
    let name = without_generated(&names.neutral(object.name()));
    let is_numbered =
        matches!(object.kind(), kinds::POD | kinds::JOB | kinds::CONFIG_MAP | kinds::SECRET | kinds::MACHINE);
    if is_numbered && object.namespace() != CONFIG {
        return regex!(r"(?-u)-\d+(?:-retry-\d+)?\b").replace_all(&name, "-<number>").into_owned();
    }
    name
}

/// Takes the pairs out of a group of like-named objects: the same name first, then newest with newest.
fn pair_up<'c>(group: &mut [Vec<Object<'c>>; 2]) -> Vec<[Object<'c>; 2]> {
    let mut pairs = Vec::new();
    let [working, broken] = group;
    if working.len() + broken.len() > 2 {
        let mut by_name: BTreeMap<_, _> = broken.drain(..).map(|object| (object.subject(), object)).collect();
        working.retain(|object| {
            by_name.remove(object.subject()).map(|twin| pairs.push([*object, twin])).is_none()
        });
        broken.extend(by_name.into_values());
        for objects in [&mut *working, &mut *broken] {
            objects.sort_by_cached_key(|object| Reverse(object.created()));
        }
    }
    let count = working.len().min(broken.len());
    pairs.extend(working.drain(..count).zip(broken.drain(..count)).map(<[_; 2]>::from));
    pairs
}

/// Whether the bundle would hold an object like this one, if its cluster had it.
pub(crate) fn would_show(cluster: &Cluster, object: Object<'_>) -> bool {
    let kind = object.kind();
    cluster.complete_list(kind, object.namespace()).is_some()
        || (object.cluster().all(kind).len() <= cluster.all(kind).len() + MOST_FIRST_OBJECTS
            && cluster.asked_for_all(kind, object.namespace()))
}

/// `objects` are of one kind, and have no counterpart in `input`.
fn gap(input: &str, objects: &[Object<'_>]) -> NotComparable {
    const NAMED: usize = 5;
    let Kind { group, name: kind } = objects[0].kind();
    let group = if group.is_empty() { String::new() } else { format!(".{group}") };
    let namespaces = objects.iter().map(|object| object.namespace()).unique().join(", ");
    let in_namespaces = if namespaces.is_empty() { String::new() } else { format!(" in {namespaces}") };
    let names = objects.iter().take(NAMED).map(|object| object.name()).join(", ");
    let more =
        if objects.len() > NAMED { format!(" and {} more", objects.len() - NAMED) } else { String::new() };
    let reason =
        format!("{input} has no complete list of this kind, so it may or may not lack {names}{more}");
    NotComparable { scope: format!("{kind}{group}{in_namespaces}"), reason }
}
