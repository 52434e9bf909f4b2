//! What the rules, the graph and the verdict do together.

use mustsee_api::{Phase, Role, Triage, Verdict};
use mustsee_example::objects::{condition, pod, unready};
use mustsee_example::{Sketch, broken, healthy, working};
use serde_json::json;

fn triage(sketch: &Sketch) -> Triage {
    mustsee_diagnosis::triage(&sketch.build())
}

fn causes(triage: &Triage) -> Vec<String> {
    triage
        .findings
        .iter()
        .filter(|finding| finding.role == Role::Cause)
        .map(|finding| finding.subject.to_string())
        .collect()
}

#[test]
fn the_rule_reference_is_current() {
    expect_test::expect_file!["../../../../docs/rules.md"].assert_eq(&mustsee_diagnosis::rule_reference());
}

#[test]
fn the_chain_runs_from_cluster_version_to_the_cause() {
    let triage = triage(&broken());
    let kinds: Vec<_> = triage.findings[0].chain.iter().map(|link| link.subject.kind.as_str()).collect();
    assert_eq!(kinds, ["ClusterVersion", "ClusterOperator", "ConfigMap"]);
    assert!(triage.situation.contains("Run level 50 is held by authentication and openshift-apiserver"));
    assert!(
        triage
            .findings
            .iter()
            .filter(|finding| finding.role == Role::Symptom)
            .all(|symptom| symptom.follows_from.is_some())
    );
}

#[test]
fn a_wait_is_slow_before_it_is_stuck() {
    assert_eq!(triage(healthy().updating(25, 25)).verdict, Verdict::Progressing);
    let stuck = triage(healthy().updating(200, 25));
    assert_eq!((stuck.verdict, stuck.cluster.phase), (Verdict::Problem, Phase::Updating));
}

#[test]
fn an_unknown_failure_ends_at_the_deepest_object() {
    let mut sketch = healthy();
    sketch
        .set("ClusterOperator", "console", condition("Degraded", 60, "", "replicas are unavailable"))
        .patch("Pod", "console", unready(70, json!({})));
    let triage = triage(sketch.log(
        "openshift-console",
        "console-b4xzq",
        &[(1, "E0312 1 a.go:1] licence check failed")],
    ));
    assert_eq!(causes(&triage), ["Deployment openshift-console/console"]);
    assert!(triage.headline.contains("licence check failed"));
}

#[test]
fn independent_causes_stay_apart() {
    let mut sketch = broken();
    sketch.set(
        "Node",
        "worker-2",
        condition("Ready=Unknown", 300, "NodeStatusUnknown", "Kubelet stopped posting node status."),
    );
    assert_eq!(causes(&triage(&sketch)), ["ConfigMap kube-system/bootstrap", "Node worker-2"]);
}

#[test]
fn only_a_whole_and_sound_input_is_called_healthy() {
    assert_eq!(triage(&working()).verdict, Verdict::Healthy);
    assert_eq!(
        triage(working().file("namespaces/a/core/pods.yaml", "items: [")).verdict,
        Verdict::Undetermined
    );
    let partial = triage(working().remove("ClusterOperator", "").remove("Node", ""));
    assert_eq!(partial.verdict, Verdict::Undetermined);
    assert!(partial.not_checked.iter().any(|skipped| skipped.rule == "node-down"));
}

#[test]
fn pods_of_an_owner_that_was_not_collected_are_one_cause() {
    let count = |owners: [&str; 2]| {
        let mut sketch = healthy();
        for (name, owner) in ["cart-1", "cart-2"].into_iter().zip(owners) {
            let owner = json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": owner});
            let status = json!({"restartCount": 9, "state": {"waiting": {"reason": "CrashLoopBackOff"}}});
            sketch.add(pod(&format!("shop/{name}"), "worker-0")).patch("Pod", name, unready(60, status));
            sketch.patch("Pod", name, json!({"metadata": {"ownerReferences": [owner]}}));
        }
        causes(&triage(&sketch)).len()
    };
    assert_eq!((count(["cart", "cart"]), count(["cart", "till"])), (1, 2));
}
