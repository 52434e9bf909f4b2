//! The predicates that depend on where other pods run: affinity, anti-affinity and topology spread.

use itertools::Itertools;
use mustsee_cluster::kube::{Node, Pod, matches_labels, matches_with, required_labels, selector_text};
use mustsee_cluster::{Field, kinds};
use rustc_hash::FxHashMap;

use super::node_checks;
use super::predicate::Check;
use super::room::Needs;
use crate::hop::Cited;

const AFFINITY: &str = "spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution";
const ANTI_AFFINITY: &str = "spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution";

/// The pods that a rehearsed drain has moved so far, and where to.
#[derive(Default)]
pub struct Moves<'c> {
    pods: Vec<(Pod<'c>, Node<'c>)>,
    taken: FxHashMap<&'c str, Needs<'c>>,
}

/// The anti-affinity terms of placed pods, each under a label that it asks for.
pub(super) struct Shunners<'c>(FxHashMap<Option<(&'c str, &'c str)>, Vec<Field<'c>>>);

/// A term, with a pod that it matches in each value of its topology key.
type Domains<'c> = (Field<'c>, FxHashMap<&'c str, Pod<'c>>);

pub(super) struct Neighbours<'c> {
    pod: Pod<'c>,
    wanted: Vec<Domains<'c>>,
    /// By its own terms, and by those of the pods that shun it.
    shunned: Vec<Domains<'c>>,
    /// Each constraint, with how many matching pods each domain has and the fewest that any has.
    spreads: Vec<(Field<'c>, FxHashMap<&'c str, i64>, i64)>,
}

impl<'c> Moves<'c> {
    pub(super) fn add(&mut self, pod: Pod<'c>, node: Node<'c>, needs: &Needs<'c>) {
        self.taken.entry(node.0.name()).or_default().add(needs);
        self.pods.push((pod, node));
    }

    pub(super) fn taken(&self, node: Node<'c>) -> Option<&Needs<'c>> {
        self.taken.get(node.0.name())
    }

    /// Where `other` runs once the node of `pod`, if it has one, is drained.
    fn node_of(&self, other: Pod<'c>, pod: Pod<'c>) -> Option<Node<'c>> {
        match other.node_name() {
            _ if other.is_finished() => None,
            name if name == pod.node_name() => {
                self.pods.iter().find(|(moved, _)| *moved == other).map(|(_, node)| *node)
            }
            // A pod that is being deleted will be gone by the time of a drain.
            _ if other.is_terminating() && !pod.node_name().is_empty() => None,
            name => other.0.cluster().node(name),
        }
    }
}

impl<'c> Shunners<'c> {
    pub fn of(pods: impl Iterator<Item = Pod<'c>>) -> Shunners<'c> {
        let terms = pods.flat_map(|pod| pod.0.at(ANTI_AFFINITY).items()).collect_vec();
        let labels = |term: &Field<'c>| required_labels(term.get("labelSelector"));
        let counts = terms.iter().flat_map(labels).counts();
        let by_label =
            terms.into_iter().into_group_map_by(|term| labels(term).min_by_key(|label| counts[label]));
        Shunners(by_label.into_iter().collect())
    }

    fn against(&self, pod: Pod<'c>) -> impl Iterator<Item = Field<'c>> {
        let labels = pod.0.at("metadata.labels").entries().map(|(key, value)| Some((key, value.str())));
        labels
            .chain([None])
            .filter_map(|label| self.0.get(&label))
            .flatten()
            .copied()
            .filter(move |term| takes(*term, pod))
    }
}

fn covers(term: Field<'_>, namespace: &str) -> bool {
    // The scheduler also tries a waiting pod's selector on no labels at all, so a negative one takes every namespace.
    let takes_all =
        Pod(term.object).node_name().is_empty() && matches_with(term.get("namespaceSelector"), |_| None);
    let (listed, selector) = (term.get("namespaces"), term.get("namespaceSelector"));
    let label = |key: &str| match term.object.cluster().get(kinds::NAMESPACE, "", namespace) {
        _ if key == "kubernetes.io/metadata.name" => Some(namespace),
        object => Some(object?.label(key)).filter(|label| !label.value.is_null()).map(Field::str),
    };
    match listed.is_empty() && selector.value.is_null() {
        true => namespace == term.object.namespace(),
        false => {
            takes_all || listed.items().any(|name| name.str() == namespace) || matches_with(selector, label)
        }
    }
}

fn takes(term: Field<'_>, pod: Pod<'_>) -> bool {
    covers(term, pod.0.namespace()) && matches_labels(term.get("labelSelector"), pod.0.at("metadata.labels"))
}

fn taken_by<'c>(term: Field<'c>) -> impl Iterator<Item = Pod<'c>> {
    let cluster = term.object.cluster();
    let namespaces = match term.get("namespaceSelector").value.is_null() {
        true => term
            .get("namespaces")
            .items()
            .map(Field::str)
            .chain([term.object.namespace()])
            .unique()
            .collect_vec(),
        false => cluster.pods().map(|pod| pod.0.namespace()).dedup().collect(),
    };
    let covered = namespaces.into_iter().filter(move |namespace| covers(term, namespace));
    covered.flat_map(move |namespace| cluster.pods_matching(namespace, term.get("labelSelector"))).map(Pod)
}

