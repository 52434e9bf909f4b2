//! From the rules' drafts to findings: keeps the deepest, and folds the rest under them.

mod fallback;
mod reach;

use std::cmp::Reverse;

use itertools::Itertools;
use mustsee_api::{ChainLink, Confidence, Finding, Phase, Role, Subject};
use mustsee_cluster::kinds;

pub(crate) use self::fallback::EXPLANATIONS;
use self::reach::Reach;
use crate::draft::{Draft, Standing};
use crate::graph::{Clue, Fault, Graph, NOT_UPDATED};
use crate::text::brief;

const MOST_EVIDENCE: usize = 7;
const DATED_CAUSES: usize = 3;

/// A draft, with the faults that lead to it.
struct Claim {
    rule: &'static str,
    draft: Draft,
    reach: Reach,
}

/// `drafts` come in the rules' order of precedence.
pub(crate) fn findings(graph: &Graph<'_>, drafts: Vec<(&'static str, Draft)>) -> Vec<Finding> {
    let dependants = reach::dependants(graph);
    let claim = |(rule, draft): (&'static str, Draft)| Claim {
        rule,
        reach: Reach::of(graph, &dependants, &draft),
        draft,
    };
    let (asides, candidates): (Vec<_>, Vec<_>) = drafts.into_iter().partition(|(_, draft)| {
        matches!(draft.standing, Standing::Risk | Standing::Note | Standing::FalseLead)
    });
    let candidates = deepest(graph, candidates.into_iter().map(claim).collect());

    let is_quiet = matches!(graph.situation.phase, Phase::Settled | Phase::Unknown);
    let (mut causes, others): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|claim| {
        claim.draft.standing == Standing::Cause
            || (claim.draft.standing == Standing::Everyday && is_quiet)
            || claim.headlines(graph).next().is_some()
    });
    causes = without_bystanders(graph, causes);
    while let Some(draft) = fallback::next_cause(graph, &causes) {
        causes.push(claim((fallback::DEEPEST_FAILURE, draft)));
    }
    causes.sort_by_cached_key(|claim| {
        let holds_update = claim.headlines(graph).any(|fault| fault.object.kind() == kinds::CLUSTER_VERSION);
        let is_platform = claim.draft.subject.namespace.as_deref().is_none_or(crate::graph::is_platform);
        (
            !holds_update,
            claim.draft.confidence == Confidence::Possible,
            Reverse(claim.headlines(graph).count()),
            !is_platform,
        )
    });

    let mut findings = causes.iter().map(|claim| claim.finding(graph, Role::Cause)).collect_vec();
    // Each onset takes a pass over every object.
    findings
        .iter_mut()
        .zip(&causes)
        .take(DATED_CAUSES)
        .for_each(|(finding, cause)| finding.onset = cause.onset(graph));
    let symptoms = graph.faults.iter().enumerate().filter(|(_, fault)| {
        fault.is_headline() && causes.iter().all(|cause| cause.draft.subject != *fault.subject())
    });
    let symptoms = symptoms.map(|(place, fault)| {
        let cause = causes.iter().find(|cause| cause.reach.contains(place)).map(|cause| &cause.draft);
        Finding {
            follows_from: cause.map(|cause| cause.subject.clone()),
            ..finding(fallback::SYMPTOM, &fallback::symptom(graph, fault, cause), Role::Symptom)
        }
    });
    findings.extend(symptoms.sorted_by_key(|symptom| symptom.follows_from.is_some()));
    findings.extend(
        others
            .iter()
            .filter(|claim| claim.draft.standing != Standing::Young)
            .map(|claim| claim.finding(graph, Role::Risk)),
    );
    let role = |draft: &Draft| if draft.standing == Standing::Risk { Role::Risk } else { Role::Note };
    // Without trouble there is nothing to be led away from.
    let is_relevant = |draft: &Draft| {
        draft.standing != Standing::FalseLead || !causes.is_empty() || graph.situation.is_changing()
    };
    findings.extend(
        asides
            .iter()
            .filter(|(_, draft)| is_relevant(draft))
            .map(|(rule, draft)| finding(rule, draft, role(draft))),
    );
    findings.sort_by_key(|finding| finding.role);
    findings
}

/// Drops each claim that others account for. Of two that account for each other, the earlier rule's stays.
fn deepest(graph: &Graph<'_>, claims: Vec<Claim>) -> Vec<Claim> {
    let mut claimants = vec![Vec::new(); graph.faults.len()];
    for (index, claim) in claims.iter().enumerate() {
        claim.reach.places().for_each(|place| claimants[place].push(index));
    }
    let mut is_kept = vec![true; claims.len()];
    for (index, claim) in claims.iter().enumerate().rev() {
        // A fault that may yet pass cannot excuse one that has lasted.
        let is_rival = |&other: &usize| {
            other != index
                && is_kept[other]
                && (claims[other].draft.standing != Standing::Young
                    || claim.draft.standing == Standing::Young)
        };
        let is_explained = |subject: &Subject| {
            graph.place(subject).is_some_and(|place| claimants[place].iter().any(is_rival))
        };
        is_kept[index] = claim.draft.rests_on.is_empty() || !claim.draft.rests_on.iter().all(is_explained);
    }
    claims.into_iter().zip(is_kept).filter_map(|(claim, is_kept)| is_kept.then_some(claim)).collect()
}

