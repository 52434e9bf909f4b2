//! The one word and the one sentence that sum up the findings.

use mustsee_api::{Confidence, Finding, Health, Phase, Role, Verdict, count_of};
use mustsee_cluster::openshift::namespaces::is_platform;
use mustsee_cluster::{Layout, kinds};

use crate::context::Context;
use crate::model::FaultState;
use crate::text::some_of;

pub(super) fn of(context: &Context<'_>, findings: &[Finding]) -> (Verdict, String) {
    let (verdict, headline) = problem(findings).unwrap_or_else(|| without_problem(context, findings));
    match context.cluster {
        cluster if cluster.is_cut_short() && cluster.objects().len() > 0 => {
            (verdict, format!("The input is cut short. {headline}"))
        }
        cluster if cluster.is_undated() => (verdict, format!("{headline} (partial: from pasted output)")),
        _ => (verdict, headline),
    }
}

fn problem(findings: &[Finding]) -> Option<(Verdict, String)> {
    let first = findings.first().filter(|first| first.role <= Role::Symptom)?;
    let hedge = if first.role == Role::Cause && first.confidence == Confidence::Possible {
        "Possible cause: "
    } else {
        ""
    };
    let others = match findings.iter().filter(|finding| finding.role == Role::Cause).count() {
        0 | 1 => String::new(),
        causes => format!(" (and {})", count_of(causes - 1, "other cause")),
    };
    Some((Verdict::Problem, format!("{hedge}{}{others}", first.title)))
}

fn without_problem(context: &Context<'_>, findings: &[Finding]) -> (Verdict, String) {
    let (cluster, situation) = (context.cluster, &context.situation);
    let risks = match findings.iter().filter(|finding| finding.role == Role::Risk).count() {
        0 => String::new(),
        risks => format!(", with {} to review", count_of(risks, "risk")),
    };
    let operators = |wanted: fn(Health) -> bool| {
        some_of(
            cluster
                .operators()
                .filter(|operator| wanted(operator.health()))
                .map(|operator| operator.0.name()),
        )
    };
    let (silent, moving) =
        (operators(|health| health == Health::Unknown), operators(|health| health != Health::Good));
    let young = || {
        context.faults.iter().filter(|fault| {
            !fault.is_persistent && !matches!(fault.state, FaultState::NoEndpoints | FaultState::Paused)
        })
    };
    // Catalog pods and jobs start all day, and so do the pods of applications.
    let is_platform_workload = |fault: &&crate::model::Fault<'_>| {
        fault.object.kind().group == "apps" && is_platform(fault.object.namespace())
    };
    let workloads = some_of(young().filter(is_platform_workload).map(|fault| fault.object.name()));
    let reporter = if situation.trusts_ages && situation.started.is_some() {
        "within its normal time"
    } else {
        "nothing shows that it is stuck"
    };
    let undetermined =
        |reason: &str| (Verdict::Undetermined, format!("No problem found, but {reason}{risks}"));
    let progressing = |text: String| (Verdict::Progressing, format!("{text}{risks}"));
    match situation.phase {
        _ if cluster.objects().len() == 0 => (Verdict::Undetermined, without_objects(context, findings)),
        _ if cluster.is_cut_short() => undetermined("what is missing may hold one"),
        Phase::Installing => progressing(format!("The installation is under way, and {reporter}")),
        Phase::WorkersUpdating
            if cluster.pools().filter(|pool| pool.is_behind()).all(|pool| pool.is_paused()) =>
        {
            (Verdict::Progressing, "The control plane is updated, and a paused MCP is waiting".to_owned())
        }
        Phase::WorkersUpdating => {
            progressing("The control plane is updated, and nodes are taking their new configuration".into())
        }
        Phase::Updating => progressing(format!("The update is under way, and {reporter}")),
        _ if cluster.version().is_some_and(|version| version.retrieval().is_some()) => {
            progressing("The requested release is being retrieved".into())
        }
        _ if !cluster.unreadable().is_empty() => undetermined(&format!(
            "{} could not be read in full",
            count_of(cluster.unreadable().len(), "file")
        )),
        _ if !cluster.has(kinds::CLUSTER_OPERATOR) => {
            undetermined("the input has no ClusterOperators to show that all is well")
        }
        _ if !silent.is_empty() => undetermined(&format!("{silent} reported no availability")),
        _ if !moving.is_empty() => {
            progressing(format!("No problem found; a rollout is under way in {moving}"))
        }
        _ if young().any(|fault| [kinds::NODE, kinds::POOL].contains(&fault.object.kind())) => {
            progressing("No problem found; a node is being updated or restarted".into())
        }
        _ if !workloads.is_empty() => {
            progressing(format!("No problem found; waiting for the pods of {workloads}"))
        }
        _ if cluster.is_undated() => undetermined("pasted output cannot show that all is well"),
        Phase::Unknown => undetermined("the input has no ClusterVersion to show that all is well"),
        _ => (Verdict::Healthy, format!("Healthy: no problem found{risks}")),
    }
}

fn without_objects(context: &Context<'_>, findings: &[Finding]) -> String {
    let cluster = context.cluster;
    let is_understood = cluster
        .text_blocks()
        .iter()
        .any(|block| block.understood != mustsee_cluster::log::Form::Plain.name());
    match cluster.unreadable().first() {
        Some(damage) => format!("No object could be read. {}: {}", damage.path, damage.reason),
        None if let Some(foreign) = cluster.foreign() => {
            format!("This is no cluster data, but {foreign}. Try a must-gather, or the output of an `oc` command")
        }
        None if let Some(first) = findings.first() => format!("No cause found. {}", first.title),
        None if is_understood || cluster.layout() > Layout::LooseFiles || cluster.logs().next().is_some() => {
            "The text ends in no error and has no known cause in it, but it cannot show that all is well".to_owned()
        }
        None => "Nothing in the input was understood: it has no objects, tables or log lines. Try a must-gather, or the whole output of an `oc` command".to_owned(),
    }
}
