//! Someone has switched an operator off.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "operator-stopped",
    explanation: "An operator's Deployment is scaled to zero, or its resource says `managementState: \
                  Unmanaged`. It is a cause when that operator is stuck, and a risk otherwise. `Removed` is \
                  a normal state, and does not count.",
    needs: Needs::Kinds(&[kinds::CLUSTER_OPERATOR, kinds::DEPLOYMENT]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let cluster = graph.cluster;
    let is_operator = |name: &str| name.ends_with("-operator");
    let stopped = cluster.all(kinds::DEPLOYMENT).filter(|deployment| {
        is_operator(deployment.name()) && deployment.namespace().starts_with("openshift-")
    });
    let stopped = stopped
        .map(|deployment| deployment.at("spec.replicas"))
        .filter(|replicas| replicas.value.int() == Some(0));
    let resources = cluster
        .kinds()
        .filter(|kind| kind.group.ends_with("operator.openshift.io") && *kind != kinds::CONNECTIVITY_CHECK)
        .flat_map(|kind| cluster.all(kind));
    let unmanaged = resources
        .map(|resource| resource.at("spec.managementState"))
        .filter(|state| state.str() == "Unmanaged");
    let draft = |field: mustsee_cluster::Field<'_>| {
        let object = field.object;
        let is_its_own = |fault: &&Fault<'_>| {
            fault.object.at("status.relatedObjects").items().any(|related| match object.namespace() {
                "" => {
                    related.get("group").str() == object.kind().group
                        && related.get("resource").str() == object.kind().plural()
                }
                namespace => related.get("name").str() == namespace,
            })
        };
        let version =
            graph.faults_of(kinds::CLUSTER_VERSION).filter(|_| object.name() == "cluster-version-operator");
        let state = if object.kind() == kinds::DEPLOYMENT { "scaled to zero" } else { "Unmanaged" };
        Draft::new(Standing::Latent, object.subject(), format!("{} is {state}", object.subject()))
            .detail(
                "Nothing reconciles or updates what it manages, and its ClusterOperator may show an old \
                 status.",
            )
            .remedy(
                "Find out why it was switched off, then scale it up or set it to Managed.",
                "The operator overwrites any manual change to what it manages.",
            )
            .covering(
                graph
                    .faults_of(kinds::CLUSTER_OPERATOR)
                    .filter(is_its_own)
                    .chain(version)
                    .map(Fault::subject),
            )
            .citing([field.cite()])
    };
    stopped.chain(unmanaged).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn unmanaged_is_a_risk_and_removed_is_not() {
        let in_state = |state| {
            healthy()
                .add(object(kinds::REGISTRY_CONFIG, "cluster", json!({"spec": {"managementState": state}})))
                .clone()
        };
        assert_eq!(RULE.roles(&in_state("Unmanaged")), [Role::Risk]);
        assert_eq!(RULE.roles(&in_state("Removed")), []);
    }
}
