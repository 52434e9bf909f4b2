//! Trouble is judged by progress and by the kind of error, and not by age alone.

use mustsee_api::{Finding, Triage, Verdict};
use mustsee_cluster::kinds;
use mustsee_example::objects::{condition, daemon_says, event, unready};
use mustsee_example::{RELEASE, Sketch, ago, healthy};
use serde_json::json;

fn triage(sketch: &Sketch) -> Triage {
    mustsee_diagnosis::triage(&sketch.build())
}

/// An installation that began `age` minutes ago, whose operators became available `advanced` minutes ago.
fn installing(age: i64, advanced: i64) -> Sketch {
    let mut sketch = healthy();
    let history = [json!({"state": "Partial", "version": RELEASE, "startedTime": ago(age)})];
    sketch
        .patch("ClusterVersion", "", json!({"status": {"history": history}}))
        .set("ClusterVersion", "", condition("Progressing", age, "", "Working towards"))
        .set("Node", "", condition("Ready", age - 3, "KubeletReady", ""))
        .set("ClusterOperator", "", condition("Available", advanced, "AsExpected", ""))
        .set("ClusterOperator", "", condition("Progressing=False", advanced, "AsExpected", ""));
    sketch
}

/// What successful installations pass through.
fn with_passing_states(mut sketch: Sketch) -> Sketch {
    let no_room =
        "0/3 nodes are available: 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }";
    let no_secret = r#"MountVolume.SetUp failed for volume "tls" : secret "console-tls" not found"#;
    let no_route = r#"RouteHealthAvailable: Get "https://console.apps.demo.example.com": dial tcp: lookup console.apps.demo.example.com: no such host"#;
    let no_type = r#"no matches for kind "ServiceMonitor" in version "monitoring.coreos.com/v1""#;
    sketch
        .remove("Node", "worker")
        .patch("Pod", "router", unready(14, json!({})))
        .patch("Pod", "router", json!({"spec": {"nodeName": null}, "status": {"phase": "Pending"}}))
        .set("Pod", "router", condition("PodScheduled=False", 14, "Unschedulable", no_room))
        .patch("Pod", "console", unready(14, json!({"state": {"waiting": {"reason": "ContainerCreating"}}})))
        .add(event(
            "Warning",
            kinds::POD,
            "openshift-console/console-b4xzq",
            [14, 1],
            "FailedMount",
            no_secret,
        ))
        .set("ClusterOperator", "console", condition("Available=False", 14, "RouteHealth", no_route))
        .set("ClusterOperator", "ingress", condition("Available=False", 16, "IngressUnavailable", no_room))
        .set("ClusterOperator", "dns", condition("Degraded", 4, "Error", no_type))
        .patch(
            "Node",
            "master-1",
            daemon_says(&[("state", "Degraded"), ("reason", "rendered-master-1 not found")]),
        )
        .set("MachineConfigPool", "master", condition("Degraded", 0, "", ""));
    sketch
}

#[test]
fn what_an_advancing_installation_passes_through_is_waited_for() {
    let triage = triage(&with_passing_states(installing(20, 2)));
    assert_eq!(triage.verdict, Verdict::Progressing, "{}", triage.headline);
    let waiting = triage.findings.iter().find(|finding| finding.rule == Finding::WAITING).unwrap();
    assert!(waiting.detail.contains("ClusterOperator console"), "{}", waiting.detail);
}

#[test]
fn the_same_states_are_a_problem_once_nothing_advances() {
    assert_eq!(triage(&with_passing_states(installing(90, 60))).verdict, Verdict::Problem);
}

#[test]
fn a_control_plane_operator_far_behind_its_peers_is_stuck() {
    let lagging = |name, minutes| {
        let mut sketch = installing(41, 5);
        sketch
            .set(
                "ClusterOperator",
                name,
                condition("Available=False", minutes, "StaticPods_ZeroNodesActive", "0 nodes are active"),
            )
            .set(
                "ClusterOperator",
                name,
                condition("Degraded", minutes, "Installer_Error", "installer failed"),
            );
        triage(&sketch)
    };
    assert!(lagging("kube-scheduler", 36).headline.contains("kube-scheduler"));
    assert_eq!(lagging("kube-scheduler", 36).verdict, Verdict::Problem);
    assert_eq!(lagging("kube-scheduler", 10).verdict, Verdict::Progressing);
    // It needs workers, so it is among the last in every installation.
    assert_eq!(lagging("console", 36).verdict, Verdict::Progressing);
}

#[test]
fn on_a_settled_cluster_an_error_that_waiting_cannot_fix_counts_at_once() {
    let refused = |message| {
        triage(healthy().set(
            "Deployment",
            "console",
            condition("ReplicaFailure", 1, "FailedCreate", message),
        ))
        .verdict
    };
    assert_eq!(
        refused(r#"pods "console-x" is forbidden: exceeded quota: tight, requested: pods=1"#),
        Verdict::Problem
    );
    assert_ne!(refused("etcdserver: leader changed"), Verdict::Problem);
}

#[test]
fn a_failing_object_of_an_unknown_kind_is_only_a_risk() {
    let kind = mustsee_cluster::Kind::new("tuned.openshift.io", "Profile");
    let status =
        json!({"status": {"conditions": [condition("Degraded", 200, "TunedError", "a sysctl failed")]}});
    let triage = triage(healthy().add(mustsee_example::objects::object(kind, "tuning/worker-0", status)));
    assert_eq!(triage.headline, "Healthy: no problem found, with 1 risk to review");
}

#[test]
fn a_master_that_died_in_its_reboot_is_not_progressing_in_the_update() {
    let rebooting_for = |minutes| {
        let mut sketch = healthy();
        sketch
            .updating(150, 79)
            .set("ClusterOperator", "machine-config", condition("Progressing", minutes, "", ""))
            .patch("MachineConfigPool", "master", json!({"spec": {"configuration": {"name": "next"}}}))
            .patch("Node", "master-2", daemon_says(&[("desiredConfig", "next"), ("state", "Working")]))
            .set("Node", "master-2", condition("Ready=Unknown", minutes, "NodeStatusUnknown", ""));
        triage(&sketch).update.unwrap().control_plane.unwrap().assessment
    };
    assert_eq!([rebooting_for(100), rebooting_for(4)], ["Stalled", "Progressing"]);
}
