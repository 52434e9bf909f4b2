use mustsee_api::{Health, Time};
use mustsee_bundle::SilentReporter;
use mustsee_cluster::kinds;
use mustsee_example::objects::{condition, event, object};
use mustsee_example::{Sketch, ago, healthy};
use mustsee_history::History;
use serde_json::json;

const OPERATOR: &str = "openshift-etcd-operator";
const DEGRADED: &str =
    "Status for clusteroperator/etcd changed: Degraded changed from False to True (\"slow\")";

fn rebuild(sketch: &Sketch) -> History {
    pollster::block_on(History::rebuild(&sketch.build(), &[], &SilentReporter))
}

fn echo(message: &str) -> String {
    format!(
        "I0312 09:00:00.000000 1 event.go:1] Event(v1.ObjectReference{{Kind:\"Deployment\", Name:\"x\"}}): \
         type: 'Normal' reason: 'OperatorStatusChanged' {message}"
    )
}

fn diff(since: i64) -> String {
    format!(
        "clusteroperator/etcd diff {}",
        json!({"status": {"conditions": [condition("Degraded", since, "Disks", "slow")]}})
    )
}

/// The reason and the number of sources of each time that etcd became Degraded.
fn degradations(sketch: &Sketch) -> Vec<(String, usize)> {
    let changes = rebuild(sketch)
        .timeline()
        .transitions
        .clone()
        .into_iter()
        .filter(|change| change.condition == "Degraded" && change.status == "True");
    changes.map(|change| (change.reason, 1 + change.other_sources.len())).collect()
}

fn etcd_degraded_at(history: &History, minutes: i64) -> String {
    let table = history.operators_at(Time::parse(&ago(minutes)).unwrap());
    table.rows.into_iter().find(|row| row.cells[0] == "etcd").unwrap().cells[4].clone()
}

#[test]
fn one_change_in_three_sources_is_one_transition() {
    let mut sketch = healthy();
    sketch.add(event(
        "Normal",
        kinds::DEPLOYMENT,
        "openshift-etcd-operator/etcd-operator",
        [60, 60],
        "OperatorStatusChanged",
        DEGRADED,
    ));
    assert_eq!(
        degradations(sketch.log(OPERATOR, "etcd-operator-1", &[(60, &diff(60)), (60, &echo(DEGRADED))])),
        [("Disks".to_owned(), 3)]
    );
}

#[test]
fn a_write_that_nothing_confirms_is_no_transition() {
    assert_eq!(degradations(healthy().log(OPERATOR, "etcd-operator-1", &[(60, &diff(60))])), []);
    assert_eq!(degradations(healthy().log(OPERATOR, "etcd-operator-1", &[(60, &diff(900))])).len(), 1);
}

#[test]
fn fragments_of_a_rotated_log_are_joined() {
    let line = echo(DEGRADED);
    let log = format!("{0} stderr P {1}\n{0} stderr F {2}\n", ago(60), &line[..90], &line[90..]);
    assert_eq!(
        degradations(
            healthy()
                .file(&format!("namespaces/{OPERATOR}/pods/etcd-operator-1/c/c/logs/rotated/0.log.1"), &log)
        )
        .len(),
        1
    );
}

#[test]
fn the_newer_event_api_is_read() {
    let fields = json!({"reason": "OperatorStatusChanged", "note": DEGRADED, "eventTime": ago(60)});
    assert_eq!(
        degradations(healthy().add(object(kinds::NEW_EVENT, "openshift-etcd-operator/e", fields))).len(),
        1
    );
}

#[test]
fn time_without_evidence_is_unknown() {
    let recovered = "Status for clusteroperator/etcd changed: Degraded changed from True to False (\"\")";
    let mut sketch = healthy();
    sketch.set("ClusterOperator", "etcd", condition("Degraded=False", 30, "", ""));
    let history =
        rebuild(sketch.log(OPERATOR, "etcd-operator-1", &[(60, &echo(DEGRADED)), (30, &echo(recovered))]));
    assert_eq!([90, 45, 10].map(|minutes| etcd_degraded_at(&history, minutes)), ["unknown", "True", "False"]);
    let lane = history.chart(&[]).lanes.into_iter().find(|lane| lane.id == "ClusterOperator etcd").unwrap();
    assert_eq!(lane.bars.iter().map(|bar| bar.2).collect::<Vec<_>>(), [Health::Warning, Health::Good]);
}

#[test]
fn a_rollback_and_its_blocking_manifest_are_told() {
    let entry = |state, version, age| {
        json!({
            "state": state,
            "version": version,
            "startedTime": ago(age),
            "completionTime": (age > 90).then(|| ago(age - 50)),
        })
    };
    let mut sketch = healthy();
    sketch.patch(
        "ClusterVersion",
        "",
        json!({
            "status": {
                "history": [
                    entry("Partial", "4.8.1", 90),
                    entry("Partial", "4.9.0", 140),
                    entry("Completed", "4.8.1", 900),
                ],
            },
        }),
    );
    let error = "error running apply for deployment \"a/b\" (4 of 9): timed out";
    let history = rebuild(sketch.log(
        "openshift-cluster-version",
        "cluster-version-operator-1",
        &[(30, error), (20, error), (10, error)],
    ));
    let summaries: Vec<_> = history.timeline().history.iter().map(|entry| entry.summary.as_str()).collect();
    assert_eq!(
        summaries,
        [
            "Installation of 4.8.1, completed",
            "Update to 4.9.0, partial, rolled back",
            "Rollback to 4.8.1, partial, unfinished"
        ]
    );
    let blockage = history.interval("Release Blocking manifests", 0).unwrap();
    assert_eq!((blockage.end - blockage.start).to_string(), "20m");
}

