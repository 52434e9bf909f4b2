use crate::support::*;

fn with_port(port: Value) -> (LinkState, String) {
    worst(
        &shop().patch("Service", "ledger", json!({"spec": {"ports": [port]}})).build(),
        kinds::SERVICE,
        "ledger",
        LinkKind::Selects,
    )
}

#[test]
fn a_services_port_must_lead_to_one_of_the_container() {
    assert_eq!(with_port(json!({"port": 5432, "targetPort": "main"})).0, Ok);
    for (port, words) in [
        (json!({"port": 5432, "targetPort": "sql"}), "no port of that name"),
        (
            json!({"port": 5432, "targetPort": 80}),
            "target port 80, and Deployment shop/ledger declares only 5432",
        ),
        (json!({"port": 5432, "targetPort": 5432, "protocol": "UDP"}), "protocol UDP"),
    ] {
        let (state, why) = with_port(port);
        assert!(state == Broken && why.contains(words), "{why}");
    }
}

#[test]
fn an_undeclared_port_is_unknown_with_no_probe_and_fine_if_an_argument_names_it() {
    let state = |container: Value| {
        let mut sketch = shop();
        sketch.patch("Pod", "ledger", json!({"spec": {"containers": [container]}}));
        worst(&sketch.build(), kinds::SERVICE, "ledger", LinkKind::Selects).0
    };
    assert_eq!(state(json!({"ports": [{"containerPort": 80}]})), Unknown);
    assert_eq!(state(json!({"ports": [{"containerPort": 80}], "args": ["--listen=0.0.0.0:5432"]})), Ok);
}

#[test]
fn a_routes_number_is_the_pods_port_and_not_the_services() {
    let state = |asked: Value| {
        let mut sketch = shop();
        sketch.patch(
            "Service",
            "till",
            json!({"spec": {"ports": [{"name": "main", "port": 80, "targetPort": 8080}]}}),
        );
        sketch.patch("Route", "till", json!({"spec": {"port": {"targetPort": asked}}}));
        worst(&sketch.build(), kinds::ROUTE, "till", LinkKind::RoutesTo).0
    };
    assert_eq!([json!(8080), json!("main"), json!(80), json!("web")].map(state), [Ok, Ok, Broken, Broken]);
}

#[test]
fn an_address_needs_its_port_on_the_service_and_its_password_is_not_quoted() {
    let call = |value: &str| {
        let mut sketch = shop();
        sketch.patch(
            "Pod",
            "till",
            json!({"spec": {"containers": [{"env": [{"name": "DB", "value": value}]}]}}),
        );
        worst(&sketch.build(), kinds::DEPLOYMENT, "till", LinkKind::Calls)
    };
    assert_eq!(call("jdbc:postgresql://ledger.shop.svc.cluster.local:5432/books").0, Ok);
    let (state, why) = call("postgres://joe:tiger@ledger:5433/books");
    assert!(state == Broken && why.contains("ledger:5433") && !why.contains("tiger"), "{why}");
    assert_eq!(call("http://optional-part:80").0, Unknown);
}

#[test]
fn a_policy_must_admit_the_client_on_the_pods_port() {
    let state = |route_or_call: &str, rules: Value| {
        let policy =
            json!({"spec": {"podSelector": {"matchLabels": {"app": route_or_call}}, "ingress": rules}});
        let cluster = shop().add(object(kinds::NETWORK_POLICY, "shop/guard", policy)).build();
        worst(&cluster, kinds::SERVICE, route_or_call, LinkKind::Filters).0
    };
    let routers =
        json!([{"namespaceSelector": {"matchLabels": {"policy-group.network.openshift.io/ingress": ""}}}]);
    assert_eq!(state("till", json!([{"from": routers}])), Ok);
    assert_eq!(state("till", json!([{"from": routers, "ports": [{"port": 443}]}])), Broken);
    assert_eq!(state("till", json!([{"from": [{"podSelector": {}}]}])), Broken);
    assert_eq!(state("till", json!([{"from": [{"ipBlock": {"cidr": "10.0.0.0/8"}}]}])), Unknown);
    let from = |app| json!([{"from": [{"podSelector": {"matchLabels": {"app": app}}}]}]);
    assert_eq!([state("ledger", from("till")), state("ledger", from("other"))], [Ok, Broken]);
}

#[test]
fn many_pods_fold_into_one_box_and_each_arrow_leads_right() {
    let mut sketch = shop();
    for number in 0..30 {
        sketch.add(mustsee_example::objects::pod(&format!("shop/extra-{number}"), "worker-1"));
    }
    let cluster = sketch.patch("Pod", "extra", json!({"metadata": {"labels": {"app": "till"}}})).build();
    let picture = mustsee_wiring::picture(cluster.get(kinds::ROUTE, "shop", "till").unwrap());
    let boxes: Vec<_> = picture.boxes.iter().map(|own| (&*own.label, own.column)).collect();
    assert!(boxes.len() == 3 && boxes.contains(&("31 pods", 2)), "{boxes:?}");
    assert!(
        picture.arrows.iter().all(|arrow| picture.boxes[arrow.from].column < picture.boxes[arrow.to].column)
    );
}

#[test]
fn limited_egress_must_leave_the_way_to_dns_open() {
    let state = |rules: Value| {
        let policy = json!({"spec": {"podSelector": {"matchLabels": {"app": "till"}}, "policyTypes": ["Egress"], "egress": rules}});
        worst(
            &shop().add(object(kinds::NETWORK_POLICY, "shop/lock", policy)).build(),
            kinds::SERVICE,
            "ledger",
            LinkKind::Filters,
        )
        .0
    };
    let (ledger, dns) =
        (json!({"to": [{"podSelector": {}}]}), json!({"ports": [{"port": 5353, "protocol": "UDP"}]}));
    assert_eq!([state(json!([ledger])), state(json!([ledger, dns]))], [Broken, Ok]);
}
