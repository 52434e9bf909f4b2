//! ClusterVersion blames the first manifest of a type that does not exist yet.

use mustsee_cluster::kube::Operator;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "missing-api-type",
    explanation: "`Could not update servicemonitor ...: the server does not recognize this resource` names \
                  an innocent object. The type is missing because monitoring, or the control plane under \
                  it, is failing, and the finding goes to that operator. If no operator is failing, the \
                  missing type itself is reported.",
    needs: Needs::Kinds(&[kinds::CLUSTER_VERSION]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let hits = graph.hits(pattern!(concat!(
        r#"Could not update (\w+) "([^"]+)" \(\d+ of \d+\): the server does not recognize"#,
        r#" this resource"#
    )));
    let Some(hit) = hits.first().filter(|hit| hit.fault.is_lasting) else { return Vec::new() };
    let (kind, path) = (hit.part(1), hit.part(2));
    let is_monitoring = matches!(kind, "servicemonitor" | "prometheusrule");
    let provider = if is_monitoring { "monitoring" } else { "openshift-apiserver" };
    let operators = graph.faults_of(kinds::CLUSTER_OPERATOR).map(|fault| (fault, Operator(fault.object)));
    let failing = operators.filter(|(_, operator)| {
        operator.health() == mustsee_api::Health::Bad
            && (operator.run_level() < 50 || operator.0.name() == provider)
    });
    let (namespace, name) = path.split_once('/').unwrap_or(("", path));
    let blamed = kinds::Kind::new(
        if is_monitoring { "monitoring.coreos.com" } else { "" },
        if kind == "servicemonitor" { "ServiceMonitor" } else { kind },
    )
    .subject(namespace, name);
    let lead = Draft::new(Standing::FalseLead, &blamed, format!("{blamed} is not at fault")).detail(
        "It is only the first manifest of a type that the API server does not serve yet. Its namespace and \
         its operator have nothing to do with it.",
    );
    let cause = match failing.min_by_key(|(_, operator)| operator.run_level()) {
        Some((fault, _)) => Draft::new(
            Standing::Cause,
            fault.subject(),
            format!("{} is failing, so the {kind} type was never registered", fault.subject()),
        )
        .detail(format!(
            "The type appears only once {provider} runs, which needs a working control plane. The operator \
             says: {}",
            innermost(fault.clues[0].text())
        ))
        .since(fault.since)
        .resting_on([fault.subject()])
        .citing([fault.clues[0].cite()]),
        None => {
            let subject = if is_monitoring {
                kinds::CRD.subject("", &format!("{kind}s.monitoring.coreos.com"))
            } else {
                hit.subject().clone()
            };
            Draft::new(Standing::Cause, &subject, format!("The API server does not serve the {kind} type"))
                .detail(format!(
                    "{provider} should provide it, and no failing operator shows why it does not."
                ))
                .confidence(Confidence::Possible)
                .resting_on([hit.subject()])
        }
    };
    let cause = cause.remedy(
        "Read that operator's pods and logs, and mend it. The manifest is then applied by itself.",
        "None: this changes nothing.",
    );
    vec![
        cause.covering([hit.subject()]).citing([hit.cite()]).unproven("oc adm inspect clusteroperators"),
        lead.citing([hit.cite()]),
    ]
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn the_operator_that_provides_the_type_is_blamed() {
        let mut sketch = degraded("monitoring", "Failed to rollout the stack");
        assert_eq!(RULE.roles(&sketch), []);
        let message = "Could not update servicemonitor \"a/b\" (1 of 2): the server does not recognize this \
                       resource, check extension API servers";
        RULE.blames(
            sketch.set(
                "ClusterVersion",
                "",
                condition("Failing", 60, "UpdatePayloadResourceTypeMissing", message),
            ),
            "ClusterOperator monitoring",
        );
    }
}
