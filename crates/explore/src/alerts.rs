//! The page of one alert.

use mustsee_api::{AlertInstance, AlertPage};
use mustsee_cluster::kube::Alert;
use mustsee_cluster::{Cluster, kinds};
use mustsee_signatures::Catalogue;

use crate::tables::kind_named;

pub fn alert(cluster: &Cluster, packs: &Catalogue, name: &str) -> Result<AlertPage, String> {
    let all = cluster.alerts_with_pending().unwrap_or_default();
    let named: Vec<_> = all.iter().filter(|alert| alert.label("alertname") == name).collect();
    let first = named.first().ok_or("The input has no alert of that name.")?;
    Ok(AlertPage {
        note: packs.alert(name).map(|note| (note.meaning.clone(), note.check.clone())),
        expression: first.expression.clone(),
        runbook: first.runbook.clone(),
        instances: named.iter().map(|alert| instance(cluster, alert)).collect(),
    })
}

fn instance(cluster: &Cluster, alert: &Alert) -> AlertInstance {
    let labels: Vec<_> =
        alert.labels.entries().iter().map(|(key, value)| (key.to_string(), value.to_string())).collect();
    let object = |(key, name): &(String, String)| {
        let kind = match &**key {
            "name" if alert.label("alertname").starts_with("ClusterOperator") => kinds::CLUSTER_OPERATOR,
            // These name what Prometheus scraped.
            "job" | "service" | "endpoint" => return None,
            _ => kind_named(cluster, key)?,
        };
        let object = cluster.get(kind, alert.label("namespace"), name).or(cluster.get(kind, "", name))?;
        Some(object.subject().clone())
    };
    AlertInstance {
        health: alert.health(),
        is_pending: alert.is_pending,
        since: alert.since,
        summary: alert.summary.clone(),
        objects: labels.iter().filter_map(object).collect(),
        labels,
        source: alert.source.clone(),
    }
}
