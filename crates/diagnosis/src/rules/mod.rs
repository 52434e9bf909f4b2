//! One file a rule: its explanation, its check and its tests.

mod grouping;
#[cfg(test)]
mod testing;

use itertools::Itertools;
use mustsee_cluster::{Cluster, Kind};

use crate::draft::Draft;
use crate::graph::Graph;

pub(crate) struct Rule {
    pub id: &'static str,
    /// When it fires, and the look-alikes that it leaves alone. `docs/rules.md` is made from these.
    pub explanation: &'static str,
    pub needs: Needs,
    pub check: fn(&Graph<'_>) -> Vec<Draft>,
}

/// What the input must hold before a silent rule counts as clean, and not as unchecked.
pub(crate) enum Needs {
    Kinds(&'static [Kind<'static>]),
    /// Says what is lacking, if anything.
    Other(fn(&Cluster) -> Option<&'static str>),
}

/// What every rule uses.
mod prelude {
    pub(crate) use itertools::Itertools;
    pub(crate) use mustsee_api::{Confidence, Phase, Span, count_of};
    pub(crate) use mustsee_cluster::{kinds, pattern};

    pub(crate) use super::grouping::*;
    pub(crate) use super::{Needs, Rule};
    pub(crate) use crate::draft::{Draft, Standing};
    pub(crate) use crate::graph::{Clue, Fault, Graph, Hit};
    pub(crate) use crate::text::{brief, gist, innermost, some_of};
}

macro_rules! rules {
    ($($family:ident: $($rule:ident),+;)+) => {
        $(mod $family { $(pub(super) mod $rule;)+ })+
        pub(crate) const ALL: &[Rule] = &[$($($family::$rule::RULE),+),+];
    };
}

// In order of precedence: of two drafts that account for each other, the earlier one stays.
rules! {
    update: release_unverified, update_gate, api_precondition, manifest_rejected, missing_api_type,
        stale_probe, operator_stopped;
    admission: webhook_down, scc_changed, pod_mutated;
    machines: machine_failed, pending_csrs, rendered_config_missing, os_update_failed, disk_mismatch,
        drain_blocked, kubelet_skew, paused_pool, node_down, node_pressure, node_cordoned;
    services: clock_skew, certificate_expiry, network_plugin, cni_socket, etcd_unwell, proxy_path,
        ingress_path, storage, aggregated_api;
    workloads: image_pull, missing_reference, out_of_memory, crash_loop, unschedulable, pods_refused,
        pod_stuck, subscription_failing;
    context: log_signature, critical_alert, false_leads, recovered;
}

/// The text of `docs/rules.md`.
pub fn reference() -> String {
    let entries = ALL.iter().map(|rule| (rule.id, rule.explanation)).chain(crate::resolve::EXPLANATIONS);
    let entries = entries.map(|(id, explanation)| format!("## {id}\n\n{explanation}\n")).join("\n");
    let source = "Generated from `crates/diagnosis/src/rules`. [Diagnosis](diagnosis.md) says how their \
                  drafts become findings.";
    format!("# Rules\n\n{source}\n\n{entries}")
}

impl Needs {
    pub fn lacking(&self, cluster: &Cluster) -> Option<String> {
        let lacking = match self {
            Needs::Other(lacking) => lacking(cluster)?.to_owned(),
            Needs::Kinds(kinds) => kinds.iter().find(|&&kind| !cluster.has(kind))?.plural(),
        };
        Some(format!("the input has no {lacking}"))
    }
}
