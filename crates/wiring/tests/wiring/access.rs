use mustsee_api::{AccessQuery, Permitted};
use mustsee_cluster::kube::Pool;
use mustsee_wiring::access::who_can;

use crate::support::*;

fn with_grant_to(subject: Value) -> Sketch {
    let rule = json!({"verbs": ["use"], "apiGroups": ["security.openshift.io"], "resources": ["securitycontextconstraints"], "resourceNames": ["anyuid"]});
    let binding = json!({"roleRef": {"kind": "ClusterRole", "name": "any"}, "subjects": [subject]});
    let mut sketch = shop();
    sketch.patch("Pod", "till", json!({"metadata": {"annotations": {"openshift.io/scc": "anyuid"}}, "spec": {"serviceAccountName": "clerk"}}));
    sketch
        .add(object(kinds::CLUSTER_ROLE, "any", json!({"rules": [rule]})))
        .add(object(kinds::ROLE_BINDING, "shop/root", binding))
        .clone()
}

#[test]
fn a_pods_scc_is_traced_to_the_binding_that_grants_it() {
    let cluster = with_grant_to(json!({"kind": "Group", "name": "system:serviceaccounts:shop"})).build();
    assert_eq!(
        worst(&cluster, kinds::POD, TILL, LinkKind::GrantedBy),
        (Ok, "It names Group system:serviceaccounts:shop".into())
    );
    let cluster = with_grant_to(json!({"kind": "ServiceAccount", "name": "other"})).build();
    assert_eq!(worst(&cluster, kinds::POD, TILL, LinkKind::AdmittedBy).0, Unknown);
}

#[test]
fn groups_are_expanded_and_missing_bindings_give_no_no() {
    let mut sketch = with_grant_to(json!({"kind": "Group", "name": "staff"}));
    let cluster = sketch.add(object(kinds::GROUP, "staff", json!({"users": ["ann"]}))).build();
    let ask = |user: &str| {
        let query = AccessQuery {
            verb: "use".into(),
            name: "anyuid".into(),
            namespace: "shop".into(),
            user: user.into(),
            ..AccessQuery::default()
        };
        who_can(&cluster, &query, Some(kinds::SCC))
    };
    assert_eq!([ask("ann").permitted, ask("bob").permitted], [Permitted::Yes, Permitted::Unknown]);
    assert_eq!(ask("").grants[0].members, ["ann"]);
}

#[test]
fn a_later_machine_config_wins_a_file_and_kernel_arguments_add_up() {
    let mut sketch = shop();
    for name in ["50-a", "99-b"] {
        let spec = json!({"kernelArguments": ["nosmt"], "config": {"storage": {"files": [{"path": "/etc/chrony.conf"}]}}});
        sketch.add(object(kinds::MACHINE_CONFIG, name, json!({"spec": spec})));
    }
    sketch.patch(
        "MachineConfigPool",
        "worker",
        json!({"spec": {"configuration": {"source": [{"name": "99-b"}, {"name": "50-a"}]}}}),
    );
    let cluster = sketch.build();
    let origins =
        mustsee_wiring::machine_configs::origins(Pool(cluster.get(kinds::POOL, "", "worker").unwrap()));
    let origins: Vec<_> =
        origins.iter().map(|own| (own.item.str(), own.item.object.name(), own.overridden.len())).collect();
    assert_eq!(origins, [("nosmt", "50-a", 0), ("nosmt", "99-b", 0), ("/etc/chrony.conf", "99-b", 1)]);
    assert_eq!(worst(&cluster, kinds::MACHINE_CONFIG, "50-a", LinkKind::Configures).0, Ok);
}
