//! The one word and the one sentence that sum up the findings.

use mustsee_api::{Confidence, Finding, Health, Phase, Role, Verdict, count_of};
use mustsee_cluster::kinds;

use crate::graph::Graph;
use crate::text::some_of;

pub(crate) fn of(graph: &Graph<'_>, findings: &[Finding]) -> (Verdict, String) {
    let cluster = graph.cluster;
    let count = |role| findings.iter().filter(|finding| finding.role == role).count();
    let risks = match count(Role::Risk) {
        0 => String::new(),
        risks => format!(", with {} to review", count_of(risks, "risk")),
    };
    if let Some(first) = findings.first().filter(|first| first.role <= Role::Symptom) {
        let hedge = if first.role == Role::Cause && first.confidence == Confidence::Possible {
            "Possible cause: "
        } else {
            ""
        };
        let others = match count(Role::Cause) {
            0 | 1 => String::new(),
            causes => format!(" (and {})", count_of(causes - 1, "other cause")),
        };
        return (Verdict::Problem, format!("{hedge}{}{others}", first.title));
    }
    let with = |wanted: fn(Health) -> bool| {
        some_of(
            cluster
                .operators()
                .filter(|operator| wanted(operator.health()))
                .map(|operator| operator.0.name()),
        )
    };
    let (silent, moving) = (with(|health| health == Health::Unknown), with(|health| health != Health::Good));
    let is_node_moving = cluster.nodes().any(|node| matches!(node.health(), Health::Busy | Health::Bad));
    let undetermined = |reason: String| (Verdict::Undetermined, format!("No problem found, but {reason}"));
    match graph.situation.phase {
        _ if cluster.objects().len() == 0 && !cluster.unreadable().is_empty() => {
            let damage = &cluster.unreadable()[0];
            (Verdict::Undetermined, format!("No object could be read. {}: {}", damage.path, damage.reason))
        }
        _ if cluster.objects().len() == 0 => undetermined(
            "the input is only text, with no Kubernetes objects. Read it under Bundle, or open a must-gather"
                .into(),
        ),
        Phase::Installing => {
            (Verdict::Progressing, format!("The installation is under way and within its normal time{risks}"))
        }
        Phase::WorkersUpdating
            if cluster.pools().filter(|pool| pool.is_behind()).all(|pool| pool.is_paused()) =>
        {
            (Verdict::Progressing, "The control plane is updated, and a paused pool is waiting".to_owned())
        }
        Phase::Updating | Phase::WorkersUpdating => {
            (Verdict::Progressing, format!("The update is under way and within its normal time{risks}"))
        }
        _ if !cluster.unreadable().is_empty() => {
            undetermined(format!("{} could not be read", count_of(cluster.unreadable().len(), "file")))
        }
        _ if !cluster.has(kinds::CLUSTER_OPERATOR) => {
            undetermined("the input has no ClusterOperators to show that all is well".into())
        }
        _ if !silent.is_empty() => undetermined(format!("{silent} reported no availability")),
        _ if !moving.is_empty() => {
            (Verdict::Progressing, format!("No problem found; a rollout is under way in {moving}{risks}"))
        }
        _ if is_node_moving => {
            (Verdict::Progressing, format!("No problem found; a node is being updated or restarted{risks}"))
        }
        _ if cluster.is_undated() => undetermined("tables cannot show that all is well".into()),
        Phase::Unknown => undetermined("the input has no ClusterVersion to show that all is well".into()),
        _ => (Verdict::Healthy, format!("Healthy: no problem found{risks}")),
    }
}
