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

const OTHER_FORMS: &str = r#"Name:         cart-1
Conditions:
Last Transition Time:  2025-03-12T10:00:00Z
Message:  “größer” als erlaubt
Events:
Warning  Failed  4m  kubelet  Error: ImagePullBackOff
status:
- type: Degraded
message: 'folded
{"kind": "Pod", "metadata": {
"conditions": [
}]
Failing=True:
Reason: Broken
clusteroperator/dns is degraded because x
ERROR Cluster operator dns Degraded is True with X: y
Mar 12 10:00:00 w-1 kernel: oops"#;

/// What stands before and after each line: nothing, mail's quoting, colours, and the times of CI systems.
const WRAPPERS: [(&str, &str); 5] = [
    ("", ""),
    ("> > ", ""),
    ("\u{1b}[1;31m", "\u{1b}[0m"),
    ("[2025-03-12T10:00:00.123Z] ", ""),
    ("2025-03-12T10:00:00.1234567Z ", "\r"),
];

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

#[test]
fn rows_past_the_limit_are_listed_as_not_read() {
    let rows = |count| {
        (0..count).map(|index| format!("cart-{index}   1/1   Running   0   9d\n")).collect::<String>()
    };
    assert_eq!(read(&rows(30_000)).unreadable(), []);
    assert!(read(&rows(30_002)).unreadable()[0].reason.contains("from line 30001"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(256)
    })]

    #[test]
    fn mangled_spacing_changes_nothing(gap in "[ \t\u{a0}]{1,4}| \\| ", margin in "|> | {1,6}", ending in "\n|\r\n| \n") {
        let mangled: String = PASTE.lines().map(|line| format!("{margin}{}{ending}", line.replace("   ", &gap))).collect();
        prop_assert_eq!(objects(&read(&mangled)), objects(&read(PASTE)));
    }

    #[test]
    fn wrappers_change_nothing(
        (before, after) in prop::sample::select(&WRAPPERS[..]),
        (opening, closing) in prop::sample::select(&[("```console", "```"), ("{code:java}", "{code}"), ("", "")][..]),
    ) {
        let wrap = |before, after| PASTE.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>();
        let wrapped = format!("{opening}\n{}{closing}\n", wrap(before, after));
        prop_assert_eq!(objects(&read(&wrapped)), objects(&read(&format!("\n{PASTE}"))));
    }

    #[test]
    fn any_mix_of_cut_lines_is_split_into_ordered_blocks(
        lines in prop::collection::vec((any::<prop::sample::Index>(), 0..120usize, 0..6usize), 0..40),
    ) {
        let pool: Vec<&str> = PASTE.lines().chain(OTHER_FORMS.lines()).collect();
        let line = |(index, length, margin): &(prop::sample::Index, usize, usize)| {
            format!("{}{}\n", " ".repeat(*margin), index.get(&pool).chars().take(*length).collect::<String>())
        };
        let cluster = read(&lines.iter().map(line).collect::<String>());
        let blocks = cluster.text_blocks();
        prop_assert!(blocks.iter().all(|block| block.first_line <= block.last_line && block.last_line <= lines.len() as u64));
        prop_assert!(blocks.windows(2).all(|pair| pair[0].last_line < pair[1].first_line), "{blocks:?}");
    }

    #[test]
    fn a_cut_json_list_keeps_its_whole_items(cut in 30..150usize) {
        let item = |name| format!(r#"{{"metadata": {{"name": "{name}"}}}}"#);
        let text = format!(r#"{{"kind": "NodeList", "items": [{}]}}"#, ["a", "b", "c", "d", "e"].map(item).join(", "));
        let cluster = Cluster::from_files([("nodes.json".to_owned(), text[..cut].to_owned())]);
        prop_assert_eq!((cluster.nodes().len(), cluster.unreadable().len()), (text[..cut].matches("}}").count(), 1));
    }
}
