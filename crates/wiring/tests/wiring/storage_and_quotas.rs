use crate::support::*;

#[test]
fn the_nearest_pv_is_named_with_both_values_unless_a_provisioner_makes_one() {
    let nearest = |provisioner: &str| {
        let claim = json!({"storageClassName": "local", "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "2Gi"}}});
        let volume = |size, class| json!({"spec": {"storageClassName": class, "accessModes": ["ReadWriteOnce"], "capacity": {"storage": size}}});
        let mut sketch = shop();
        sketch.add(object(
            kinds::CLAIM,
            "shop/books",
            json!({"spec": claim, "status": {"phase": "Pending"}}),
        ));
        sketch.add(object(kinds::VOLUME, "a", volume("1Gi", "other"))).add(object(
            kinds::VOLUME,
            "b",
            volume("1Gi", "local"),
        ));
        let cluster =
            sketch.add(object(kinds::STORAGE_CLASS, "local", json!({"provisioner": provisioner}))).build();
        mustsee_wiring::claims::nearest_volume(cluster.get(kinds::CLAIM, "shop", "books").unwrap())
            .map(|hop| hop.why)
    };
    assert_eq!(
        nearest("kubernetes.io/no-provisioner").unwrap(),
        "PV b has a capacity of 1Gi, and the claim asks for 2Gi"
    );
    assert_eq!(nearest("csi.example.com"), None);
}

fn admission(wanted: u32, limits: Value) -> (LinkState, String) {
    let containers = json!([{"name": "main", "resources": {"limits": {"cpu": "500m"}}}]);
    let mut sketch = shop();
    sketch.patch(
        "Deployment",
        "till",
        json!({"spec": {"replicas": wanted, "template": {"spec": {"containers": containers}}}}),
    );
    worst(&sketch.add(limits).build(), kinds::DEPLOYMENT, "till", LinkKind::Limits)
}

#[test]
fn a_quota_is_short_by_an_amount_only_for_a_workload_that_lacks_pods() {
    let quota = object(
        kinds::QUOTA,
        "shop/tight",
        json!({"status": {"hard": {"requests.cpu": "1"}, "used": {"requests.cpu": "800m"}}}),
    );
    let (state, why) = admission(2, quota.clone());
    assert!(state == Broken && why.contains("is 300m short of requests.cpu"), "{why}");
    assert_eq!(admission(1, quota).0, Ok);
}

#[test]
fn a_limit_range_bounds_each_container() {
    let range = |most| {
        object(
            kinds::LIMIT_RANGE,
            "shop/small",
            json!({"spec": {"limits": [{"type": "Container", "max": {"cpu": most}}]}}),
        )
    };
    assert_eq!([admission(2, range("200m")).0, admission(2, range("1")).0], [Broken, Ok]);
}
