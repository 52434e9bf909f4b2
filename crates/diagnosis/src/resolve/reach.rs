//! The faults that follow from a hypothesis, and the shortest way from each.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::model::{Edge, EdgeKind, FaultId, Graph};

#[derive(Clone, Default)]
pub(crate) struct Reach(BTreeMap<FaultId, Step>);

#[derive(Clone, Copy)]
struct Step {
    /// The next fault on the way to the hypothesis.
    next: Option<FaultId>,
    /// The way has a weak edge in it.
    is_weak: bool,
}

/// The graph's edges, reversed.
pub(super) fn dependants(graph: &Graph) -> Vec<Vec<Edge>> {
    let mut dependants = vec![Vec::new(); graph.vertices.len()];
    for (index, vertex) in graph.vertices.iter().enumerate() {
        vertex
            .edges
            .iter()
            .for_each(|edge| dependants[edge.to.0].push(Edge { to: FaultId(index), kind: edge.kind }));
    }
    dependants
}

/// The faults, and those of the objects that own them.
pub(super) fn with_owners(
    dependants: &[Vec<Edge>],
    faults: impl Iterator<Item = FaultId>,
) -> BTreeSet<FaultId> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(faults));
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(
                dependants[id.0].iter().filter(|edge| edge.kind == EdgeKind::Owns).map(|edge| edge.to),
            );
        }
    }
    found
}

impl Reach {
    /// Adds `seeds` and all that depends on them. Give the deepest first, so that a chain passes through them.
    pub(super) fn extend(&mut self, dependants: &[Vec<Edge>], seeds: impl Iterator<Item = FaultId>) {
        let mut weak = VecDeque::new();
        for seed in seeds {
            let mut queue = VecDeque::from([(seed, None)]);
            while let Some((id, next)) = queue.pop_front() {
                if !self.is_strong(id) {
                    self.0.insert(id, Step { next, is_weak: false });
                    for edge in &dependants[id.0] {
                        if edge.kind.is_weak() { &mut weak } else { &mut queue }
                            .push_back((edge.to, Some(id)));
                    }
                }
            }
        }
        while let Some((id, next)) = weak.pop_front() {
            if let Entry::Vacant(step) = self.0.entry(id) {
                step.insert(Step { next, is_weak: true });
                // Two weak edges in a row are no link at all.
                weak.extend(
                    dependants[id.0]
                        .iter()
                        .filter(|edge| !edge.kind.is_weak())
                        .map(|edge| (edge.to, Some(id))),
                );
            }
        }
    }

    pub fn all(&self) -> impl Iterator<Item = FaultId> {
        self.0.keys().copied()
    }

    pub fn strong(&self) -> impl Iterator<Item = FaultId> {
        self.0.iter().filter(|(_, step)| !step.is_weak).map(|(id, _)| *id)
    }

    pub fn is_strong(&self, id: FaultId) -> bool {
        self.0.get(&id).is_some_and(|step| !step.is_weak)
    }

    pub fn path_from(&self, start: Option<FaultId>) -> impl Iterator<Item = FaultId> {
        std::iter::successors(start, |id| self.0.get(id)?.next).take(self.0.len())
    }
}
