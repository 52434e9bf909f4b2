//! Faults that have nothing to do with one another, each as an edit of the healthy example.

use mustsee_api::{Finding, Role, Triage};
use mustsee_cluster::{Cluster, kinds};
use mustsee_example::objects::{condition, daemon_says, event, object, pod, unready};
use mustsee_example::{Sketch, ago, healthy};
use serde_json::json;

pub type Edit = fn(&mut Sketch) -> &mut Sketch;

pub const FAULTS: [(&str, Edit); 12] = [
    ("dead worker", |sketch| {
        let silent =
            condition("Ready=Unknown", 200, "NodeStatusUnknown", "Kubelet stopped posting node status.");
        sketch.set("Node", "worker-2", silent)
    }),
    ("edited file", |sketch| {
        let reason = r#"unexpected on-disk state validating against rendered-worker-1: content mismatch for file "/etc/chrony.conf""#;
        sketch.patch("Node", "worker-1", daemon_says(&[("state", "Degraded"), ("reason", reason)]))
    }),
    ("route does not resolve", |sketch| {
        let message = r#"RouteHealthDegraded: Get "https://console.apps.demo.example.com": dial tcp: lookup console.apps.demo.example.com on 172.30.0.10:53: no such host"#;
        sketch.set("ClusterOperator", "console", condition("Degraded", 120, "RouteHealth_FailedGet", message))
    }),
    ("crash beside the console", |sketch| {
        let exit = json!({"reason": "Error", "exitCode": 1, "finishedAt": ago(2)});
        let waiting = json!({"waiting": {"reason": "CrashLoopBackOff"}});
        let status = json!({"restartCount": 14, "state": waiting, "lastState": {"terminated": exit}});
        let last_words = [(2, "F0312 09:58:00.000000 1 main.go:9] the archive index is corrupt")];
        sketch
            .add(pod("openshift-console/archive-7kq2x", "master-0"))
            .patch("Pod", "archive", unready(90, status))
            .log("openshift-console", "archive-7kq2x", &last_words)
    }),
    ("missing secret", |sketch| {
        let message = r#"MountVolume.SetUp failed for volume "tls" : secret "metrics-tls" not found"#;
        sketch
            .patch(
                "Pod",
                "dns-default",
                unready(70, json!({"state": {"waiting": {"reason": "ContainerCreating"}}})),
            )
            .add(object(kinds::SECRET, "openshift-dns/other", json!({})))
            .add(event(
                "Warning",
                kinds::POD,
                "openshift-dns/dns-default-b4xzq",
                [70, 1],
                "FailedMount",
                message,
            ))
    }),
    ("image not in the registry", |sketch| {
        let waiting =
            json!({"reason": "ImagePullBackOff", "message": "reading manifest 2: manifest unknown"});
        let status = json!({"image": "registry.example/till:2", "state": {"waiting": waiting}});
        sketch.add(pod("store/till-9wz4c", "worker-0")).patch("Pod", "till", unready(50, status))
    }),
    ("full quota", |sketch| {
        let message = r#"pods "image-registry-x" is forbidden: exceeded quota: tight, requested: pods=1"#;
        sketch.set("Deployment", "image-registry", condition("ReplicaFailure", 45, "FailedCreate", message))
    }),
    ("dead webhook", |sketch| {
        let message = r#"Internal error occurred: failed calling webhook "pods.gate.example": no endpoints available for service "gate""#;
        let service = json!({"service": {"namespace": "gate", "name": "gate"}});
        let webhook = json!({"name": "pods.gate.example", "failurePolicy": "Fail", "clientConfig": service});
        sketch.add(object(kinds::VALIDATING_WEBHOOKS, "gate", json!({"webhooks": [webhook]}))).set(
            "Deployment",
            "config",
            condition("ReplicaFailure", 80, "FailedCreate", message),
        )
    }),
    ("failed machine", |sketch| {
        let status =
            json!({"phase": "Failed", "errorMessage": "the instance type is not offered in this zone"});
        sketch.add(object(kinds::MACHINE, "openshift-machine-api/spare", json!({"status": status})))
    }),
    ("unknown operator error", |sketch| {
        let message = "PolicyDegraded: profile gold has an invalid weight";
        sketch.set("ClusterOperator", "kube-scheduler", condition("Degraded", 100, "Policy_Error", message))
    }),
    ("unready for hours", |sketch| {
        sketch.patch("Pod", "prometheus", unready(300, json!({}))).patch(
            "Deployment",
            "prometheus",
            json!({"status": {"availableReplicas": 0}}),
        )
    }),
    ("paused pool", |sketch| {
        let behind = json!({
            "spec": {"paused": true, "configuration": {"name": "rendered-worker-2"}},
            "status": {"updatedMachineCount": 0},
        });
        sketch.patch("MachineConfigPool", "worker", behind)
    }),
];

/// The healthy example with the faults of these indexes.
pub fn with_faults(indexes: impl IntoIterator<Item = usize>) -> Sketch {
    let mut sketch = healthy();
    for index in indexes {
        FAULTS[index].1(&mut sketch);
    }
    sketch
}

pub fn triage(cluster: &Cluster) -> Triage {
    mustsee_diagnosis::triage(cluster)
}

pub fn causes(triage: &Triage) -> impl Iterator<Item = &Finding> {
    triage.findings.iter().filter(|finding| finding.role == Role::Cause)
}

/// The same cases on every run, so that a failure can be repeated.
pub fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(200) }
}
