//! Makers of single objects. Ages are in minutes before capture.

use mustsee_cluster::{Kind, kinds};
use serde_json::{Value, json};

use crate::sketch::{ago, merge};

/// When the example clusters were installed.
pub const INSTALLED: i64 = 90 * 24 * 60;

/// `path` is `namespace/name`, or a name alone. `rest` is merged over the result.
pub fn object(kind: Kind<'_>, path: &str, rest: Value) -> Value {
    let api_version = if kind.group.is_empty() { "v1".to_owned() } else { format!("{}/v1", kind.group) };
    let metadata = match path.split_once('/') {
        Some((namespace, name)) => {
            json!({"name": name, "namespace": namespace, "creationTimestamp": ago(INSTALLED)})
        }
        None => json!({"name": path, "creationTimestamp": ago(INSTALLED)}),
    };
    let mut object = json!({"apiVersion": api_version, "kind": kind.name, "metadata": metadata});
    merge(&mut object, &rest);
    object
}

/// `state` is as in `Available=False`.
pub fn condition(state: &str, age: i64, reason: &str, message: &str) -> Value {
    let (name, status) = state.split_once('=').unwrap_or((state, "True"));
    json!({"type": name, "status": status, "lastTransitionTime": ago(age), "reason": reason, "message": message})
}

/// An event that began `age` minutes before capture and was last seen at `last`.
pub fn event(
    level: &str,
    kind: Kind<'_>,
    path: &str,
    [age, last]: [i64; 2],
    reason: &str,
    message: &str,
) -> Value {
    let (namespace, name) = path.split_once('/').unwrap_or(("default", path));
    let fields = json!({
        "type": level, "reason": reason, "message": message, "count": 1 + age - last,
        "firstTimestamp": ago(age), "lastTimestamp": ago(last),
        "involvedObject": {"kind": kind.name, "name": name, "namespace": namespace},
    });
    object(kinds::EVENT, &format!("{namespace}/{name}.{age:x}{:x}", message.len()), fields)
}

/// A ready pod with one container, `main`, of the Deployment that its name less the last part names.
pub fn pod(path: &str, node: &str) -> Value {
    let name = path.rsplit('/').next().unwrap_or_default();
    let owner = name.rsplit_once('-').map_or(name, |(owner, _)| owner);
    let fields = json!({
        "metadata": {
            "labels": {"app": owner},
            "ownerReferences": [{"apiVersion": "apps/v1", "kind": "Deployment", "name": owner}],
        },
        "spec": {"nodeName": node, "containers": [{"name": "main", "image": format!("registry.example/{owner}:1")}]},
        "status": {
            "phase": "Running",
            "conditions": [condition("Ready", 6000, "", "")],
            "containerStatuses": [
                {
                    "name": "main",
                    "ready": true,
                    "restartCount": 0,
                    "state": {"running": {"startedAt": ago(6000)}},
                },
            ],
        },
    });
    object(kinds::POD, path, fields)
}

/// A patch that makes a pod unready for `age` minutes, with `status` merged over its container's.
pub fn unready(age: i64, status: Value) -> Value {
    let mut container = json!({"name": "main", "ready": false, "restartCount": 0});
    merge(&mut container, &status);
    json!({
        "status": {
            "conditions": [condition("Ready=False", age, "ContainersNotReady", "")],
            "containerStatuses": [container],
        },
    })
}

/// A patch that sets annotations of the machine-config daemon on a node.
pub fn daemon_says(annotations: &[(&str, &str)]) -> Value {
    let annotations = annotations
        .iter()
        .map(|(key, value)| (format!("machineconfiguration.openshift.io/{key}"), json!(value)));
    json!({"metadata": {"annotations": Value::Object(annotations.collect())}})
}
