//! A precondition refused the update.

use mustsee_cluster::kube::{ClusterVersion, Condition};

use crate::rules::prelude::*;
use crate::situation::refusal;

pub(crate) const RULE: Rule = Rule {
    id: "update-gate",
    explanation: "An update was requested and not accepted, because of a missing acknowledgement, an \
                  override, an installed operator's version limit or an operator's `Upgradeable=False`. \
                  With no refused update, `Upgradeable=False` is no cause.",
    needs: Needs::Kinds(&[kinds::CLUSTER_VERSION]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let Some(version) = graph.cluster.version() else { return Vec::new() };
    let Some(refusal) = refusal(version).filter(|refusal| refusal.reason().contains("Precondition")) else {
        return Vec::new();
    };
    let mut gates = acknowledgement(graph, version, refusal)
        .into_iter()
        .chain(overrides(version))
        .chain(operators(graph, refusal))
        .collect_vec();
    if gates.is_empty() {
        let gate = Draft::new(
            Standing::Cause,
            version.0.subject(),
            format!("The update is refused by a precondition: {}", innermost(refusal.message())),
        );
        gates.push(gate.detail(brief(refusal.message())).remedy(
            "Do what the message asks, or choose a recommended release.",
            "Do not force the update: that skips every gate.",
        ));
    }
    gates
        .into_iter()
        .map(|gate| {
            gate.since(refusal.since())
                .covering([version.0.subject()])
                .citing([refusal.cite_words("because")])
        })
        .collect()
}

fn acknowledgement(graph: &Graph<'_>, version: ClusterVersion<'_>, refusal: Condition<'_>) -> Option<Draft> {
    let is_asked = refusal.message().contains("AdminAck")
        || version.0.condition_is("UpgradeableAdminAckRequired", "False").is_some();
    let map = |namespace, name| graph.cluster.get(kinds::CONFIG_MAP, namespace, name);
    let (gates, acks) =
        (map("openshift-config-managed", "admin-gates"), map("openshift-config", "admin-acks"));
    let own = graph.cluster.release().map(|release| format!("ack-{release}-")).unwrap_or_default();
    let is_open =
        |key: &str| key.starts_with(&own) && acks.is_none_or(|acks| acks.at("data").get(key).str() != "true");
    let open = gates
        .iter()
        .flat_map(|gates| gates.at("data").entries())
        .filter(|(key, _)| is_open(key))
        .collect_vec();
    let key = open.first().map_or("<gate>", |(key, _)| key);
    let patch = format!(r#"'{{"data":{{"{key}":"true"}}}}'"#);
    let title = format!(
        "The update is refused until an administrator acknowledges {}",
        if open.is_empty() { "a gate".into() } else { some_of(open.iter().map(|(key, _)| *key)) }
    );
    let draft =
        Draft::new(Standing::Cause, &kinds::CONFIG_MAP.subject("openshift-config", "admin-acks"), title)
            .detail(format!(
                "admin-gates holds a gate that admin-acks does not acknowledge. {}",
                brief(open.first().map_or(refusal.message(), |(_, gate)| gate.str()))
            ))
            .remedy(
                format!(
                    "Do what the gate asks, then: `oc -n openshift-config patch cm admin-acks --type=merge \
                     -p {patch}`"
                ),
                "The update starts at once, and what still uses a removed API breaks.",
            );
    is_asked.then(|| {
        draft
            .citing(open.iter().map(|(_, gate)| gate.cite()))
            .citing(acks.map(|acks| acks.cite()))
            .unproven_if(open.is_empty(), "oc adm inspect ns/openshift-config ns/openshift-config-managed")
    })
}

fn overrides(version: ClusterVersion<'_>) -> Option<Draft> {
    let unmanaged =
        version.0.at("spec.overrides").items().filter(|entry| entry.get("unmanaged").is_true()).collect_vec();
    let names = some_of(unmanaged.iter().map(|entry| entry.get("name").str()));
    let draft = Draft::new(
        Standing::Cause,
        version.0.subject(),
        format!("The update is refused because spec.overrides leaves {names} unmanaged"),
    )
    .detail("The cluster-version operator starts no update while it is told to skip part of the release.")
    .remedy(
        "Remove the entries from `spec.overrides` of ClusterVersion.",
        "Any manual change to those objects is overwritten.",
    );
    (!unmanaged.is_empty()).then(|| draft.citing(unmanaged.iter().map(|entry| entry.get("name").cite())))
}

fn operators(graph: &Graph<'_>, refusal: Condition<'_>) -> Vec<Draft> {
    let gates =
        graph.cluster.operators().filter_map(|operator| operator.0.condition_is("Upgradeable", "False"));
    let draft = |gate: Condition<'_>| {
        let operator = gate.0.object;
        let installed = graph
            .cluster
            .all(kinds::CSV)
            .find(|csv| gate.message().contains(&format!("{}/{}", csv.namespace(), csv.name())));
        let named = pattern!(r"(?-u)([a-z0-9-]+)/([\w.-]+\.v?\d[\w.-]*\w)")
            .captures(gate.message())
            .filter(|_| gate.reason().contains("Incompatible"));
        let subject = installed
            .map(|csv| csv.subject().clone())
            .or(named.map(|named| kinds::CSV.subject(&named[1], &named[2])));
        let skewed = graph
            .cluster
            .pools()
            .find(|pool| gate.reason().contains("Kubelet") && pool.is_behind())
            .map(|pool| pool.0.subject().clone());
        let subject = subject.or(skewed).unwrap_or_else(|| operator.subject().clone());
        Draft::new(
            Standing::Cause,
            &subject,
            format!("The update is refused because of {subject}: {}", innermost(gate.message())),
        )
        .detail(format!(
            "{} reports Upgradeable=False, which keeps a minor update from starting: {}",
            operator.name(),
            brief(gate.message())
        ))
        .remedy(
            "Do what the message asks: update or remove the operator that it names, or let the pools finish.",
            "Do not force the update: that skips every gate.",
        )
        .citing([gate.cite()])
    };
    gates
        .filter(|gate| {
            refusal.message().contains(gate.0.object.name()) || refusal.message().contains("Multiple")
        })
        .map(draft)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn an_override_refuses_a_requested_update() {
        let mut sketch = healthy();
        sketch.patch(
            "ClusterVersion",
            "",
            json!({"spec": {"overrides": [{"name": "network-operator", "unmanaged": true}]}}),
        );
        assert_eq!(RULE.roles(&sketch), [], "no update was requested");
        sketch.set(
            "ClusterVersion",
            "",
            condition(
                "ReleaseAccepted=False",
                9,
                "PreconditionChecks",
                "failed because of ClusterVersionOverridesSet",
            ),
        );
        RULE.blames(&sketch, "ClusterVersion version");
    }

    #[test]
    fn an_installed_operator_can_be_the_gate() {
        let mut sketch = healthy();
        let limit = "ClusterServiceVersions blocking cluster upgrade: shop/cart-operator.v1.2.0 is \
                     incompatible with versions greater than 4.16";
        sketch.set(
            "ClusterOperator",
            "console",
            condition("Upgradeable=False", 99, "IncompatibleOperatorsInstalled", limit),
        );
        sketch.set(
            "ClusterVersion",
            "",
            condition(
                "ReleaseAccepted=False",
                9,
                "PreconditionChecks",
                "Cluster operator console should not be upgraded",
            ),
        );
        RULE.blames(&sketch, "ClusterServiceVersion shop/cart-operator.v1.2.0");
    }
}
