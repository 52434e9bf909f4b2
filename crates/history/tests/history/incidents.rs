//! Each kind of incident is found, and its look-alike is not.

use mustsee_api::{Incident, IncidentKind};
use mustsee_bundle::SilentReporter;
use mustsee_cluster::kinds;
use mustsee_example::objects::{event, pod};
use mustsee_example::{Sketch, ago, healthy};
use mustsee_history::History;
use serde_json::{Value, json};

fn incidents(sketch: &Sketch) -> Vec<Incident> {
    pollster::block_on(History::rebuild(&sketch.build(), &[], &SilentReporter)).timeline().incidents.clone()
}

fn titles(sketch: &Sketch) -> Vec<String> {
    let title = |incident: Incident| {
        incident.title + &incident.normal_during.map(|during| format!(" ({during})")).unwrap_or_default()
    };
    incidents(sketch).into_iter().map(title).collect()
}

fn with_exits(ages: &[i64], exit: Value, state: Value) -> Sketch {
    let mut sketch = healthy();
    for (index, age) in ages.iter().enumerate() {
        let mut exit = exit.clone();
        exit["finishedAt"] = json!(ago(*age));
        let status =
            json!({"name": "main", "restartCount": 1, "state": state, "lastState": {"terminated": exit}});
        sketch.add(pod(&format!("shop/app{index}-x"), "worker-0")).patch(
            "Pod",
            &format!("app{index}"),
            json!({"status": {"containerStatuses": [status]}}),
        );
    }
    sketch
}

fn etcd_log(lines: &[(i64, &str)]) -> Sketch {
    let text: String = lines.iter().map(|(age, line)| format!("{} {line}\n", ago(*age))).collect();
    healthy().file("namespaces/openshift-etcd/pods/etcd-master-0/etcd/etcd/logs/current.log", &text).clone()
}

fn on_node(reason: &str, age: i64) -> Value {
    event("Normal", kinds::NODE, "worker-1", [age; 2], reason, reason)
}

#[test]
fn restarts_are_a_storm_when_they_come_together_and_are_no_crash_loops() {
    let lost = json!({"exitCode": 1, "message": "leader election lost"});
    let mut storm = with_exits(&[60, 60, 60, 59, 59], lost.clone(), json!({}));
    assert_eq!(titles(&storm), ["5 containers restarted within 60s, 5 of them over lost leases"]);
    assert_eq!(titles(&with_exits(&[60, 50, 40, 30, 20], lost.clone(), json!({}))), [""; 0]);
    assert_eq!(
        titles(&with_exits(&[2; 5], lost, json!({"waiting": {"reason": "CrashLoopBackOff"}}))),
        [""; 0]
    );

    let edit = json!({"metadata": {"managedFields": [{"manager": "kubectl-edit", "time": ago(64)}]}});
    storm.patch("DNS", "", edit).add(on_node("Rebooted", 62));
    let storm =
        incidents(&storm).into_iter().find(|incident| incident.kind == IncidentKind::RestartStorm).unwrap();
    let texts = storm.story().map(|(_, moments)| moments[0].text.clone());
    assert_eq!(
        texts,
        ["DNS cluster was edited with kubectl-edit", "worker-1 rebooted", "main of app1-x exited with 1"]
    );
}

#[test]
fn an_oom_kill_is_an_incident_alone() {
    assert_eq!(
        titles(&with_exits(&[60], json!({"exitCode": 137, "reason": "OOMKilled"}), json!({}))),
        ["main of app0-x was OOM-killed"]
    );
    assert_eq!(titles(&with_exits(&[60], json!({"exitCode": 137, "reason": "Error"}), json!({}))), [""; 0]);
}

#[test]
fn a_member_that_starts_and_finds_a_leader_has_seen_no_election() {
    let elected = |term| format!("raft.node: a elected leader b at term {term}");
    assert_eq!(titles(&etcd_log(&[(90, &elected(4))])), [""; 0]);
    let mut sketch = etcd_log(&[(90, &elected(4)), (60, &elected(5))]);
    assert_eq!(titles(&sketch), ["etcd elected a leader"]);
    sketch.add(event(
        "Normal",
        kinds::DEPLOYMENT,
        "openshift-etcd-operator/etcd-operator",
        [62; 2],
        "NodeTargetRevisionChanged",
        r#"Updating node "master-1" from revision 3 to 4"#,
    ));
    assert_eq!(titles(&sketch), ["etcd elected a leader (a rollout of etcd)"]);
}

