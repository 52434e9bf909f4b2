//! A long list is read to its end, or says where it stops.

use std::ops::Range;

use mustsee_bundle::SilentReporter;
use mustsee_cluster::{Cluster, kinds};
use mustsee_diagnosis::{scan_logs, triage};
use mustsee_example::objects::{condition, object, pod, unready};
use mustsee_example::{Sketch, ago, healthy};
use mustsee_signatures::Catalogue;
use serde_json::json;

/// A node that is down, with an unready pod `cart` in each of the numbered namespaces.
fn node_down_with_pods(namespaces: Range<usize>) -> Sketch {
    let mut sketch = healthy();
    sketch.set("Node", "worker-2", condition("Ready=Unknown", 200, "NodeStatusUnknown", "Kubelet stopped"));
    for index in namespaces {
        sketch.add(pod(&format!("shop-{index}/cart"), "worker-2"));
    }
    sketch.patch("Pod", "cart", unready(90, json!({})));
    sketch
}

#[test]
fn suppressed_findings_past_the_limit_are_counted() {
    let last_title =
        |pods: usize| triage(&node_down_with_pods(0..pods).build()).suppressed.pop().unwrap().title;
    assert!(last_title(203).ends_with("(and 3 more, of this or other findings)"));
    assert!(!last_title(200).contains("more"));
}

#[test]
fn a_known_error_says_when_more_logs_have_it() {
    let names = |logs: usize| {
        let log = |index| (format!("{index}.log"), "Error: lookup api: no such host\n".to_owned());
        let cluster = Cluster::from_files((0..logs).map(log));
        let (scan, _) = pollster::block_on(scan_logs(&cluster, &Catalogue::default(), &SilentReporter));
        scan.known_errors[0].log_names()
    };
    assert!(names(8).ends_with("7.log") && names(9).ends_with("7.log and others"));
}

#[test]
fn an_approval_that_leaves_csrs_out_says_so() {
    let purpose = |nodes: usize| {
        let mut sketch = healthy();
        for index in 0..nodes {
            let spec = json!({"spec": {"username": format!("system:node:new-{index}")}});
            sketch.add(object(kinds::CSR, &format!("csr-{index}"), spec));
        }
        let commands = triage(&sketch.build()).findings.remove(0).commands;
        commands.into_iter().find(|command| command.changes_cluster).unwrap().purpose
    };
    assert_eq!(purpose(20), "Approve the latest CSR of each node");
    assert_eq!(purpose(21), "Approve the latest 20 of 21 CSRs, then list the rest");
}

#[test]
fn a_change_is_traced_to_any_of_a_cause_s_many_failing_pods() {
    let is_traced = |namespace: &str| {
        let mut sketch = node_down_with_pods(100..220);
        let volumes = json!({"spec": {"volumes": [{"name": "settings", "configMap": {"name": "settings"}}]}});
        sketch.patch("Pod", "cart", volumes);
        let fields = json!({"f:data": {"f:mode": {}}});
        let write =
            json!({"manager": "kubectl-edit", "operation": "Update", "time": ago(210), "fieldsV1": fields});
        let edited = json!({"metadata": {"managedFields": [write]}, "data": {"mode": "fast"}});
        sketch.add(object(kinds::CONFIG_MAP, &format!("{namespace}/settings"), edited));
        let onset = triage(&sketch.build()).findings.remove(0).onset;
        onset.iter().find(|link| link.subject.name == "settings").unwrap().text.contains("touches")
    };
    assert_eq!(["shop-100", "shop-219", "blog"].map(is_traced), [true, true, false]);
}
