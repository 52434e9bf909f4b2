//! The commands and flags that `oc` and `grep` users expect.

use super::{examples, shell};

fn run(script: &str) -> String {
    shell(&format!("m() {{ $MUSTSEE \"$@\" 2>&1 || echo \"status $?\"; }}; {script}"), examples().path())
}

#[test]
fn get_takes_several_kinds_and_each_output_format() {
    let get = |rest: &str| run(&format!("m get {rest} -n openshift-console --from working"));
    assert_eq!(get("all -o name"), "pod/console-b4xzq\ndeployment.apps/console\n");
    assert!(get("po,deploy").contains("\n\nNAME "), "{}", get("po,deploy"));
    assert_eq!(get("po -o jsonpath='{.items[*].spec.nodeName}'"), "master-0");
    assert_eq!(
        get("po -o custom-columns=N:.metadata.name,X:.nothing"),
        "N               X\nconsole-b4xzq   <none>\n"
    );
    assert_eq!(
        get("no --field-selector metadata.name~-2 --sort-by .metadata.name -o name"),
        "node/master-2\nnode/worker-2\n"
    );
}

#[test]
fn describe_and_logs_print_what_was_collected_and_name_what_was_not() {
    let prepare = "d=working/namespaces/openshift-console/pods/console-b4xzq/main/main/logs; mkdir -p $d working/nodes/master-0
        printf 'up\\033[2J\\n' > $d/current.log; echo 'from kubelet' > working/nodes/master-0/master-0_logs_kubelet";
    let run = |command: &str| run(&format!("{prepare}; m {command} --from working"));
    assert!(run("describe pod console-b4xzq -n openshift-console").contains("Container main:\n"));
    assert_eq!(run("logs console-b4xzq -n openshift-console"), "up\\u{1b}[2J\n");
    assert!(run("logs console-b4xzq -n openshift-console -p").contains("no previous log"));
    assert_eq!(run("node-logs master-0 -u kubelet"), "from kubelet\n");
    assert!(run("node-logs master-0 -u crio").ends_with("it has kubelet\nstatus 2\n"));
}

#[test]
fn grep_gives_context_as_grep_does() {
    let script = "seq 30 > a; seq 3 > b";
    assert_eq!(
        run(&format!("{script}; m grep -C2 '^(1|3|9|29)$' a b")),
        run(&format!("{script}; grep -nE -C2 '^(1|3|9|29)$' a b"))
    );
}

#[test]
fn several_inputs_are_read_together() {
    let script =
        "echo 'dns 4.16.1 True False True 2d broken' > co; echo 'w1 NotReady worker 9d v1.29.1' > no";
    assert_eq!(run(&format!("{script}; m get co,no -o name --from co --from no")).lines().count(), 2);
}

#[test]
fn the_exit_status_follows_the_chosen_verdicts_and_an_unknown_cluster_is_an_error() {
    assert!(run("m triage working --fail-on problem,healthy").ends_with("status 1\n"));
    assert!(!run("m triage working --fail-on problem,undetermined").contains("status"));
    assert!(run("m triage working --cluster 2").ends_with("no cluster 2\nstatus 2\n"));
    assert!(run("m completions bash").contains("node-logs"));
}
