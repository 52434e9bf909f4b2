//! A pod against every node, and the one constraint that is nearest to letting it run.

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_api::LinkKind;
use mustsee_cluster::kube::{Node, Pod};

use super::predicate::{Check, Predicate};
use crate::hop::{Cited, Hop};

/// The scheduler's words for the predicates that an input may hide, in the order in which it applies them.
const HIDDEN: [(&str, Predicate); 9] = [
    ("Pod's node affinity", Predicate::NodeAffinity),
    ("free ports", Predicate::HostPort),
    ("Insufficient ", Predicate::Resources),
    ("Too many pods", Predicate::Resources),
    ("olume's node affinity", Predicate::VolumeZone),
    ("volume node affinity", Predicate::VolumeZone),
    ("topology spread", Predicate::TopologySpread),
    ("pod affinity rules", Predicate::PodAffinity),
    ("anti-affinity rules", Predicate::PodAntiAffinity),
];

pub struct NodeFit<'c> {
    pub node: Node<'c>,
    /// In the order of [`Predicate::ALL`].
    pub checks: [Check<'c>; Predicate::ALL.len()],
}

pub struct Fits<'c> {
    pod: Pod<'c>,
    pub nodes: Vec<NodeFit<'c>>,
    /// The scheduler counts nodes that the input lacks.
    lacks_nodes: bool,
}

pub struct Obstacle<'c> {
    pub predicate: Predicate,
    pub node: Node<'c>,
    pub why: String,
    pub cited: Vec<Cited<'c>>,
    /// How many further nodes fail in the same ways.
    pub alike: usize,
    /// What else the node fails.
    pub also: Vec<Predicate>,
}

impl<'c> NodeFit<'c> {
    pub fn failures(&self) -> impl Iterator<Item = (Predicate, &Check<'c>)> {
        Predicate::ALL.into_iter().zip(&self.checks).filter(|(_, check)| check.is_failure())
    }

    fn fails(&self, predicate: Predicate) -> bool {
        self.checks[predicate as usize].is_failure()
    }

    /// A control plane node keeps ordinary pods off on purpose.
    fn is_reserved(&self) -> bool {
        self.node.is_control_plane() && (self.fails(Predicate::Cordon) || self.fails(Predicate::Taint))
    }
}

impl<'c> Fits<'c> {
    pub(super) fn new(pod: Pod<'c>, mut nodes: Vec<NodeFit<'c>>, refusal: &str) -> Fits<'c> {
        let reasons = refusal.split("preemption:").next().unwrap_or_default();
        let count = |pattern: &regex::Regex| pattern.captures(reasons)?[1].parse::<usize>().ok();
        // The scheduler has one message for the selector and the affinity. Any nodes beyond the selector's are the affinity's.
        let by_selector = nodes.iter().filter(|fit| {
            fit.fails(Predicate::NodeSelector)
                && !fit.fails(Predicate::Cordon)
                && !fit.fails(Predicate::Taint)
        });
        let has_affinity = pod.0.shows("spec.nodeSelector")
            && (pod.0.at("spec.nodeSelector").is_empty()
                || nodes.iter().all(|fit| fit.node.0.shows("metadata.labels")))
            && count(regex!(r"([0-9]+) node\(s\) didn't match Pod's node")) > Some(by_selector.count());
        let is_hidden = |(words, predicate): &(&str, Predicate)| {
            reasons.contains(words) && (*predicate != Predicate::NodeAffinity || has_affinity)
        };
        let hidden =
            HIDDEN.into_iter().filter(is_hidden).unique_by(|(_, predicate)| *predicate).collect_vec();
        // With several, the message does not say which node failed which.
        if let [(words, predicate)] = hidden[..] {
            let said = reasons
                .split([',', ':'])
                .find(|reason| reason.contains(words))
                .unwrap_or(words)
                .trim_matches([' ', '.']);
            let why = match predicate {
                Predicate::Resources | Predicate::HostPort => {
                    format!("the scheduler finds no room for it ({said})")
                }
                Predicate::VolumeZone => format!("its volume is out of reach ({said})"),
                _ => format!("its {} is not met ({said})", predicate.name()),
            };
            let is_unexplained = |fit: &&mut NodeFit<'c>| {
                fit.failures().next().is_none()
                    && (predicate != Predicate::NodeAffinity
                        || matches!(fit.checks[predicate as usize], Check::Unknown))
            };
            for fit in nodes.iter_mut().filter(is_unexplained) {
                fit.checks[predicate as usize] = Check::fails(why.clone(), []);
            }
        }
        let lacks_nodes = count(regex!("0/([0-9]+) nodes")).is_some_and(|counted| counted > nodes.len());
        Fits { pod, nodes, lacks_nodes }
    }

    /// `None` unless the input shows what is wrong with every node.
    pub fn obstacle(&self) -> Option<Obstacle<'c>> {
        if self.lacks_nodes || self.nodes.iter().any(|fit| fit.failures().next().is_none()) {
            return None;
        }
        // A selector or an affinity says where the pod is meant to run, so what is wrong with those nodes comes first.
        let remoteness = |fit: &NodeFit<'c>| {
            let is_excluded = fit.fails(Predicate::NodeSelector) || fit.fails(Predicate::NodeAffinity);
            let may_be_excluded = matches!(fit.checks[Predicate::NodeAffinity as usize], Check::Unknown)
                && self.pod.0.at("spec.nodeSelector").is_empty();
            (is_excluded || (fit.is_reserved() && may_be_excluded), fit.is_reserved(), fit.failures().count())
        };
        let predicates = |fit: &NodeFit<'c>| fit.failures().map(|(predicate, _)| predicate).collect_vec();
        let nearest = self.nodes.iter().min_set_by_key(|fit| remoteness(fit));
        let groups = nearest.into_iter().into_group_map_by(|fit| predicates(fit));
        let (failed, alike) =
            groups.into_iter().max_by_key(|(failed, alike)| (alike.len(), failed.clone()))?;
        let details = alike.iter().filter_map(|fit| match &fit.checks[failed[0] as usize] {
            Check::Fails { why, distance, cited, .. } => Some((*distance, fit.node, why, cited)),
            _ => None,
        });
        let (_, node, why, cited) = details.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let (why, cited) = (why.clone(), cited.clone());
        Some(Obstacle {
            predicate: failed[0],
            node,
            why,
            cited,
            alike: alike.len() - 1,
            also: failed[1..].to_vec(),
        })
    }

    pub(crate) fn hops(&self) -> impl Iterator<Item = Hop<'c>> {
        self.nodes.iter().map(|fit| {
            let mut hop = Hop::between(self.pod.0, LinkKind::Fits, fit.node.0);
            let (mut whys, mut unknown) = (Vec::new(), Vec::new());
            for (predicate, check) in Predicate::ALL.iter().zip(&fit.checks) {
                match check {
                    Check::Passes => {}
                    Check::Unknown => unknown.push(predicate.name()),
                    Check::Fails { why, cited, .. } => {
                        whys.push(why.as_str());
                        hop = cited.iter().fold(hop, |hop, cited| hop.citing(cited.0, cited.1));
                    }
                }
            }
            match () {
                _ if !whys.is_empty() => hop.broken(format!("The pod does not fit: {}", whys.join("; "))),
                _ if !unknown.is_empty() => {
                    hop.unknown(format!("The input does not show enough to check {}", unknown.join(", ")))
                }
                _ => hop.because("The pod fits"),
            }
        })
    }
}