fn domain<'c>(term: Field<'_>, node: Node<'c>) -> Option<&'c str> {
    Some(node.0.label(term.get("topologyKey").str())).filter(|label| !label.value.is_null()).map(Field::str)
}

impl<'c> Neighbours<'c> {
    pub fn of(pod: Pod<'c>, shunners: &Shunners<'c>, moves: &Moves<'c>) -> Neighbours<'c> {
        let domains = |term: Field<'c>, pods: &mut dyn Iterator<Item = Pod<'c>>| -> Domains<'c> {
            (
                term,
                pods.filter_map(|other| Some((domain(term, moves.node_of(other, pod)?)?, other))).collect(),
            )
        };
        // One pod must meet all the terms of an affinity.
        let terms = pod.0.at(AFFINITY).items();
        let meets_all = |other: &Pod<'c>| terms.clone().all(|term| takes(term, *other));
        let own = pod.0.at(ANTI_AFFINITY).items().map(|term| domains(term, &mut taken_by(term)));
        let others = shunners.against(pod).map(|term| domains(term, &mut [Pod(term.object)].into_iter()));
        let constraints = pod.0.at("spec.topologySpreadConstraints").items();
        let constraints =
            constraints.filter(|own| own.get("whenUnsatisfiable").str() == "DoNotSchedule").collect_vec();
        Neighbours {
            pod,
            wanted: terms.clone().map(|term| domains(term, &mut taken_by(term).filter(meets_all))).collect(),
            shunned: own.chain(others).collect(),
            spreads: constraints
                .iter()
                .map(|constraint| count_spread(pod, *constraint, &constraints, moves))
                .collect(),
        }
    }

