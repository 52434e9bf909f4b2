use mustsee_cluster::Cluster;
use mustsee_cluster::kube::Pod;
use mustsee_wiring::placement::{Predicate, Scheduler, refusal};

use crate::support::*;

fn pasted(text: &str) -> Cluster {
    Cluster::from_files([("pasted".to_owned(), text.to_owned())])
}

#[test]
fn a_table_shows_that_no_pod_matches_only_if_it_is_whole() {
    let state = |command: &str, more: &str| {
        let text = format!(
            "$ oc get svc -n shop -o wide\nNAME   TYPE        CLUSTER-IP   EXTERNAL-IP   PORT(S)   AGE   SELECTOR\n\
             till   ClusterIP   172.30.0.9   <none>        80/TCP    2d    app=tills\n\
             $ {command}\nNAME     READY   STATUS    RESTARTS   AGE   LABELS\ntill-0   1/1     Running   0          2d    app=till\n{more}"
        );
        worst(&pasted(&text), kinds::SERVICE, "till", LinkKind::Selects).0
    };
    assert_eq!(state("oc get pods -n shop --show-labels", ""), Broken);
    assert_eq!(state("oc get pods -n shop --show-labels | grep -e NAME -e till", ""), Unknown);
    assert_eq!(state("oc get pods -n shop --show-labels -l app=till", ""), Unknown);
    assert_eq!(state("oc get pods -n shop --show-labels", "...\n"), Unknown);
}

#[test]
fn describe_hides_an_affinity_and_the_schedulers_message_shows_it() {
    let obstacle = |selector: &str, nodes: u32| {
        let cluster = pasted(&format!(
            "$ oc describe pod till -n shop\nName:            till\nNamespace:       shop\nNode:            <none>\nStatus:          Pending\n\
             Node-Selectors:  {selector}\nTolerations:     <none>\nEvents:\n  Type     Reason            Age   From               Message\n  \
             Warning  FailedScheduling  2m    default-scheduler  0/{nodes} nodes are available: {nodes} node(s) didn't match Pod's node affinity/selector.\n\
             $ oc describe nodes\nName:            w-1\nRoles:           worker\nLabels:          disk=ssd\nTaints:          <none>\nUnschedulable:   false\n"
        ));
        let pod = Pod(cluster.get(kinds::POD, "shop", "till").unwrap());
        Scheduler::new(&cluster).fits(pod, refusal(pod)).obstacle().map(|obstacle| obstacle.predicate)
    };
    assert_eq!(obstacle("disk=nvme", 1), Some(Predicate::NodeSelector));
    assert_eq!(obstacle("disk=ssd", 1), Some(Predicate::NodeAffinity));
    // The other two nodes were not pasted.
    assert_eq!(obstacle("disk=nvme", 3), None);
}