#[test]
fn a_member_that_loses_its_leader_has_seen_an_election_unless_it_was_stopping() {
    let lost = (60, "raft.node: a lost leader b at term 4");
    assert_eq!(titles(&etcd_log(&[lost, (60, "closed etcd server")])), [""; 0]);
    assert_eq!(
        titles(&etcd_log(&[lost, (59, "raft.node: a elected leader c at term 5")])),
        ["etcd elected a leader"]
    );
    assert_eq!(
        titles(&etcd_log(&[lost, (40, "a is starting a new election at term 4")])),
        ["etcd on master-0 had no leader for the last 20m of its log"]
    );
}

#[test]
fn slow_operations_past_the_limit_are_told() {
    let slow = r#"{"msg":"apply request took too long","took":"2s"}"#;
    assert_eq!(
        titles(&etcd_log(&vec![(60, slow); 200_007])),
        ["etcd was slow: 200000 operations took over a second, up to 2.0 s \
          (past the limit, and only in the etcd tracks: 7 more)"]
    );
}

#[test]
fn etcd_is_slow_only_with_several_operations_over_a_second() {
    let slow = |took: &str| format!(r#"{{"msg":"apply request took too long","took":"{took}"}}"#);
    assert_eq!(titles(&etcd_log(&[(60, &*slow("300ms")); 50])), [""; 0]);
    assert_eq!(
        titles(&etcd_log(&[(60, &*slow("2s")); 4])),
        ["etcd was slow: 4 operations took over a second, up to 2.0 s"]
    );
    let old_form = "W | wal: sync duration of 2.5s, expected less than 1s";
    assert_eq!(
        titles(&etcd_log(&[(60, &slow("1.2s")), (59, &slow("3s")), (58, old_form)])),
        ["etcd was slow: 3 operations took over a second, up to 3.0 s"]
    );
}

#[test]
fn api_servers_that_restart_in_turn_make_no_outage() {
    let restarts = |ages: [i64; 3]| {
        let mut sketch = healthy();
        for (index, age) in ages.into_iter().enumerate() {
            let pod = format!("openshift-kube-apiserver/kube-apiserver-master-{index}");
            for (reason, age) in [
                ("ShutdownInitiated", age + 1),
                ("HTTPServerStoppedListening", age),
                ("KubeAPIReadyz", age - 4),
            ] {
                sketch.add(event("Normal", kinds::POD, &pod, [age; 2], reason, reason));
            }
        }
        titles(&sketch)
    };
    assert_eq!(restarts([60, 50, 40]), [""; 0]);
    assert_eq!(restarts([60, 59, 58]), ["No API server was ready, for 2m"]);
}

#[test]
fn a_reboot_and_its_not_ready_are_normal_only_if_the_daemon_asked_for_it() {
    let mut sketch = healthy();
    sketch.add(on_node("NodeNotReady", 60)).add(on_node("Rebooted", 58)).add(on_node("NodeReady", 57));
    assert_eq!(titles(&sketch), ["worker-1 was NotReady for 3m", "worker-1 rebooted"]);
    assert!(
        titles(sketch.add(on_node("Reboot", 61))).iter().all(|title| title.ends_with("(a planned reboot)"))
    );
}

#[test]
fn a_node_that_does_not_return_from_a_planned_reboot_is_not_normal() {
    let down = mustsee_example::objects::condition("Ready=Unknown", 60, "", "");
    assert_eq!(
        titles(healthy().add(on_node("Reboot", 61)).set("Node", "worker-1", down)),
        ["worker-1 became NotReady, and still is"]
    );
}

#[test]
fn a_failed_connectivity_check_is_an_incident_with_its_span() {
    let outages = json!({"status": {"outages": [{"start": ago(60), "end": ago(50)}]}});
    let check = mustsee_example::objects::object(
        kinds::CONNECTIVITY_CHECK,
        "openshift-network-diagnostics/a-to-load-balancer",
        outages,
    );
    assert_eq!(titles(healthy().add(check)), ["load-balancer was unreachable for 10m"]);
    assert_eq!(titles(&healthy()), [""; 0]);
    let said = |age, reason, message| event("Normal", kinds::NODE, "worker-1", [age; 2], reason, message);
    let mut sketch = healthy();
    sketch.add(said(60, "ConnectivityOutageDetected", "Connectivity outage detected: api: refused"));
    sketch.add(said(58, "ConnectivityRestored", "Connectivity restored after 2m0.001s: api: succeeded"));
    assert_eq!(titles(&sketch), ["worker-1 could not reach api for 2m"]);
}
