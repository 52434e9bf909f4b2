//! The example pair: one update that stuck, and the same update on a cluster where it finished.

use mustsee_cluster::kinds;
use serde_json::json;

use crate::healthy::{OLD_RELEASE, RELEASE, healthy};
use crate::objects::{INSTALLED, condition, event};
use crate::sketch::{Sketch, ago};

/// When the update began, in minutes before capture.
const START: i64 = 170;

/// Stuck for want of the ConfigMap `kube-system/bootstrap`, with the usual false leads.
pub fn broken() -> Sketch {
    const UNAVAILABLE: &str = "APIServicesAvailable: PreconditionNotReady";
    let mut sketch = healthy();
    sketch.updating(START, 50).remove("ConfigMap", "bootstrap");
    add_rollouts(&mut sketch);
    for operator in ["authentication", "openshift-apiserver"] {
        sketch.set(
            "ClusterOperator",
            operator,
            condition("Available=False", START - 27, "APIServices_PreconditionNotReady", UNAVAILABLE),
        );
    }
    let skew = "KubeletMinorVersionUpgradeable: Kubelet minor versions on 6 nodes will not be supported in \
                the next OpenShift minor version upgrade.";
    let failure = "Cluster operators authentication, openshift-apiserver are not available";
    sketch
        .patch("Node", "", json!({"status": {"nodeInfo": {"kubeletVersion": "v1.28.12"}}}))
        .set(
            "ClusterOperator",
            "kube-apiserver",
            condition(
                "Upgradeable=False",
                START - 10,
                "KubeletMinorVersion_KubeletMinorVersionUnsupportedNextUpgrade",
                skew,
            ),
        )
        .set("ClusterVersion", "", condition("Failing", START - 29, "ClusterOperatorsNotAvailable", failure));
    sketch
}

pub fn working() -> Sketch {
    let mut sketch = healthy();
    let history = json!([
        {"state": "Completed", "version": RELEASE, "startedTime": ago(START), "completionTime": ago(START - 65)},
        {
            "state": "Completed",
            "version": OLD_RELEASE,
            "startedTime": ago(INSTALLED),
            "completionTime": ago(INSTALLED - 35),
        },
    ]);
    add_rollouts(sketch.updating(START, u8::MAX));
    sketch
        .patch(
            "ClusterVersion",
            "",
            json!({
                "spec": {"clusterID": "c3a90b77-41d2-4e0f-8c1b-6f2d7e5b0a42"},
                "status": {"history": history},
            }),
        )
        .patch("Infrastructure", "", json!({"status": {"infrastructureName": "peer-q9w4z"}}))
        .patch("DNS", "", json!({"spec": {"baseDomain": "peer.example.com"}}))
        .set(
            "ClusterVersion",
            "",
            condition("Progressing=False", START - 65, "", &format!("Cluster version is {RELEASE}")),
        );
    sketch
}

fn add_rollouts(sketch: &mut Sketch) {
    for (operator, began) in
        [("config-operator", 1), ("etcd", 5), ("kube-apiserver", 5), ("kube-scheduler", 10), ("console", 13)]
    {
        let message = format!(
            "Status for clusteroperator/{operator} changed: Progressing changed from False to True \
             (\"rolling out\")"
        );
        let path = format!("openshift-{operator}-operator/{operator}-operator");
        sketch.add(event(
            "Normal",
            kinds::DEPLOYMENT,
            &path,
            [START - began; 2],
            "OperatorStatusChanged",
            &message,
        ));
    }
}