#[test]
fn a_message_is_shown_at_its_own_time() {
    let reworded =
        r#"Status for clusteroperator/etcd changed: Degraded message changed from "slow" to "slower""#;
    let mut sketch = healthy();
    sketch.set("ClusterOperator", "etcd", condition("Degraded", 60, "Down", "down")).log(
        OPERATOR,
        "etcd-operator-1",
        &[(40, &echo(reworded))],
    );
    let degraded = |sketch: &Sketch| {
        rebuild(sketch)
            .timeline()
            .transitions
            .iter()
            .find(|change| change.condition == "Degraded" && change.status == "True")
            .cloned()
            .unwrap()
    };
    let said = |sketch: &Sketch, age| {
        rebuild(sketch).operators_at(Time::parse(&ago(age)).unwrap()).rows[0].cells[5].clone()
    };
    assert_eq!(degraded(&sketch).message_at, Time::parse(&ago(0)));
    assert_eq!(
        [50, 30, 0].map(|age| said(&sketch, age)),
        ["Later, at 09:20:00 UTC: slower", "At 09:20:00 UTC: slower", "At 10:00:00 UTC: down"]
    );
    let from_start = degraded(sketch.log(OPERATOR, "etcd-operator-2", &[(60, &echo(DEGRADED))]));
    assert_eq!((&*from_start.message, from_start.message_at), ("slow", None));
}

#[test]
fn an_operator_s_version_is_known_outside_its_own_update() {
    let history = rebuild(healthy().updating(60, 25));
    let versions = |age| {
        let table = history.operators_at(Time::parse(&ago(age)).unwrap());
        ["etcd", "dns"]
            .map(|name| table.rows.iter().find(|row| row.cells[0] == name).unwrap().cells[1].clone())
    };
    assert_eq!(
        [90, 30, 0].map(versions),
        [["4.15.30", "4.15.30"], ["unknown", "4.15.30"], ["4.16.20", "4.15.30"]]
    );
}

#[test]
fn a_blocking_manifest_is_read_from_each_form_of_the_log() {
    let forms = [
        r#"error running apply for deployment "a/b" (4 of 9): no"#,
        r#""Unhandled Error" err="error running apply for deployment \"a/b\" (4 of 9): no" logger="UnhandledError""#,
        r#"Update error 4 of 9: UpdatePayloadFailed Could not update deployment "a/b" (4 of 9) (*errors.errorString: no)"#,
    ];
    for form in forms {
        let line = format!("E0312 09:00:00.000000 1 task.go:1] {form}");
        let chart =
            rebuild(healthy().log("openshift-cluster-version", "cluster-version-operator-1", &[(60, &line)]))
                .chart(&[]);
        assert!(chart.lanes.iter().any(|lane| lane.label == r#"deployment "a/b""#), "{form}");
    }
}

#[test]
fn a_change_is_listed_once_and_lanes_are_found_by_their_labels() {
    let mut sketch = healthy();
    sketch.set("Node", "worker-1", condition("Ready=False", 30, "Down", "")).log(
        OPERATOR,
        "etcd-operator-1",
        &[(50, &echo(DEGRADED)), (40, &echo(DEGRADED))],
    );
    let (from, to) = (Time::parse(&ago(55)).unwrap(), Time::parse(&ago(0)).unwrap());
    let listed = |text: &str| {
        let lanes = mustsee_api::LaneFilter { text: text.into(), troubled_only: false };
        let changes =
            rebuild(&sketch).changes(&mustsee_api::GetChanges { bundle: 1, from, to, lanes, limit: 9 }, &[]);
        changes.rows.into_iter().map(|(_, interval)| interval.label).collect::<Vec<_>>()
    };
    assert_eq!(listed(""), ["Degraded=True", "Ready=False"]);
    let lanes = rebuild(&sketch).chart(&[]).lanes;
    assert!(
        lanes
            .iter()
            .any(|lane| mustsee_api::LaneFilter { text: "MCP worker".into(), troubled_only: false }
                .names(lane))
    );
}

#[test]
fn a_history_of_any_length_keeps_its_rollbacks() {
    let entry = |index: i64| json!({"state": if index % 2 == 0 { "Completed" } else { "Partial" }, "version": format!("4.16.{}", index % 2), "startedTime": ago(index + 1), "completionTime": ago(index)});
    let history = rebuild(healthy().patch(
        "ClusterVersion",
        "",
        json!({"status": {"history": (0..20_001).map(entry).collect::<Vec<_>>()}}),
    ))
    .timeline()
    .history
    .clone();
    assert_eq!((history.len(), &*history[20_000].summary), (20_001, "Rollback to 4.16.0, completed"));
    assert!(history[0].source.line.is_some());
}
