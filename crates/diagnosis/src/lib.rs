//! Says what is stuck and why, with evidence.

mod situation;
mod text;
mod update;

use mustsee_api::{SCHEMA, Triage, Verdict};
use mustsee_cluster::Cluster;

use self::situation::Situation;

pub fn triage(cluster: &Cluster) -> Triage {
    let situation = Situation::of(cluster);
    let failing = text::some_of(
        cluster
            .operators()
            .filter(|operator| operator.health().is_troubled())
            .map(|operator| operator.0.name()),
    );
    let (verdict, headline) = match () {
        _ if !failing.is_empty() => (Verdict::Problem, format!("Unhealthy operators: {failing}")),
        _ if situation.is_overdue => (Verdict::Problem, "The update is stuck".into()),
        _ if situation.is_changing() => (Verdict::Progressing, "An update is under way".into()),
        _ if cluster.operators().len() == 0 || !cluster.unreadable().is_empty() => {
            (Verdict::Undetermined, "The input is incomplete".into())
        }
        _ => (Verdict::Healthy, "No problem found".into()),
    };
    Triage {
        schema: SCHEMA,
        cluster: situation.identity(),
        verdict,
        headline,
        situation: situation.describe(),
        update: update::status(cluster, &situation),
        offers: update::offers(cluster),
        findings: Vec::new(),
        clean: Vec::new(),
        not_checked: Vec::new(),
        unreadable: cluster.unreadable().to_vec(),
    }
}
