//! The operators that OLM installed, and what holds each one's update.

use mustsee_api::{Health, LinkTarget};
use mustsee_cluster::{Cluster, Kind, Object, kinds};

use super::sheet::Sheet;

const INSTALL_PLAN: Kind<'static> = Kind::new(kinds::SUBSCRIPTION.group, "InstallPlan");

pub(super) fn installed(cluster: &Cluster) -> Sheet {
    let mut sheet =
        Sheet::with_columns(&["NAME", "CHANNEL", "INSTALLED", "PENDING", "APPROVAL", "BLOCKED BY"]);
    let mut push = |object: Object<'_>, health, cells: [&str; 6]| {
        sheet.push(
            LinkTarget::Object(object.subject().clone()),
            health,
            object.namespace(),
            cells.map(str::to_owned),
        );
    };
    for subscription in cluster.all(kinds::SUBSCRIPTION) {
        let [installed, current] =
            ["status.installedCSV", "status.currentCSV"].map(|path| subscription.at(path).str());
        let pending = if current == installed { "" } else { current };
        let csv = cluster.get(kinds::CSV, subscription.namespace(), installed);
        let (health, obstacle) = obstacle(subscription).unwrap_or_else(|| match csv.map(state) {
            Some((Health::Good, _)) | None if !pending.is_empty() => (Health::Busy, String::new()),
            Some(state) => state,
            None => (Health::Unknown, String::new()),
        });
        let approval = subscription.at("spec.installPlanApproval").text().unwrap_or("Automatic");
        let channel = subscription.at("spec.channel").str();
        push(subscription, health, [subscription.name(), channel, installed, pending, approval, &obstacle]);
    }
    // OLM copies a CSV into every namespace that its operator watches.
    for csv in cluster.all(kinds::CSV).filter(|csv| !csv.mentions("olm.copiedFrom")) {
        let is_its = |subscription: Object<'_>| {
            ["status.installedCSV", "status.currentCSV"]
                .iter()
                .any(|path| subscription.at(path).str() == csv.name())
        };
        if csv.at("status.reason").str() != "Copied"
            && !cluster.within(kinds::SUBSCRIPTION, csv.namespace()).any(is_its)
        {
            let (health, obstacle) = state(csv);
            push(csv, health, [csv.name(), "", csv.at("spec.version").str(), "", "", &obstacle]);
        }
    }
    sheet
}

fn state(csv: Object<'_>) -> (Health, String) {
    match csv.at("status.phase").str() {
        "Succeeded" => (Health::Good, String::new()),
        "" => (Health::Unknown, String::new()),
        phase => {
            let health = if phase == "Failed" { Health::Bad } else { Health::Busy };
            (health, format!("Its CSV is {phase}: {}", csv.at("status.message")))
        }
    }
}

fn obstacle(subscription: Object<'_>) -> Option<(Health, String)> {
    let (cluster, namespace) = (subscription.cluster(), subscription.namespace());
    let mut conditions = subscription.conditions().filter(|condition| condition.status() == "True");
    if let Some(failure) = conditions.find(|condition| condition.name().ends_with("Failed")) {
        return Some((Health::Bad, format!("{}: {}", failure.name(), failure.message())));
    }
    let plan = subscription.at("status.installPlanRef.name").str();
    let waits = match cluster.get(INSTALL_PLAN, namespace, plan) {
        Some(plan) => plan.at("status.phase").str() == "RequiresApproval",
        None => subscription
            .condition_is("InstallPlanPending", "True")
            .is_some_and(|pending| pending.reason() == "RequiresApproval"),
    };
    let is_manual = |subscription: &Object<'_>| subscription.at("spec.installPlanApproval").str() == "Manual";
    // One InstallPlan serves a whole namespace, and is Manual if any Subscription there is.
    let shared = match cluster.within(kinds::SUBSCRIPTION, namespace).find(is_manual) {
        _ if is_manual(&subscription) => String::new(),
        Some(other) => format!(", because Subscription {} in this namespace is Manual", other.name()),
        None => ", although this Subscription is Automatic".into(),
    };
    waits.then(|| (Health::Warning, format!("InstallPlan {plan} waits for approval{shared}")))
}