    pub fn anti_affinity(&self, node: Node<'c>) -> Check<'c> {
        let rival =
            self.shunned.iter().find_map(|(term, pods)| Some((term, pods.get(domain(*term, node)?)?)));
        let Some((term, rival)) = rival else { return Check::passes_if(self.pod.0.shows("spec.affinity")) };
        let (key, name, selector) =
            (term.get("topologyKey"), rival.0.name(), selector_text(term.get("labelSelector")));
        let why = match term.object == self.pod.0 {
            true => format!(
                "its pod anti-affinity avoids pods with {selector}, and {name} runs in the same {key} as node {}",
                node.0.name()
            ),
            false => format!(
                "the pod anti-affinity of {name} keeps pods with {selector} from the {key} of node {}",
                node.0.name()
            ),
        };
        Check::fails(why, [Cited(key, "")])
    }

    pub fn affinity(&self, node: Node<'c>) -> Check<'c> {
        // The first pod of a group that wants its own kind may go anywhere.
        let is_first = self.wanted.iter().all(|(term, pods)| pods.is_empty() && takes(*term, self.pod));
        let is_unmet = |(term, pods): &&Domains<'c>| {
            domain(*term, node).is_none_or(|own| !is_first && !pods.contains_key(own))
        };
        let Some((term, _)) = self.wanted.iter().find(is_unmet) else {
            return Check::passes_if(self.pod.0.shows("spec.affinity"));
        };
        let (key, selector) = (term.get("topologyKey"), selector_text(term.get("labelSelector")));
        let why = format!(
            "its pod affinity asks for a pod with {selector}, and none runs in the same {key} as node {}",
            node.0.name()
        );
        Check::fails(why, [Cited(key, "")])
    }

    pub fn spread(&self, node: Node<'c>) -> Check<'c> {
        for (constraint, counts, fewest) in &self.spreads {
            let (key, most, name) =
                (constraint.get("topologyKey"), constraint.get("maxSkew").int(), node.0.name());
            let itself =
                i64::from(matches_labels(constraint.get("labelSelector"), self.pod.0.at("metadata.labels")));
            let why = match domain(*constraint, node)
                .map(|own| counts.get(own).unwrap_or(&0) + itself - fewest)
            {
                _ if !node.0.shows("metadata.labels") => return Check::Unknown,
                None => format!("its topology spread is over {key}, and node {name} has no such label"),
                Some(skew) if skew > most => format!(
                    "its topology spread allows a skew of {most} over {key}, and node {name} would make it {skew}"
                ),
                Some(_) => continue,
            };
            return Check::fails(why, [Cited(key, "max skew")]);
        }
        // `oc describe` prints the constraints only if there are any.
        Check::passes_if(self.pod.0.shows("spec.tolerations"))
    }
}

fn count_spread<'c>(
    pod: Pod<'c>,
    constraint: Field<'c>,
    all: &[Field<'c>],
    moves: &Moves<'c>,
) -> (Field<'c>, FxHashMap<&'c str, i64>, i64) {
    let (cluster, selector) = (pod.0.cluster(), constraint.get("labelSelector"));
    let counts_in = |node: &Node<'c>| {
        let is_selected = || {
            !node_checks::selector(pod, *node).is_failure() && !node_checks::affinity(pod, *node).is_failure()
        };
        let is_tolerated =
            || !node_checks::taints(pod, *node).is_failure() && !node_checks::cordon(pod, *node).is_failure();
        all.iter().all(|other| domain(*other, *node).is_some())
            && (constraint.get("nodeAffinityPolicy").str() == "Ignore" || is_selected())
            && (constraint.get("nodeTaintsPolicy").str() != "Honor"
                || (is_tolerated() && node.0.name() != pod.node_name()))
    };
    let domains = cluster.nodes().filter(counts_in).filter_map(|node| Some((domain(constraint, node)?, 0)));
    let mut counts: FxHashMap<&str, i64> = domains.collect();
    let is_peer = |other: &Pod<'c>| {
        let mut keys = constraint
            .get("matchLabelKeys")
            .items()
            .map(Field::str)
            .filter(|key| !pod.0.label(key).is_empty());
        // The scheduler counts no pod for an empty selector.
        selector.entries().any(|(_, part)| !part.is_empty())
            && !other.is_terminating()
            && keys.all(|key| other.0.label(key).str() == pod.0.label(key).str())
    };
    let peers = cluster.pods_matching(pod.0.namespace(), selector).into_iter().map(Pod).filter(is_peer);
    for own in peers
        .filter_map(|other| moves.node_of(other, pod))
        .filter(counts_in)
        .filter_map(|node| domain(constraint, node))
    {
        *counts.entry(own).or_default() += 1;
    }
    let has_enough_domains = counts.len() as i64 >= constraint.get("minDomains").int();
    let fewest = counts.values().copied().min().filter(|_| has_enough_domains).unwrap_or(0);
    (constraint, counts, fewest)
}
