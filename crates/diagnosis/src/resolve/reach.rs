//! The faults that lead to a draft, and the shortest way from each.

use std::collections::{BTreeMap, VecDeque};

use crate::draft::Draft;
use crate::graph::Graph;

/// For each fault that leads to the draft, the next fault on the way.
pub(super) struct Reach(BTreeMap<usize, Option<usize>>);

/// The graph's links, reversed.
pub(super) fn dependants(graph: &Graph<'_>) -> Vec<Vec<usize>> {
    let mut dependants = vec![Vec::new(); graph.faults.len()];
    for (place, targets) in graph.links.iter().enumerate() {
        targets.iter().for_each(|&target| dependants[target].push(place));
    }
    dependants
}

impl Reach {
    pub fn of(graph: &Graph<'_>, dependants: &[Vec<usize>], draft: &Draft) -> Reach {
        let mut steps = BTreeMap::new();
        // The deepest objects go first, so that a chain passes through them instead of cutting across.
        let mut seeds: Vec<usize> =
            draft.covers.iter().chain([&draft.subject]).filter_map(|subject| graph.place(subject)).collect();
        seeds.sort_by_key(|&place| {
            (graph.faults[place].subject() != &draft.subject, std::cmp::Reverse(place))
        });
        for seed in seeds {
            let mut queue = VecDeque::from([(seed, None)]);
            while let Some((place, next)) = queue.pop_front() {
                if let std::collections::btree_map::Entry::Vacant(step) = steps.entry(place) {
                    step.insert(next);
                    queue.extend(dependants[place].iter().map(|&dependant| (dependant, Some(place))));
                }
            }
        }
        Reach(steps)
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.0.keys().copied()
    }

    pub fn contains(&self, place: usize) -> bool {
        self.0.contains_key(&place)
    }

    pub fn path_from(&self, start: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(start, |place| self.0.get(place).copied().flatten())
    }
}
