//! Operators installed with OLM: how far they let the cluster go, and whether they are well.

use lazy_regex::regex;
use mustsee_api::Source;
use mustsee_cluster::Cluster;
use mustsee_cluster::syntax::{Keep, Syntax};

use super::prelude::*;

const COLLECT: &str = "oc adm inspect -A clusterserviceversions,subscriptions.operators.coreos.com";
const LIMIT: &str = "olm.maxOpenShiftVersion";

/// Without the copies that OLM puts in every namespace that an operator watches.
pub fn installed(cluster: &Cluster) -> impl Iterator<Item = Object<'_>> {
    // There can be thousands of copies, each too large to parse for this.
    let is_copy = |csv: &Object<'_>| {
        regex!(r#"(?m)^\s*"?olm\.copiedFrom"?: |reason"?: "?Copied"#).is_match(&csv.text())
    };
    cluster.all(kinds::CSV).filter(move |csv| !is_copy(csv))
}

/// A gather that asked for OLM's kinds in every namespace has the OperatorGroup of `openshift-operators`,
/// which no cluster operator names.
pub fn complete_list(cluster: &Cluster) -> Option<Source> {
    let is_whole = cluster.asked_for_all(kinds::NODE, "")
        && (cluster.within(kinds::OPERATOR_GROUP, "openshift-operators").len() > 0
            || cluster.has(kinds::SUBSCRIPTION));
    let is_intact = !cluster.unreadable().iter().any(|part| part.path.contains("clusterserviceversions"));
    let has_each = cluster.all(kinds::SUBSCRIPTION).all(|subscription| {
        let name = subscription.at("status.installedCSV").text();
        name.is_none_or(|name| cluster.get(kinds::CSV, subscription.namespace(), name).is_some())
    });
    let sibling = installed(cluster).next().filter(|_| is_whole && is_intact && has_each);
    sibling.map(|csv| Source::file(csv.path()))
}

pub fn limits(plan: &Plan<'_>, found: &mut Found) {
    for csv in installed(plan.cluster) {
        let annotation = csv.annotation("operatorframework.io/properties");
        let properties = Syntax::Json.parse(annotation.str(), Keep::Whole).unwrap_or_default();
        let limits = properties
            .get("properties")
            .items()
            .iter()
            .filter(|property| property.get("type").str() == LIMIT);
        let limits = limits.map(|limit| limit.get("value").to_string()).collect_vec();
        // 4.10 as a JSON number would lose its zero.
        let written = regex!(r#"olm\.maxOpenShiftVersion",\s*"value":\s*([0-9.]+)|"value":\s*([0-9.]+),\s*"type":\s*"olm\.maxOpenShiftVersion"#).captures(annotation.str());
        let limit = written
            .and_then(|found| found.get(1).or(found.get(2)))
            .map(|number| number.as_str())
            .or(limits.first().map(String::as_str));
        let Some(limit) = limit else { continue };
        let valid = Minor::parse(limit)
            .filter(|_| limits.len() == 1 && regex!(r"^v?[0-9]+\.[0-9]+(?:\.0)?$").is_match(limit));
        let title = match (valid, plan.minors.iter().find(|&&minor| Some(minor) > valid)) {
            (Some(limit), Some(minor)) => {
                format!("{} supports OpenShift up to {limit}, which blocks {minor}", csv.name())
            }
            (None, _) => {
                format!("{} has a malformed or repeated {LIMIT}, which blocks every minor update", csv.name())
            }
            _ => continue,
        };
        let item = Item::new(Blocker, csv.subject(), title)
            .remedy("Update the operator to a version that supports the target, or remove it.");
        found.add(
            item.confirm(
                "Find its Subscription and channel",
                oc!("oc -n {} get subscriptions.operators.coreos.com", csv.namespace()),
            )
            .citing([annotation.cite_words(LIMIT)]),
        );
    }
    // OLM's own condition speaks of the next minor only.
    let has_word = plan.minors.len() == 1
        && plan
            .cluster
            .operator("operator-lifecycle-manager")
            .is_some_and(|olm| olm.0.condition("Upgradeable").is_some());
    if complete_list(plan.cluster).is_none() && !has_word {
        found.lacks("full list of ClusterServiceVersions", COLLECT);
    }
}

pub fn health(plan: &Plan<'_>, found: &mut Found) {
    for csv in installed(plan.cluster)
        .filter(|csv| csv.at("status.phase").text().is_some_and(|phase| phase != "Succeeded"))
    {
        let phase = csv.at("status.phase");
        let item = Item::new(Warning, csv.subject(), format!("{} is {phase}", csv.subject()))
            .detail(format!("It says: {}", brief(csv.at("status.message").str())));
        found.add(
            item.remedy("Let it finish or fix it, so that its trouble is not taken for the update's.")
                .confirm("Read its status", commands::describe(csv.subject()))
                .citing([phase.cite()]),
        );
    }
    for subscription in plan.cluster.all(kinds::SUBSCRIPTION) {
        let (current, installed) =
            (subscription.at("status.currentCSV"), subscription.at("status.installedCSV"));
        if !current.is_empty() && current.str() != installed.str() {
            let install_plan = subscription
                .at("status.installPlanRef.name")
                .text()
                .filter(|_| subscription.at("spec.installPlanApproval").str() == "Manual");
            let approve = install_plan.and_then(|name| {
                oc!(
                    r#"oc -n {} patch installplan/{} --type=merge -p '{"spec":{"approved":true}}'"#,
                    subscription.namespace(),
                    name
                )
            });
            let item = Item::new(
                Warning,
                subscription.subject(),
                format!("{} has not yet installed {current}", subscription.subject()),
            )
            .remedy("Finish the operator's update before the cluster's.");
            found.add(
                item.confirm("Read its status", commands::describe(subscription.subject()))
                    .fix(
                        "Approve its InstallPlan",
                        Fix::of(
                            approve,
                            "Every operator in that InstallPlan is updated at once.",
                            "It cannot be undone: OLM does not downgrade.",
                        ),
                    )
                    .citing([current.cite()]),
            );
        }
    }
    if complete_list(plan.cluster).is_none() {
        found.lacks("full list of ClusterServiceVersions", COLLECT);
    }
}
