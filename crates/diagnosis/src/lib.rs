//! Says what is stuck and why, with evidence. `docs/diagnosis.md` explains the ranking.
//!
//! `observe` finds what is failing now, and what each fault depends on. The `rules` each propose causes
//! that they recognise. `resolve` keeps the deepest proposals, and `report` words the answer.

mod commands;
mod context;
mod model;
mod observe;
mod report;
mod resolve;
mod rules;
mod scan;
mod situation;
mod text;

use mustsee_api::Triage;
use mustsee_bundle::{ProgressReporter, SilentReporter};
use mustsee_cluster::Cluster;
use mustsee_signatures::Catalogue;

pub use self::rules::reference as rule_reference;
pub use self::scan::{known_errors_of_node, scan_logs};

pub fn triage(cluster: &Cluster) -> Triage {
    pollster::block_on(diagnose(cluster, &Catalogue::default(), &SilentReporter))
}

/// `signatures` are the user's own, which are tried before the built-in ones.
pub async fn diagnose(cluster: &Cluster, signatures: &Catalogue, reporter: &dyn ProgressReporter) -> Triage {
    let context = observe::observe(cluster, signatures, observe::BUDGET_BYTES, reporter).await;
    let mut hypotheses = rules::run(&context);
    let mut resolution = resolve::resolve(&context.graph, &hypotheses);
    let guesses = rules::fallback::guesses(&context, &resolution);
    if !guesses.is_empty() {
        hypotheses.extend(guesses);
        resolution = resolve::resolve(&context.graph, &hypotheses);
    }
    report::triage(&context, &hypotheses, &resolution)
}
