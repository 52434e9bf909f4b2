//! Pairs the objects of two clusters, and sets aside those that have no provable counterpart.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use mustsee_api::NotComparable;
use mustsee_cluster::{Cluster, Kind, Object, kinds};

use crate::names::Names;

pub(crate) enum Match<'c> {
    Pair([Object<'c>; 2]),
    /// On one side only: 0 is the working one. A surplus object has twins on both sides.
    Lone {
        side: usize,
        object: Object<'c>,
        is_surplus: bool,
    },
}

/// Each match comes with the key that it was made by.
pub(crate) fn match_objects<'c>(
    clusters: [&'c Cluster; 2],
    names: [&Names; 2],
) -> (Vec<(String, Match<'c>)>, Vec<NotComparable>) {
    let mut groups: BTreeMap<(&str, &str, String, String), [Vec<Object<'c>>; 2]> = BTreeMap::new();
    for side in 0..2 {
        // Events are compared by their reasons, not one by one.
        for object in clusters[side].objects().filter(|object| object.kind().name != kinds::EVENT.name) {
            let key = (
                object.kind().group,
                object.kind().name,
                names[side].neutral(object.namespace()),
                names[side].pairing_name(object),
            );
            groups.entry(key).or_default()[side].push(object);
        }
    }
    let mut matches = Vec::new();
    let mut gaps: BTreeMap<(usize, &str, &str), Vec<Object<'c>>> = BTreeMap::new();
    for ((api_group, kind, namespace, name), mut group) in groups {
        let key = format!("{api_group}/{kind}/{namespace}/{name}");
        let is_surplus = group.iter().all(|objects| !objects.is_empty());
        matches.extend(pair_up(&mut group).into_iter().map(|pair| (key.clone(), pair)));
        for (side, object) in (0..2).flat_map(|side| group[side].iter().map(move |object| (side, *object))) {
            if lacks(clusters[1 - side], object) {
                matches.push((key.clone(), Match::Lone { side, object, is_surplus }));
            } else {
                let Kind { group, name } = object.kind();
                gaps.entry((1 - side, name, group)).or_default().push(object);
            }
        }
    }
    // A few objects that only the broken side shows are the gaps most worth a look.
    let gaps = gaps.into_iter().sorted_by_key(|((side, ..), objects)| (*side, objects.len()));
    (matches, gaps.map(|((side, ..), objects)| gap(side, &objects)).collect())
}

/// Takes the pairs out of a group of like-named objects: the same name first, then newest with newest.
fn pair_up<'c>(group: &mut [Vec<Object<'c>>; 2]) -> Vec<Match<'c>> {
    let mut pairs = Vec::new();
    let [working, broken] = group;
    if working.len() + broken.len() > 2 {
        let mut by_name: BTreeMap<_, _> = broken.drain(..).map(|object| (object.subject(), object)).collect();
        working.retain(|object| {
            by_name.remove(object.subject()).map(|twin| pairs.push(Match::Pair([*object, twin]))).is_none()
        });
        broken.extend(by_name.into_values());
        for objects in [&mut *working, &mut *broken] {
            objects.sort_by_cached_key(|object| Reverse(object.created()));
        }
    }
    let count = working.len().min(broken.len());
    pairs.extend(working.drain(..count).zip(broken.drain(..count)).map(|pair| Match::Pair(pair.into())));
    pairs
}

fn lacks(cluster: &Cluster, object: Object<'_>) -> bool {
    cluster.complete_list(object.kind(), object.namespace()).is_some()
}

/// `objects` are of one kind, and have no counterpart on `side`.
fn gap(side: usize, objects: &[Object<'_>]) -> NotComparable {
    const NAMED: usize = 5;
    let Kind { group, name: kind } = objects[0].kind();
    let group = if group.is_empty() { String::new() } else { format!(".{group}") };
    let namespaces = objects.iter().map(|object| object.namespace()).unique().join(", ");
    let place = if namespaces.is_empty() { String::new() } else { format!(" in {namespaces}") };
    let names = objects.iter().take(NAMED).map(|object| object.name()).join(", ");
    let more =
        if objects.len() > NAMED { format!(" and {} more", objects.len() - NAMED) } else { String::new() };
    let side = ["working", "broken"][side];
    let reason = format!(
        "the {side} input has no complete list of this kind, so it may or may not lack {names}{more}"
    );
    NotComparable { scope: format!("{kind}{group}{place}"), reason }
}