/// A young fault near something stuck counts only when no lasting one accounts for the same trouble.
fn without_bystanders(graph: &Graph<'_>, causes: Vec<Claim>) -> Vec<Claim> {
    let (young, mut lasting): (Vec<_>, Vec<_>) =
        causes.into_iter().partition(|claim| claim.draft.standing == Standing::Young);
    for claim in young {
        let is_new = |place: &usize| {
            graph.faults[*place].is_headline() && lasting.iter().all(|cause| !cause.reach.contains(*place))
        };
        if claim.reach.places().any(|place| is_new(&place)) {
            lasting.push(claim);
        }
    }
    lasting
}

impl Claim {
    fn headlines<'g, 'c>(&self, graph: &'g Graph<'c>) -> impl Iterator<Item = &'g Fault<'c>> {
        self.reach.places().map(|place| &graph.faults[place]).filter(|fault| fault.is_headline())
    }

    fn finding(&self, graph: &Graph<'_>, role: Role) -> Finding {
        let draft = &self.draft;
        // Faults are listed from ClusterVersion down, so the first is the most visible.
        let start = self.reach.places().min_by_key(|&place| {
            (
                !graph.faults[place].is_headline(),
                graph.faults[place].object.kind() != kinds::CLUSTER_VERSION,
                place,
            )
        });
        let mut chain =
            self.reach.path_from(start).flat_map(|place| links(graph, &graph.faults[place])).collect_vec();
        if chain.iter().all(|link| link.subject != draft.subject) {
            chain.push(ChainLink {
                subject: draft.subject.clone(),
                text: if draft.confidence == Confidence::Confirmed { "At fault" } else { "Suspected" }.into(),
                source: draft.evidence.first().cloned(),
            });
        }
        let consequences = self.reach.places().sorted().map(|place| graph.faults[place].subject());
        let explains = consequences
            .chain(&draft.covers)
            .filter(|subject| **subject != draft.subject)
            .unique()
            .cloned()
            .collect();
        Finding { chain, explains, ..finding(self.rule, draft, role) }
    }

    fn onset(&self, graph: &Graph<'_>) -> Vec<ChainLink> {
        let faults = self
            .reach
            .places()
            .map(|place| &graph.faults[place])
            .filter(|fault| fault.is_lasting && !matches!(&*fault.state, "Stuck" | NOT_UPDATED));
        let first = faults.filter_map(|fault| Some((fault.since?, fault))).min_by_key(|(since, _)| *since);
        let Some(moment) = first.map(|(since, _)| since).or(self.draft.since) else { return Vec::new() };
        let failed = first.map(|(since, fault)| ChainLink {
            subject: fault.subject().clone(),
            text: format!("Failed first, at {}", since.readable()),
            source: Some(fault.clues[0].cite()),
        });
        failed.into_iter().chain(mustsee_history::changes_before(graph.cluster, moment)).collect()
    }
}

/// A fault's step in a chain, and for an operator the sub-condition behind it.
fn links(graph: &Graph<'_>, fault: &Fault<'_>) -> Vec<ChainLink> {
    let clue = &fault.clues[0];
    let quote = if clue.text().contains(' ') { format!(": {}", brief(clue.text())) } else { String::new() };
    let text = format!("{}{}{quote}", fault.state, graph.duration(fault.since));
    let finer = fault.clues.iter().find_map(|finer| match finer {
        Clue::Condition(condition)
            if condition.0.object != fault.object && clue.text().starts_with(condition.name()) =>
        {
            Some(ChainLink {
                subject: condition.0.object.subject().clone(),
                text: format!("{}={}", condition.name(), condition.status()),
                source: Some(finer.cite()),
            })
        }
        _ => None,
    });
    [ChainLink { subject: fault.subject().clone(), text, source: Some(clue.cite()) }]
        .into_iter()
        .chain(finer)
        .collect()
}

fn finding(rule: &str, draft: &Draft, role: Role) -> Finding {
    Finding {
        rule: rule.to_owned(),
        title: draft.title.clone(),
        detail: draft.detail.clone(),
        remedy: draft.remedy.clone(),
        remedy_risk: draft.risk.clone(),
        collect: draft.collect.clone(),
        subject: draft.subject.clone(),
        role,
        confidence: draft.confidence,
        is_false_lead: draft.standing == Standing::FalseLead,
        follows_from: None,
        since: draft.since,
        chain: Vec::new(),
        onset: Vec::new(),
        explains: draft.covers.clone(),
        evidence: draft
            .evidence
            .iter()
            .unique_by(|source| (&source.path, source.line))
            .take(MOST_EVIDENCE)
            .cloned()
            .collect(),
    }
}
