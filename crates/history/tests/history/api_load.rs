//! Audit logs and APIRequestCounts.

use mustsee_api::ApiLoad;
use mustsee_bundle::SilentReporter;
use mustsee_cluster::{Cluster, kinds};
use mustsee_example::objects::object;
use mustsee_example::{ago, healthy};
use mustsee_history::{Audit, api_load, object_changes};
use serde_json::json;

fn request(user: &str, verb: &str, stage: &str, code: u16, [age, end]: [i64; 2]) -> String {
    let request = json!({
        "apiVersion": "audit.k8s.io/v1", "auditID": format!("{user} {verb} {code} {age}"), "stage": stage, "verb": verb, "requestURI": "/api",
        "user": {"username": user}, "userAgent": "oc/4.16.0 (linux)", "responseStatus": {"code": code},
        "objectRef": {"resource": "configmaps", "namespace": "kube-system", "name": "bootstrap"},
        "requestReceivedTimestamp": ago(age), "stageTimestamp": ago(end),
    });
    format!("{request}\n")
}

fn with_log(log: &str) -> (Cluster, Audit) {
    let cluster = healthy().file("audit_logs/kube-apiserver/master-0-audit.log", log).build();
    let audit = pollster::block_on(Audit::read(&cluster, &SilentReporter)).unwrap();
    (cluster, audit)
}

fn load(log: &str) -> ApiLoad {
    let (cluster, audit) = with_log(log);
    api_load(&cluster, Some(&audit))
}

#[test]
fn a_request_counts_once_and_a_watch_is_never_slow() {
    let log = [
        request("system:busy", "watch", "ResponseStarted", 200, [9, 9]),
        request("system:busy", "watch", "ResponseComplete", 200, [9, 2]),
        request("system:busy", "list", "ResponseComplete", 429, [9, 9]),
        request("system:busy", "list", "ResponseComplete", 504, [9, 8]),
        request("system:calm", "get", "ResponseComplete", 200, [9, 9]),
    ];
    let users = load(&log.concat()).audit.unwrap().rankings.remove(0).rows;
    let busy = &users[0];
    assert_eq!(
        (busy.requests, busy.throttled, busy.failed, busy.slow, &*busy.mostly),
        (3, 1, 1, 1, "list configmaps (67%)")
    );
    assert_eq!((busy.source.line, users.len()), (Some(3), 2));
}

#[test]
fn a_node_s_prefix_and_crlf_change_nothing_and_a_cut_line_is_listed() {
    let line = request("ann", "get", "ResponseComplete", 200, [9, 9]);
    let audit =
        load(&format!("master-0 {}\r\n\n{}{}", line.trim_end(), line.replace("ann", "bob"), &line[..90]))
            .audit
            .unwrap();
    assert_eq!(audit.requests, 2);
    assert_eq!(audit.unreadable[0].reason, "1 line could not be read as a request; the first is line 4");
}

#[test]
fn a_copy_is_not_counted_and_a_failed_login_is() {
    let log = request("ann", "get", "ResponseComplete", 200, [9, 9])
        + &request("", "get", "ResponseStarted", 401, [9, 9]);
    let users = load(&log.repeat(2)).audit.unwrap().rankings.remove(0).rows;
    assert_eq!(
        users.iter().map(|row| (&*row.name, row.requests)).collect::<Vec<_>>(),
        [("(unauthenticated)", 1), ("ann", 1)]
    );
}

#[test]
fn an_indented_log_gets_the_command_that_mends_it() {
    let line: serde_json::Value =
        serde_json::from_str(&request("ann", "get", "ResponseComplete", 200, [9, 9])).unwrap();
    let audit = load(&format!("{line:#}")).audit.unwrap();
    assert!(audit.rankings.is_empty() && audit.unreadable[0].reason.contains("jq -c"), "{audit:?}");
}

#[test]
fn a_deletion_and_a_person_s_change_outlast_later_writes() {
    let mut log = request("ann", "patch", "ResponseComplete", 200, [50; 2])
        + &request("system:gc", "delete", "ResponseComplete", 200, [40; 2]);
    log.extend((1..30).map(|age| request("system:operator", "update", "ResponseComplete", 200, [age; 2])));
    log += &request("mallory", "delete", "ResponseComplete", 403, [0; 2]);
    let (cluster, audit) = with_log(&log);
    let changes =
        object_changes(&cluster, &kinds::CONFIG_MAP.subject("kube-system", "bootstrap"), Some(&audit));
    assert_eq!(
        changes.edits.iter().map(|edit| &*edit.verb).collect::<Vec<_>>(),
        ["update", "update", "update", "delete", "patch"]
    );
    assert_eq!(
        api_load(&cluster, Some(&audit)).edits.iter().map(|edit| &*edit.by).collect::<Vec<_>>(),
        ["ann (oc)"]
    );
}

#[test]
fn the_current_hour_of_an_api_request_count_is_not_added_twice() {
    let hour = json!({"byNode": [{"byUser": [{"username": "ann", "requestCount": 7, "byVerb": [{"verb": "get", "requestCount": 7}]}]}]});
    let count = object(
        kinds::API_REQUEST_COUNT,
        "pods.v1",
        json!({"status": {"requestCount": 14, "currentHour": hour, "last24h": [hour, hour]}}),
    );
    let counted = api_load(&healthy().add(count).build(), None).counted;
    assert_eq!(
        counted.iter().map(|ranking| (&*ranking.rows[0].name, ranking.rows[0].requests)).collect::<Vec<_>>(),
        [("ann", 14), ("get", 14), ("pods.v1", 14)]
    );
}
