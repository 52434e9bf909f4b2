//! Says what is stuck and why, with evidence.
//!
//! `graph` finds what is failing now and what each failure depends on. The `rules` each propose causes
//! that they recognise. `resolve` keeps the deepest proposals, folds everything else under them, and
//! walks to the deepest failing object wherever no rule had an answer.

mod draft;
mod graph;
mod resolve;
mod rules;
mod situation;
mod text;
mod update;
mod verdict;

use mustsee_api::{NotChecked, SCHEMA, Triage};
use mustsee_cluster::Cluster;

use self::graph::Graph;
pub use self::rules::reference as rule_reference;
use self::situation::Situation;

pub fn triage(cluster: &Cluster) -> Triage {
    let graph = Graph::build(cluster, Situation::of(cluster));
    let (mut drafts, mut clean, mut not_checked) = (Vec::new(), Vec::new(), Vec::new());
    for rule in rules::ALL {
        let found = (rule.check)(&graph);
        match rule.needs.lacking(cluster) {
            _ if !found.is_empty() => drafts.extend(found.into_iter().map(|draft| (rule.id, draft))),
            Some(reason) => not_checked.push(NotChecked { rule: rule.id.to_owned(), reason }),
            None => clean.push(rule.id.to_owned()),
        }
    }
    let mut findings = resolve::findings(&graph, drafts);
    let (verdict, mut headline) = verdict::of(&graph, &findings);
    if cluster.is_undated() {
        headline += " (partial: from pasted output)";
        for finding in &mut findings {
            (finding.since, finding.onset) = (None, Vec::new());
            finding.confidence = finding.confidence.max(mustsee_api::Confidence::Probable);
            finding.collect.get_or_insert_with(|| "oc adm must-gather".to_owned());
        }
    }
    Triage {
        schema: SCHEMA,
        cluster: graph.situation.identity(),
        verdict,
        headline,
        situation: graph.situation.describe(),
        update: update::status(cluster, &graph.situation),
        offers: update::offers(cluster),
        findings,
        clean,
        not_checked,
        unreadable: cluster.unreadable().to_vec(),
    }
}
