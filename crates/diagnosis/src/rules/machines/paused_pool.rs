//! A paused pool holds back its nodes.

use mustsee_cluster::kube::Pool;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "paused-pool",
    explanation: "A paused master pool holds the update. A paused worker pool lets it complete, and is a \
                  risk: its nodes get no new release, configuration or certificates. A paused pool with \
                  nothing pending does not count.",
    needs: Needs::Kinds(&[kinds::POOL]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let is_updating = graph.situation.phase == Phase::Updating;
    let draft = |pool: Pool<'_>| {
        let name = pool.0.name();
        let is_required = name == "master"
            || !pool
                .0
                .label("operator.machineconfiguration.openshift.io/required-for-upgrade")
                .value
                .is_null();
        let has_its_turn =
            graph.situation.frontier.iter().any(|operator| operator.0.name() == "machine-config");
        let (standing, effect) = match is_required {
            true if has_its_turn && pool.is_behind() => (Standing::Cause, "which holds the update"),
            true => (Standing::Risk, "which will hold an update"),
            false => (Standing::Risk, "so its nodes are not updated"),
        };
        let draft =
            Draft::new(standing, pool.0.subject(), format!("{} is paused, {effect}", pool.0.subject()))
                .detail(
                    "A pause can be deliberate, as in a canary or control-plane-only update. Left in place \
                     it ends in version skew and, before 4.14, in an expired kubelet CA.",
                )
                .remedy(how_to_unpause(name), "Every node of the pool drains and reboots.");
        draft.citing([pool.0.at("spec.paused").cite(), pool.target().cite()])
    };
    graph
        .cluster
        .pools()
        .filter(|pool| {
            pool.is_paused() && (pool.is_behind() || (is_updating && pool.count("machineCount") > 0))
        })
        .map(draft)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_paused_master_pool_holds_the_update_and_an_idle_pause_is_harmless() {
        let mut sketch = healthy();
        assert_eq!(
            RULE.roles(sketch.patch("MachineConfigPool", "master", json!({"spec": {"paused": true}}))),
            []
        );
        sketch.updating(200, 70).patch(
            "MachineConfigPool",
            "master",
            json!({"spec": {"configuration": {"name": "new"}}}),
        );
        RULE.blames(&sketch, "MachineConfigPool master");
    }
}
