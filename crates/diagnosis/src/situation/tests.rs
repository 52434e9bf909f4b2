use super::*;
use crate::rules::testing::*;

fn names<'c>(operators: &[Operator<'c>]) -> Vec<&'c str> {
    operators.iter().map(|operator| operator.0.name()).collect()
}

fn installing(age: i64, advanced: i64) -> Cluster {
    let history = [json!({"state": "Partial", "version": mustsee_example::RELEASE, "startedTime": ago(age)})];
    healthy()
        .patch("ClusterVersion", "", json!({"status": {"history": history}}))
        .set("Node", "", condition("Ready", age - 3, "KubeletReady", ""))
        .set("ClusterOperator", "", condition("Available", advanced, "AsExpected", ""))
        .set("ClusterOperator", "", condition("Progressing=False", advanced, "AsExpected", ""))
        .set("ClusterOperator", "console", condition("Available=False", age, "NoRoute", ""))
        .build()
}

#[test]
fn a_settled_cluster_is_not_in_motion_until_a_pool_falls_behind() {
    let behind = json!({"spec": {"configuration": {"name": "rendered-worker-2"}}, "status": {"updatedMachineCount": 0}});
    let (settled, rolling) =
        (healthy().build(), healthy().patch("MachineConfigPool", "worker", behind).build());
    let state = |cluster| (Situation::of(cluster).phase, Situation::of(cluster).is_in_motion);
    assert_eq!([state(&settled), state(&rolling)], [(Phase::Settled, false), (Phase::WorkersUpdating, true)]);
}

#[test]
fn the_lowest_run_level_that_has_not_passed_holds_an_update() {
    let cluster = healthy().updating(10, 25).build();
    let situation = Situation::of(&cluster);
    let level = situation.frontier[0].run_level();
    assert!(
        situation
            .frontier
            .iter()
            .all(|operator| operator.run_level() == level && !situation.is_updated(*operator))
    );
    assert!(
        cluster.operators().all(|operator| operator.run_level() >= level || situation.is_updated(operator))
    );
    assert!(names(&situation.waiting_their_turn()).contains(&"machine-config"));
}

#[test]
fn an_update_is_stalled_only_when_no_operator_has_passed_for_long() {
    let is_stalled = |age| Situation::of(&healthy().updating(age, 25).build()).is_stalled;
    assert_eq!([is_stalled(10), is_stalled(150)], [false, true]);
}

#[test]
fn an_installation_is_judged_by_its_latest_progress_and_not_by_its_age() {
    let (advancing, stalled) = (installing(70, 5), installing(70, 45));
    assert!(Situation::of(&advancing).is_install_advancing());
    let stalled = Situation::of(&stalled);
    assert_eq!((stalled.is_stalled, names(&stalled.frontier)), (true, vec!["console"]));
}

#[test]
fn what_has_no_date_has_lasted_unless_an_installation_is_advancing() {
    let (settled, advancing, patience) = (healthy().build(), installing(30, 5), Span::minutes(10));
    assert!(Situation::of(&settled).has_lasted(None, patience));
    assert!(!Situation::of(&advancing).has_lasted(None, patience));
    assert!(!Situation::of(&settled).has_lasted(Some(settled.now() - Span::minutes(9)), patience));
}
