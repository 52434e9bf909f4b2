//! The list of configuration changes.

use mustsee_api::{ConfigChanges, Span};
use mustsee_bundle::SilentReporter;
use mustsee_cluster::{Cluster, kinds};
use mustsee_example::objects::object;
use mustsee_example::{ago, healthy};
use mustsee_history::{Audit, changes_before, config_changes};
use serde_json::{Value, json};

const OLD: i64 = 5000;

fn written(manager: &str, age: i64, fields: Value) -> Value {
    json!({"manager": manager, "operation": "Update", "time": ago(age), "fieldsV1": fields})
}

fn last_hour(cluster: &Cluster) -> ConfigChanges {
    let audit = pollster::block_on(Audit::read(cluster, &SilentReporter));
    pollster::block_on(config_changes(cluster, &[], Some(Span::hours(1)), audit.as_ref(), &SilentReporter))
}

fn settings(writes: Value) -> Value {
    let applied = json!({"data": {"mode": "safe"}}).to_string();
    let metadata = json!({"creationTimestamp": ago(OLD), "managedFields": writes, "annotations": {"kubectl.kubernetes.io/last-applied-configuration": applied}});
    object(kinds::CONFIG_MAP, "shop/settings", json!({"metadata": metadata, "data": {"mode": "fast"}}))
}

#[test]
fn any_manager_is_listed_with_its_field_and_the_value_that_was_last_applied() {
    for (manager, author) in [
        ("kubectl-edit", "person"),
        ("argocd-controller", "GitOps"),
        ("python-requests", "program"),
        ("catalog", "OLM"),
    ] {
        let list = last_hour(
            &healthy()
                .add(settings(json!([written(manager, 10, json!({"f:data": {"f:mode": {}}}))])))
                .build(),
        );
        let [change] = &list.changes[..] else { panic!("{list:?}") };
        assert_eq!((&*change.by, change.author.word(), change.action.word()), (manager, author, "changed"));
        assert_eq!(
            (&change.fields, change.values[0].brief(20)),
            (&vec!["data.mode".to_owned()], (Some("safe".into()), "fast".into()))
        );
        assert!(change.source.text.as_ref().unwrap().contains(manager));
    }
}

#[test]
fn a_status_and_a_controller_s_bookkeeping_are_counted_and_an_earlier_write_is_not() {
    let writes = json!([
        written("kubectl-edit", 10, json!({"f:status": {"f:phase": {}}})),
        written("shop-operator", 10, json!({"f:metadata": {"f:annotations": {"f:hash": {}}}})),
        written("kubectl-patch", 90, json!({"f:data": {"f:mode": {}}})),
    ]);
    let list = last_hour(&healthy().add(settings(writes)).build());
    assert_eq!((list.changes.len(), list.routine - last_hour(&healthy().build()).routine), (0, 2));
}

