//! A healthy cluster with an application: a Route to `till`, which calls `ledger`.

use mustsee_cluster::kinds;
use serde_json::json;

use crate::objects::{object, pod};
use crate::{Sketch, healthy};

pub fn shop() -> Sketch {
    let mut sketch = healthy();
    let till = json!([{"name": "LEDGER_ADDR", "value": "ledger:5432"}]);
    for (name, port, address, env) in
        [("till", 8080, "172.30.9.1", till), ("ledger", 5432, "172.30.9.2", json!([]))]
    {
        let (path, labels, set) =
            (format!("shop/{name}"), json!({"app": name}), format!("{name}-7c9d8f6b54"));
        let ports = json!([{"name": "main", "containerPort": port}]);
        let container = json!({"name": "main", "ports": ports, "env": env, "readinessProbe": {"tcpSocket": {"port": port}}});
        let spec = json!({"replicas": 1, "template": {"metadata": {"labels": labels}, "spec": {"containers": [container]}}});
        let owned = |kind, name: &str| json!({"labels": labels, "ownerReferences": [{"apiVersion": "apps/v1", "kind": kind, "name": name}]});
        let status = json!({"replicas": 1, "availableReplicas": 1});
        sketch.add(object(kinds::DEPLOYMENT, &path, json!({"spec": spec, "status": status})));
        sketch.add(object(
            kinds::REPLICA_SET,
            &format!("shop/{set}"),
            json!({"metadata": owned("Deployment", name)}),
        ));
        sketch.add(pod(&format!("shop/{set}-m4q7x"), "worker-1"));
        sketch.patch(
            "Pod",
            name,
            json!({"metadata": owned("ReplicaSet", &set), "spec": {"containers": [container]}}),
        );
        let ports = json!([{"name": "main", "port": port, "targetPort": port}]);
        sketch.add(object(
            kinds::SERVICE,
            &path,
            json!({"spec": {"selector": labels, "clusterIP": address, "ports": ports}}),
        ));
    }
    let route = json!({"spec": {"to": {"kind": "Service", "name": "till"}, "port": {"targetPort": "main"}}});
    sketch.add(object(kinds::ROUTE, "shop/till", route)).clone()
}
