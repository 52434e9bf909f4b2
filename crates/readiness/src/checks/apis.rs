//! APIs that the update removes, and who still calls them.

use std::cmp::Reverse;

use mustsee_cluster::kube::{ApiRequests, Calls};

use super::prelude::*;
use crate::releases;

/// These watch every API that is served, and stop when it goes. They also call as `system:admin`.
const HARMLESS_AGENTS: [&str; 2] = ["kube-controller-manager", "cluster-policy-controller"];
/// It rewrites stored objects once, when a release asks it to.
const MIGRATOR: &str = "system:serviceaccount:openshift-kube-storage-version-migrator:";
const LISTED_CALLERS: usize = 5;

pub fn removed(plan: &Plan<'_>, found: &mut Found) {
    let counts = plan.cluster.all(kinds::API_REQUEST_COUNT);
    if counts.len() == 0
        && plan
            .minors
            .iter()
            .any(|&minor| minor > releases::NEWEST_KNOWN || !releases::of(minor).removed_apis.is_empty())
    {
        return found.lacks("APIRequestCounts", "oc get apirequestcounts -o yaml");
    }
    for requests in counts.map(ApiRequests) {
        // The field is a Kubernetes version, and is often missing.
        let stated = Some(requests.0)
            .filter(|count| count.mentions("removedInRelease"))
            .and_then(|count| Minor::parse(&count.at("status.removedInRelease").to_string()));
        let removes = |minor: &&Minor| {
            stated.map_or_else(
                || releases::of(**minor).removes(requests.api()),
                |stated| stated == minor.kubernetes(),
            )
        };
        let Some(&minor) = plan.minors.iter().find(removes).filter(|_| requests.total() > 0) else {
            continue;
        };
        let (harmless, calls): (Vec<_>, Vec<_>) = requests
            .calls()
            .filter(|calls| calls.count() > 0)
            .partition(|calls| HARMLESS_AGENTS.iter().any(|agent| calls.user_agent().starts_with(agent)));
        if !calls.is_empty() || harmless.is_empty() {
            found.add(still_called(requests, minor, calls));
        }
    }
}

fn still_called(requests: ApiRequests<'_>, minor: Minor, calls: Vec<Calls<'_>>) -> Item {
    let is_migration = !calls.is_empty() && calls.iter().all(|calls| calls.user().starts_with(MIGRATOR));
    let is_of_operators = !calls.is_empty()
        && calls.iter().all(|calls| calls.user().starts_with("system:serviceaccount:openshift-"));
    let (severity, remedy) = match is_migration {
        false if is_of_operators => (
            Warning,
            format!(
                "Only operators call it. OpenShift's own are updated with the release, and need nothing from you. Update any that you installed to a version that supports {minor}."
            ),
        ),
        true => (
            Note,
            "Nothing: the platform's storage migrator calls it once, and needs it no longer.".to_owned(),
        ),
        false => (
            Warning,
            format!(
                "Move each caller to the newer version of the API before the update to {minor}. Nothing stops the update, and their calls then fail."
            ),
        ),
    };
    let total = |calls: &[Calls<'_>]| calls.iter().map(|calls| calls.count()).sum::<i64>();
    let by_caller = calls.into_iter().into_group_map_by(|calls| (calls.user(), calls.user_agent()));
    let callers =
        by_caller.into_iter().sorted_by_key(|(caller, calls)| (Reverse(total(calls)), *caller)).collect_vec();
    let described = callers.iter().take(LISTED_CALLERS).map(|((user, agent), calls)| {
        let verbs = calls.iter().flat_map(|calls| calls.by_verb()).map(|(verb, _)| verb).unique().join(", ");
        format!("{user} ({agent}): {} ({verbs}).", count_of(total(calls) as usize, "request"))
    });
    let who = Some(some_of(callers.iter().map(|((user, _), _)| *user)))
        .filter(|who| !who.is_empty())
        .unwrap_or("a caller that is not recorded".into());
    let more = callers.len().saturating_sub(LISTED_CALLERS);
    let more = (more > 0).then(|| format!("And {more} more."));
    Item::new(severity, requests.0.subject(), format!("{minor} removes {}, which is still called by {who}", requests.0.name()))
        .detail(described.chain(more).chain(["The counts cover 24 hours and the busiest callers.".to_owned()]).join(" "))
        .remedy(remedy)
        .confirm("List its callers now", commands::on(requests.0.subject(), "get", r#"-o jsonpath='{range .status.last24h[*].byNode[*].byUser[*]}{.username}{" "}{.userAgent}{"\n"}{end}' | sort -u"#))
        .citing(callers.iter().map(|(_, calls)| calls[0].0.get("username").cite()).take(LISTED_CALLERS))
        .citing([requests.0.at("status.requestCount").cite()])
}