#[test]
fn a_rollout_gives_the_old_value_and_stands_in_a_finding_about_its_pod() {
    let template = |level: &str| json!({"template": {"spec": {"containers": [{"name": "web", "image": "web:1", "env": [{"name": "LEVEL", "value": level}]}]}}});
    let set = |name: &str, revision: &str, age, level| {
        let owner =
            json!([{"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "controller": true}]);
        let metadata = json!({"creationTimestamp": ago(age), "ownerReferences": owner, "annotations": {"deployment.kubernetes.io/revision": revision}});
        object(kinds::REPLICA_SET, name, json!({"metadata": metadata, "spec": template(level)}))
    };
    let fields = json!({"f:spec": {"f:template": {"f:spec": {"f:containers": {"k:{\"name\":\"web\"}": {"f:image": {}, "f:env": {}}}}}}});
    let metadata = json!({"creationTimestamp": ago(OLD), "managedFields": [written("helm", 10, fields)]});
    let cluster = healthy()
        .add(object(kinds::DEPLOYMENT, "shop/web", json!({"metadata": metadata, "spec": template("debug")})))
        .add(set("shop/web-a", "1", OLD, "info"))
        .add(set("shop/web-b", "2", 10, "debug"))
        .build();
    let list = last_hour(&cluster);
    let [change] = &list.changes[..] else { panic!("{list:?}") };
    assert_eq!(
        (&*change.by, &change.fields),
        ("helm", &vec!["spec.template.spec.containers[web].env[LEVEL].value".to_owned()])
    );
    assert_eq!(change.values[0].brief(20), (Some("info".into()), "debug".into()));

    let text = |failing: &str| {
        changes_before(&cluster, cluster.now(), [&kinds::REPLICA_SET.subject("shop", failing)].into_iter())
            .remove(0)
            .text
    };
    assert!(text("web-b").ends_with("It touches what is failing") && !text("other").contains("touches"));
}

#[test]
fn a_secret_gives_its_keys_and_no_value() {
    let metadata = json!({"creationTimestamp": ago(OLD), "managedFields": [written("oc", 5, json!({"f:data": {"f:token": {}}}))]});
    let list = last_hour(
        &healthy()
            .add(object(
                kinds::SECRET,
                "shop/key",
                json!({"metadata": metadata, "data": {"token": "aHVudGVyMg=="}}),
            ))
            .build(),
    );
    assert_eq!((&list.changes[0].fields, list.changes[0].values.len()), (&vec!["data.token".to_owned()], 0));
}

#[test]
fn the_installer_s_use_of_oc_is_no_edit_by_a_person() {
    let installed = healthy().build().installed_at().unwrap();
    for (at, edits) in [(installed - Span::days(1), 0), (installed + Span::hours(1), 1)] {
        let cluster = healthy().add(settings(json!([{"manager": "kubectl-create", "time": at}]))).build();
        assert_eq!(cluster.objects().flat_map(|object| object.manual_edits()).count(), edits);
    }
}

#[test]
fn an_audit_log_adds_the_user_and_deletions() {
    let request = |verb: &str, name: &str| {
        let target = json!({"resource": "configmaps", "namespace": "shop", "name": name});
        json!({"apiVersion": "audit.k8s.io/v1", "auditID": verb, "stage": "ResponseComplete", "verb": verb, "requestURI": "/api", "user": {"username": "ann"},
            "userAgent": "oc/4.16.0", "responseStatus": {"code": 200}, "objectRef": target, "requestReceivedTimestamp": ago(10), "stageTimestamp": ago(10)})
    };
    let cluster = healthy()
        .add(settings(json!([written("kubectl-edit", 10, json!({"f:data": {"f:mode": {}}}))])))
        .file(
            "audit_logs/kube-apiserver/master-0-audit.log",
            &format!("{}\n{}\n", request("patch", "settings"), request("delete", "gone")),
        )
        .build();
    let said: Vec<_> = last_hour(&cluster)
        .changes
        .iter()
        .map(|change| format!("{} {} by {}", change.subject, change.action, change.by))
        .collect();
    assert_eq!(
        said,
        ["ConfigMap shop/settings changed by ann (oc)", "ConfigMap shop/gone deleted by ann (oc)"]
    );
}

#[test]
fn an_object_saved_by_itself_shows_its_latest_writes() {
    let edit = written("kubectl-edit", 10, json!({"f:data": {"f:mode": {}}}));
    let list =
        last_hour(&Cluster::from_files([("settings.json".to_owned(), settings(json!([edit])).to_string())]));
    assert_eq!(
        list.changes.iter().map(|change| (&*change.by, change.at)).collect::<Vec<_>>(),
        [("kubectl-edit", list.to)]
    );
}

#[test]
fn a_pasted_table_gives_no_made_up_date() {
    let table = "NAME                  READY   UP-TO-DATE   AVAILABLE   AGE\ndeployment.apps/web   0/1     1            0           20m\n";
    let list = last_hour(&Cluster::from_files([("pasted.txt".to_owned(), table.to_owned())]));
    assert_eq!((list.changes.len(), list.sentence().contains("no dates")), (0, true));
}
