//! Whether the MCPs and their nodes can take an update.

use mustsee_api::Health;
use mustsee_cluster::kube::Node;

use super::prelude::*;

/// Says so if the MCPs count more nodes than the input has.
pub fn lacks_nodes(plan: &Plan<'_>, found: &mut Found) -> bool {
    let counted: i64 = plan.cluster.pools().map(|pool| pool.count("machineCount")).sum();
    let collected = plan.cluster.nodes().count() as i64;
    if collected < counted {
        let reason = format!("the input has {collected} of the {counted} nodes that the MCPs count");
        found.cannot_tell(reason, Some("oc get nodes -o yaml"));
    }
    collected < counted
}

pub fn pools(plan: &Plan<'_>, found: &mut Found) {
    if plan.cluster.topology() == Topology::Hosted {
        return found.is_moot();
    }
    if let Some(name) =
        ["master", "worker"].into_iter().find(|name| plan.cluster.get(kinds::POOL, "", name).is_none())
    {
        found.lacks(&format!("MCP {name}"), "oc get machineconfigpools -o yaml");
    }
    for pool in plan.cluster.pools() {
        let (subject, name) = (pool.0.subject(), pool.0.name());
        if let Some(degraded) = pool.degraded() {
            let item = Item::new(Blocker, subject, format!("MCP {name} is Degraded")).detail(format!(
                "The machine-config operator does not finish while any MCP is. It says: {}",
                brief(degraded.message())
            ));
            found.add(
                item.remedy("Fix the node or the MachineConfig that it names.")
                    .confirm("Read its conditions", commands::describe(subject))
                    .citing([degraded.cite()]),
            );
        }
        if pool.is_paused() {
            let (severity, detail) = match pool.is_required_for_update() {
                true => (Blocker, "The update would start, and could not finish."),
                false if pool.count("machineCount") == 0 => (Note, "It has no nodes."),
                false => (
                    Warning,
                    "The update finishes without it, and its nodes stay on the old release until it is unpaused.",
                ),
            };
            let item = Item::new(severity, subject, format!("MCP {name} is paused"))
                .detail(detail)
                .remedy("Unpause it, unless that is planned. Any pending change then reboots its nodes.");
            found.add(
                item.fix("Unpause the MCP", fixes::unpause(subject))
                    .citing([pool.0.at("spec.paused").cite()]),
            );
        } else if pool.is_behind() && pool.degraded().is_none() {
            let title = format!(
                "MCP {name} is still updating: {} of {} nodes are done",
                pool.count("updatedMachineCount"),
                pool.count("machineCount")
            );
            found.add(
                Item::new(Warning, subject, title)
                    .remedy("Let it finish first.")
                    .confirm("Watch it", commands::get(subject))
                    .citing([pool.0.at("status.updatedMachineCount").cite()]),
            );
        }
    }
}

pub fn nodes(plan: &Plan<'_>, found: &mut Found) {
    if !plan.cluster.has(kinds::NODE) {
        return found.lacks("nodes", "oc get nodes -o yaml");
    }
    lacks_nodes(plan, found);
    for node in plan.cluster.nodes() {
        let subject = node.0.subject();
        // The update waits for the master pool, in which one node may be unavailable at a time.
        let halts = if node.is_control_plane() && node.not_ready().is_some() { Blocker } else { Warning };
        let unavailable = |state: &str| {
            let pool = node.pool().map_or("its MCP".to_owned(), |pool| format!("MCP {}", pool.0.name()));
            Item::new(halts, subject, format!("{subject} is {state}")).detail(format!("It counts against the maxUnavailable of {pool}, which is 1 unless it was raised, so the MCP may not move."))
        };
        if let Some(ready) = node.not_ready() {
            found.add(
                unavailable("NotReady")
                    .remedy("Bring it back, or replace it.")
                    .confirm("Read its conditions", commands::describe(subject))
                    .citing([ready.cite()]),
            );
        } else if node.is_cordoned() && !node.is_changing_config() {
            let item = unavailable("cordoned").remedy("Find out who cordoned it and why, then uncordon it.");
            found.add(
                item.fix("Uncordon it", fixes::uncordon(&subject.name))
                    .citing([node.0.at("spec.unschedulable").cite()]),
            );
        } else if let Some(pressure) = node.0.conditions().find(|condition| condition.health() == Health::Bad)
        {
            let item = Item::new(Warning, subject, format!("{subject} has {}", pressure.name()))
                .remedy("Relieve it first: an update pulls images to every node, and moves pods.");
            found.add(
                item.confirm("Read its conditions", commands::describe(subject)).citing([pressure.cite()]),
            );
        }
    }
}

pub fn skew(plan: &Plan<'_>, found: &mut Found) {
    if plan.cluster.nodes().all(|node| node.kubelet_minor().is_none()) {
        return found.lacks("kubelet versions", "oc get nodes -o yaml");
    }
    lacks_nodes(plan, found);
    let (next, server) = (plan.minors[0], plan.minors[0].kubernetes());
    let oldest = plan.cluster.oldest_kubelet_for(server);
    let behind =
        plan.cluster.nodes().filter(|node| node.kubelet_minor().is_some_and(|kubelet| kubelet < oldest));
    let pool_name = |node: &Node<'_>| node.pool().map(|pool| pool.0.name().to_owned());
    for (_, nodes) in behind.into_group_map_by(pool_name).into_iter().sorted_by(|a, b| a.0.cmp(&b.0)) {
        let (pool, names) = (nodes[0].pool(), some_of(nodes.iter().map(|node| node.0.name())));
        let title = format!(
            "{next} needs kubelet {oldest} or later, and the cluster has {} at {}",
            count_of(nodes.len(), "node"),
            nodes[0].kubelet_version()
        );
        let item = Item::new(Blocker, pool.map_or(nodes[0].0, |pool| pool.0).subject(), title)
            .detail(format!("They are {names}."))
            .remedy("Let them update to the current release, or replace them.");
        let unpause = pool.filter(|pool| pool.is_paused()).and_then(|pool| fixes::unpause(pool.0.subject()));
        found.add(
            item.confirm("List the versions", oc!("oc get nodes"))
                .fix("Unpause the MCP", unpause)
                .citing(nodes.iter().take(3).map(|node| node.kubelet_version().cite())),
        );
    }
}
