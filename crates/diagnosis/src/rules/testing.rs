//! What the rules' tests share.

pub(crate) use mustsee_api::{Confidence, Finding, Role};
pub(crate) use mustsee_cluster::kinds;
pub(crate) use mustsee_example::objects::*;
pub(crate) use mustsee_example::{Sketch, ago, healthy};
pub(crate) use serde_json::json;

pub(crate) use super::Rule;

impl Rule {
    /// Asserts that this rule gives the only cause, about `subject`.
    #[track_caller]
    pub(crate) fn blames(&self, sketch: &Sketch, subject: &str) -> Finding {
        let causes: Vec<_> = crate::triage(&sketch.build())
            .findings
            .into_iter()
            .filter(|finding| finding.role == Role::Cause)
            .collect();
        let named: Vec<_> =
            causes.iter().map(|cause| (cause.rule.as_str(), cause.subject.to_string())).collect();
        assert_eq!(named, [(self.id, subject.to_owned())]);
        assert!(!causes[0].evidence.is_empty());
        assert!(causes[0].commands.iter().all(|command| !command.changes_cluster || command.undo.is_some()));
        causes[0].clone()
    }

    pub(crate) fn roles(&self, sketch: &Sketch) -> Vec<Role> {
        crate::triage(&sketch.build())
            .findings
            .iter()
            .filter(|finding| finding.rule == self.id)
            .map(|finding| finding.role)
            .collect()
    }
}

/// A healthy cluster in which an operator has been Degraded for two hours.
pub(crate) fn degraded(operator: &str, message: &str) -> Sketch {
    healthy().set("ClusterOperator", operator, condition("Degraded", 120, "Failed", message)).clone()
}

/// A cluster whose update has been failing for two hours.
pub(crate) fn failing_update(message: &str) -> Sketch {
    healthy()
        .updating(150, 25)
        .set("ClusterVersion", "", condition("Failing", 120, "UpdatePayloadFailed", message))
        .clone()
}

/// A healthy cluster in which the machine-config daemon of `worker-1` has given up.
pub(crate) fn node_reporting(reason: &str) -> Sketch {
    healthy().patch("Node", "worker-1", daemon_says(&[("state", "Degraded"), ("reason", reason)])).clone()
}

/// A healthy cluster in which a pod has waited for `age` minutes.
pub(crate) fn waiting(pod: &str, age: i64, reason: &str, message: &str) -> Sketch {
    healthy()
        .patch(
            "Pod",
            pod,
            unready(age, json!({"state": {"waiting": {"reason": reason, "message": message}}})),
        )
        .clone()
}

/// A healthy cluster in which a pod keeps exiting for `reason`.
pub(crate) fn crashing(pod: &str, reason: &str) -> Sketch {
    let exit = json!({"reason": reason, "exitCode": 137, "finishedAt": ago(2)});
    let status = json!({
        "restartCount": 14,
        "state": {"waiting": {"reason": "CrashLoopBackOff"}},
        "lastState": {"terminated": exit},
    });
    healthy().patch("Pod", pod, unready(60, status)).clone()
}
