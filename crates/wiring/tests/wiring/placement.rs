use mustsee_cluster::kube::Pod;
use mustsee_wiring::placement::{Predicate, Scheduler};

use crate::support::*;

fn obstacle(spec: Value, change: impl Fn(&mut Sketch) -> &mut Sketch) -> Option<(Predicate, String)> {
    let mut sketch = shop();
    sketch.patch(
        "Node",
        "master",
        json!({"spec": {"taints": [{"key": "node-role.kubernetes.io/master", "effect": "NoSchedule"}]}}),
    );
    sketch.patch("Node", "", json!({"status": {"allocatable": {"cpu": "4", "pods": "100"}}}));
    sketch.patch("Pod", "till", json!({"spec": {"nodeName": null}})).patch(
        "Pod",
        "till",
        json!({"spec": spec}),
    );
    let cluster = change(&mut sketch).build();
    let fits = Scheduler::new(&cluster).fits(Pod(cluster.get(kinds::POD, "shop", TILL).unwrap()), "");
    fits.obstacle().map(|obstacle| (obstacle.predicate, obstacle.why))
}

#[test]
fn what_is_wrong_with_the_node_that_the_pod_asks_for_comes_first() {
    let selector = json!({"nodeSelector": {"gpu": "yes"}});
    let with_gpu = |spec: Value| {
        let node = json!({"metadata": {"labels": {"gpu": "yes"}}, "spec": spec});
        obstacle(selector.clone(), |sketch| sketch.patch("Node", "worker-1", node.clone()))
            .map(|(predicate, _)| predicate)
    };
    assert_eq!(with_gpu(json!({})), None);
    assert_eq!(with_gpu(json!({"unschedulable": true})), Some(Predicate::Cordon));
    assert_eq!(with_gpu(json!({"taints": [{"key": "gpu", "effect": "NoSchedule"}]})), Some(Predicate::Taint));
    assert_eq!(obstacle(selector.clone(), |sketch| sketch).unwrap().0, Predicate::NodeSelector);
}

#[test]
fn the_control_planes_own_taint_is_not_the_reason() {
    let (predicate, why) =
        obstacle(json!({"containers": [{"resources": {"requests": {"cpu": "6"}}}]}), |sketch| sketch)
            .unwrap();
    assert!(
        predicate == Predicate::Resources && why.contains("6000m of cpu") && why.contains("worker"),
        "{why}"
    );
}

#[test]
fn an_affinity_is_told_from_a_selector() {
    let terms = json!({"nodeSelectorTerms": [{"matchExpressions": [{"key": "zone", "operator": "In", "values": ["a"]}]}]});
    let affinity =
        json!({"affinity": {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}});
    assert!(
        obstacle(affinity, |sketch| sketch).unwrap().1.starts_with("its node affinity asks for zone in (a)")
    );
}
