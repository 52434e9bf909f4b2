//! Prometheus has a critical alert firing.

use mustsee_cluster::kube::Alert;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "critical-alert",
    explanation: "A critical alert fires. It is a risk beside any failing operator, pod or node, which it \
                  may only repeat, and a possible cause when nothing else is wrong. Warnings, pending \
                  alerts and those that restate an operator's condition do not count.",
    needs: Needs::Other(|cluster| cluster.alerts().is_none().then_some("list of alerts")),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let alerts = graph.cluster.alerts().unwrap_or_default();
    let critical = alerts.iter().filter(|alert| {
        alert.label("severity") == "critical" && !alert.label("alertname").starts_with("ClusterOperator")
    });
    let standing =
        if graph.faults.iter().any(|fault| fault.is_lasting) { Standing::Risk } else { Standing::Everyday };
    let draft = |alerts: Vec<&Alert>| {
        let (first, name) = (alerts[0], alerts[0].label("alertname"));

        Draft::new(
            standing,
            &first.subject(),
            format!("Critical alert {name} is firing{}", graph.duration(first.since)),
        )
        .detail(brief(&first.summary))
        .remedy("Follow the alert's runbook.", "See the runbook.")
        .confidence(Confidence::Probable)
        .since(first.since)
        .citing([first.source.clone()])
    };
    grouped(critical, |alert| alert.label("alertname").to_owned()).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn only_a_firing_alert_counts() {
        let in_state = |state| {
            let reply = json!({
                "data": {
                    "alerts": [{"state": state, "labels": {"alertname": "DiskFull", "severity": "critical"}}],
                },
            });
            healthy().file("monitoring/alerts.json", &reply.to_string()).clone()
        };
        RULE.blames(&in_state("firing"), "Alert DiskFull");
        assert_eq!(RULE.roles(&in_state("pending")), []);
    }
}
