//! Features that a release removes. The operators' own guards arrive in patch releases, so this reads the fields.

use mustsee_cluster::Kind;

use super::prelude::*;

const IMAGE_POLICY: Kind<'static> = Kind::new("config.openshift.io", "ClusterImagePolicy");

pub fn removed(plan: &Plan<'_>, found: &mut Found) {
    for &minor in &plan.minors {
        match minor {
            Minor(4, 15) => network_plugin(plan, minor, "Kuryr", found),
            Minor(4, 16) => unservable_routes(plan, minor, found),
            Minor(4, 17) => network_plugin(plan, minor, "OpenShiftSDN", found),
            Minor(4, 19) => {
                cgroup_v1(plan, minor, found);
                rhel_workers(plan, minor, found);
            }
            Minor(4, 21) => image_policy(plan, minor, found),
            _ => {}
        }
    }
}

fn network_plugin(plan: &Plan<'_>, minor: Minor, removed: &str, found: &mut Found) {
    let of_operator =
        plan.cluster.config(kinds::NETWORK_OPERATOR).map(|network| network.at("spec.defaultNetwork.type"));
    let plugin = of_operator
        .or(plan.cluster.config(kinds::NETWORK_CONFIG).map(|network| network.at("status.networkType")));
    let Some(plugin) = plugin.filter(|plugin| !plugin.is_empty()) else {
        return found.lacks("Network", "oc get network.operator.openshift.io cluster -o yaml");
    };
    let migration = plugin.object.at("spec.migration.networkType");
    if plugin.str() == removed || !migration.is_empty() {
        let state = if migration.is_empty() {
            "the cluster uses it"
        } else {
            "the migration from it has not been finished"
        };
        let item =
            Item::new(Blocker, plugin.object.subject(), format!("{minor} removes {removed}, and {state}"));
        let item = item.remedy(format!("Migrate to OVN-Kubernetes while on {}.", minor.previous())).confirm(
            "Read the network's configuration",
            commands::on(plugin.object.subject(), "get", "-o yaml"),
        );
        found.add(item.citing([migration.or(plugin).cite()]));
    }
}

fn unservable_routes(plan: &Plan<'_>, minor: Minor, found: &mut Found) {
    if !plan.cluster.has(kinds::ROUTE) {
        found.lacks("Routes", "oc get routes -A -o yaml");
    }
    for route in plan.cluster.all(kinds::ROUTE) {
        let mut conditions =
            route.at("status.ingress").items().flat_map(|ingress| ingress.get("conditions").items());
        let Some(said) = conditions.find(|said| {
            said.get("type").str() == "UnservableInFutureVersions" && said.get("status").str() == "True"
        }) else {
            continue;
        };
        let item = Item::new(
            Blocker,
            route.subject(),
            format!("The router of {minor} cannot serve {}", route.subject()),
        )
        .detail(format!("It says: {}", brief(said.get("message").str())));
        found.add(
            item.remedy("Replace its SHA-1 certificate.")
                .confirm("Read its status", commands::describe(route.subject()))
                .citing([said.get("type").cite()]),
        );
    }
}

fn cgroup_v1(plan: &Plan<'_>, minor: Minor, found: &mut Found) {
    let Some(config) = plan.cluster.config(kinds::NODE_CONFIG) else {
        return found.lacks("nodes.config.openshift.io", "oc get nodes.config.openshift.io cluster -o yaml");
    };
    let mode = config.at("spec.cgroupMode");
    if mode.str() == "v1" {
        let item = Item::new(
            Blocker,
            config.subject(),
            format!("{minor} removes cgroup v1, and the cluster uses it"),
        )
        .remedy("Check that the workloads run under cgroup v2, then switch. Every node reboots.");
        found.add(
            item.fix(
                "Switch to cgroup v2",
                Fix::of(commands::merge_patch(config.subject(), r#"{"spec":{"cgroupMode":"v2"}}"#), "Every node drains and reboots, and programs that know only cgroup v1 misread their limits.", "Set it to v1 again before the update, which reboots every node again."),
            )
            .citing([mode.cite()]),
        );
    }
}

fn rhel_workers(plan: &Plan<'_>, minor: Minor, found: &mut Found) {
    let labels = plan
        .cluster
        .nodes()
        .map(|node| node.0.label("node.openshift.io/os_id"))
        .filter(|os| os.str() == "rhel")
        .collect_vec();
    if let Some(first) = labels.first() {
        let title = format!(
            "{minor} removes RHEL workers, and the cluster has {}: {}",
            labels.len(),
            some_of(labels.iter().map(|label| label.object.name()))
        );
        let item = Item::new(Blocker, first.object.subject(), title).remedy("Replace them with RHCOS nodes.");
        found.add(
            item.confirm("List them", oc!("oc get nodes -l node.openshift.io/os_id=rhel"))
                .citing(labels.iter().map(|label| label.cite())),
        );
    } else if plan.cluster.nodes().all(|node| node.0.is_partial()) {
        found.lacks("whole nodes", "oc get nodes -o yaml");
    }
}

fn image_policy(plan: &Plan<'_>, minor: Minor, found: &mut Found) {
    let is_own = |policy: &Object<'_>| {
        !policy.at("metadata.annotations").entries().any(|(key, _)| key.contains("release.openshift.io/"))
    };
    if let Some(policy) = plan.cluster.get(IMAGE_POLICY, "", "openshift").filter(is_own) {
        let item = Item::new(
            Blocker,
            policy.subject(),
            format!("{minor} brings a ClusterImagePolicy named openshift, and the cluster has its own"),
        );
        found.add(
            item.remedy("Create yours under another name, and delete this one.")
                .confirm("Save it", commands::on(policy.subject(), "get", "-o yaml"))
                .citing([policy.cite()]),
        );
    }
}
