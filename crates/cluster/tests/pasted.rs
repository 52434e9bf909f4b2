#![cfg(test)]

use mustsee_cluster::{Cluster, kinds};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PASTE: &str = "Since Tuesday we see this:
$ oc get clusterversion
version   4.14.1   True   True   3h2m   Unable to apply 4.15.3: wait has exceeded 40 minutes
NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE   MESSAGE
dns   4.14.1   True   False   True   2d3h   DNS default is degraded
console   False   True   False   5m
worker   rendered-worker-ab12   False   True   False   3   2   2   0   90d
node-1   NotReady,SchedulingDisabled   worker   90d   v1.27.6+f67aeb3
csr-x2b4z   40m   kubernetes.io/kubelet-serving   system:node:node-1   <none>   Pending
$ oc get pods -n shop
cart-1   0/1   CrashLoopBackOff   12 (3m ago)   2h
bank   ledger-0   2/2   Running   0   9d
4m   Warning   BackOff   pod/cart-1   Back-off restarting failed container
Any ideas?";

fn read(text: &str) -> Cluster {
    Cluster::from_files([("pasted.txt".to_owned(), text.to_owned())])
}

fn objects(cluster: &Cluster) -> Vec<String> {
    cluster.objects().map(|object| format!("{} {}", object.subject(), object.text())).collect()
}

#[test]
fn each_table_is_read_among_prompts_and_prose() {
    let cluster = read(PASTE);
    assert_eq!(cluster.objects().len(), 9);
    assert_eq!(cluster.version().unwrap().desired(), "4.15.3");
    let degraded = cluster.operator("dns").unwrap().degraded().unwrap();
    assert_eq!((degraded.message(), degraded.cite().line), ("DNS default is degraded", Some(5)));
    assert_eq!(
        cluster.pods().map(|pod| format!("{} {}", pod.0.namespace(), pod.status())).collect::<Vec<_>>(),
        ["bank Running", "shop CrashLoopBackOff"]
    );
    assert_eq!(cluster.node("node-1").unwrap().status(), "NotReady,SchedulingDisabled");
    assert!(cluster.capture().is_none() && cluster.complete_list(kinds::NODE, "").is_none());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn mangled_spacing_changes_nothing(gap in "[ \t\u{a0}]{1,4}| \\| ", margin in "|> | {1,6}", ending in "\n|\r\n| \n") {
        let mangled: String = PASTE.lines().map(|line| format!("{margin}{}{ending}", line.replace("   ", &gap))).collect();
        prop_assert_eq!(objects(&read(&mangled)), objects(&read(PASTE)));
    }

    #[test]
    fn a_cut_json_list_keeps_its_whole_items(cut in 30..150usize) {
        let item = |name| format!(r#"{{"metadata": {{"name": "{name}"}}}}"#);
        let text = format!(r#"{{"kind": "NodeList", "items": [{}]}}"#, ["a", "b", "c", "d", "e"].map(item).join(", "));
        let cluster = Cluster::from_files([("nodes.json".to_owned(), text[..cut].to_owned())]);
        prop_assert_eq!((cluster.nodes().len(), cluster.unreadable().len()), (text[..cut].matches("}}").count(), 1));
    }
}
