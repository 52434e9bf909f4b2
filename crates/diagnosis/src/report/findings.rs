//! Turns hypotheses into findings: their confidence, their chain from the symptom, and their onset.

use itertools::Itertools;
use mustsee_api::{ChainLink, Command, Confidence, Finding, Role, Step, count_of};
use mustsee_cluster::kinds;
use mustsee_cluster::log::Origin;
use mustsee_cluster::openshift::releases::Topology;

use super::finding::finding;
use super::leftovers;
use crate::commands;
use crate::context::Context;
use crate::model::{Fault, FaultState, Hypothesis, Impact};
use crate::resolve::{Reach, Resolution};

/// Each onset takes a pass over every object.
const DATED_CAUSES: usize = 3;
/// Past this many findings of one rule and role, the rest are folded into one.
const MOST_OF_A_RULE: usize = 20;

pub(super) fn all(context: &Context<'_>, hypotheses: &[Hypothesis], resolution: &Resolution) -> Vec<Finding> {
    let linked = |index: usize, role| {
        let reach = &resolution.reach[index];
        let mut finding = finding(context, &hypotheses[index], role);
        add_consequences(context, &mut finding, reach);
        finding
    };
    let mut findings = folded(hypotheses, &resolution.causes, |index| linked(index, Role::Cause));
    for (finding, &index) in findings
        .iter_mut()
        .zip(&resolution.causes)
        .take(DATED_CAUSES)
        .filter(|_| context.cluster.capture().is_some())
    {
        finding.onset = onset(context, &hypotheses[index], &resolution.reach[index]);
    }
    // Without trouble there is nothing to be led away from.
    let is_relevant = |index: &usize| {
        hypotheses[*index].impact != Impact::FalseLead
            || !resolution.causes.is_empty()
            || context.situation.is_changing()
    };
    findings.extend(leftovers::symptoms(context, hypotheses, resolution));
    findings.extend(folded(hypotheses, &resolution.risks, |index| linked(index, Role::Risk)));
    findings.extend(leftovers::waiting(context, hypotheses, resolution));
    findings.extend(
        resolution
            .notes
            .iter()
            .copied()
            .filter(is_relevant)
            .map(|index| finding(context, &hypotheses[index], Role::Note)),
    );
    let mut seen = std::collections::HashMap::new();
    for finding in &mut findings {
        let count = seen.entry(finding.key.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            finding.key += &format!("#{count}");
        }
    }
    findings
}

fn folded(hypotheses: &[Hypothesis], indexes: &[usize], make: impl Fn(usize) -> Finding) -> Vec<Finding> {
    let mut counts = std::collections::HashMap::new();
    let (shown, rest): (Vec<usize>, Vec<usize>) = indexes.iter().partition(|&&index| {
        *counts.entry(&hypotheses[index].rule).and_modify(|count| *count += 1).or_insert(1) <= MOST_OF_A_RULE
    });
    let fold = |group: Vec<usize>| {
        let mut first = make(group[0]);
        first.title = format!("{} more of the same kind, such as: {}", group.len(), first.title);
        first.detail += &format!(" This stands for {}.", count_of(group.len(), "object"));
        first.explains = group[1..].iter().map(|&index| hypotheses[index].subject.clone()).collect();
        Finding { key: format!("{}:more", first.rule), ..first }
    };
    let groups = rest
        .into_iter()
        .into_group_map_by(|&index| &hypotheses[index].rule)
        .into_iter()
        .sorted_by_key(|(rule, _)| *rule);
    shown.into_iter().map(&make).chain(groups.map(|(_, group)| fold(group))).collect()
}

fn add_consequences(context: &Context<'_>, finding: &mut Finding, reach: &Reach) {
    // Faults are numbered from ClusterVersion down, so the first is the most visible.
    let start = reach.strong().min_by_key(|&id| (!context.at(id).is_headline(), id));
    let path =
        reach.path_from(start).map(|id| context.at(id)).filter(|fault| fault.object.kind() != kinds::FILE);
    finding.chain = path.flat_map(|fault| links(context, fault)).collect();
    if finding.chain.iter().all(|link| link.subject != finding.subject)
        && finding.subject.kind != kinds::FILE.name
    {
        let text = if finding.confidence == Confidence::Confirmed { "At fault" } else { "Suspected" };
        finding.chain.push(ChainLink {
            subject: finding.subject.clone(),
            text: text.into(),
            source: finding.evidence.first().cloned(),
        });
    }
    let following =
        reach.all().map(|id| context.at(id).subject()).filter(|subject| subject.kind != kinds::FILE.name);
    finding.explains = following
        .chain(&finding.explains)
        .filter(|subject| **subject != finding.subject)
        .unique()
        .cloned()
        .collect();
    if finding.role == Role::Cause && finding.commands.iter().all(|command| command.step != Step::Verify) {
        let symptom = finding
            .chain
            .first()
            .filter(|_| context.situation.topology != Topology::Kubernetes)
            .and_then(|link| commands::get(&link.subject));
        let check = |run| Command::reading(Step::Verify, "Check that it is healthy again", run);
        finding.commands.extend(
            symptom.filter(|run| finding.commands.iter().all(|command| command.run != *run)).map(check),
        );
    }
}

/// A fault's step in a chain, and for an operator the sub-condition behind it.
fn links(context: &Context<'_>, fault: &Fault<'_>) -> Vec<ChainLink> {
    let clue = &fault.clues[0];
    let quote = if clue.is_message() { format!(": {}", clue.brief()) } else { String::new() };
    let text = format!("{}{}{quote}", fault.label(), context.situation.duration(fault.since));
    let finer = fault.clues.iter().find_map(|finer| match finer.origin {
        Origin::Condition(condition)
            if condition.0.object != fault.object && clue.message.starts_with(condition.name()) =>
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

/// The earliest sign of the trouble, then what was changed just before it.
fn onset(context: &Context<'_>, hypothesis: &Hypothesis, reach: &Reach) -> Vec<ChainLink> {
    let faults = reach.strong().map(|id| context.at(id)).filter(|fault| {
        fault.is_persistent && !matches!(fault.state, FaultState::Stalled | FaultState::NotUpdated)
    });
    let signs = faults.flat_map(|fault| {
        let events = fault
            .clues
            .iter()
            .filter(|clue| matches!(clue.origin, Origin::Event(_)))
            .filter_map(move |clue| Some((clue.first?, fault, clue)));
        events.chain(fault.since.map(|since| (since, fault, &fault.clues[0])))
    });
    // A log may show the trouble long before any object reports it.
    let first = signs
        .min_by_key(|(since, ..)| *since)
        .filter(|(since, ..)| hypothesis.since.is_none_or(|own| own >= *since));
    let Some(moment) = first.map(|(since, ..)| since).or(hypothesis.since) else { return Vec::new() };
    let failed = first.map(|(since, fault, clue)| ChainLink {
        subject: fault.subject().clone(),
        text: format!("Failed first, at {}", since.readable()),
        source: Some(clue.cite()),
    });
    let failed = failed.or_else(|| {
        Some(ChainLink {
            subject: hypothesis.subject.clone(),
            text: format!("Failed first, at {}", moment.readable()),
            source: hypothesis
                .evidence
                .iter()
                .find(|source| {
                    source.text.as_ref().is_some_and(|text| text.contains(&moment.format("%H:%M:%S")))
                })
                .cloned(),
        })
    });
    let troubled = reach.strong().map(|id| context.at(id).subject()).chain([&hypothesis.subject]);
    failed.into_iter().chain(mustsee_history::changes_before(context.cluster, moment, troubled)).collect()
}
