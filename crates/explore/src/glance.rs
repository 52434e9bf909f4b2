//! The cluster at a glance: nodes by pool, operators, capacity and alerts.

use std::cmp::Reverse;

use itertools::Itertools;
use mustsee_api::{Glance, LinkTarget, Tile};
use mustsee_cluster::kube::Node;
use mustsee_cluster::{Cluster, Object, kinds};

use crate::usage;

pub fn glance(cluster: &Cluster) -> Glance {
    let tile = |object: Object<'_>| Tile {
        label: object.name().to_owned(),
        health: object.health(),
        target: LinkTarget::Object(object.subject().clone()),
    };
    let pool_of = |node: &Node<'_>| {
        node.pool()
            .map_or(if node.is_control_plane() { "control plane" } else { "other nodes" }, |pool| {
                pool.0.name()
            })
            .to_owned()
    };
    let pools = cluster.nodes().into_group_map_by(pool_of).into_iter();
    let pools = pools.sorted_by_key(|(name, nodes)| (!nodes[0].is_control_plane(), name.clone()));
    let placed = cluster.pods().filter(|pod| cluster.node(pod.node_name()).is_some()).collect_vec();
    let alerts = cluster.alerts().map(|alerts| {
        let worst_first = alerts
            .iter()
            .sorted_by_key(|alert| Reverse(alert.health()))
            .unique_by(|alert| alert.label("alertname"));
        worst_first
            .map(|alert| Tile {
                label: alert.label("alertname").to_owned(),
                health: alert.health(),
                target: LinkTarget::Alert(alert.label("alertname").to_owned()),
            })
            .collect()
    });
    Glance {
        pools: pools
            .map(|(name, nodes)| (name, nodes.into_iter().map(|node| tile(node.0)).collect()))
            .collect(),
        operators: cluster.all(kinds::CLUSTER_OPERATOR).map(tile).collect(),
        capacity: usage::of(&cluster.nodes().collect_vec(), &placed).into_iter().flatten().collect(),
        alerts,
    }
}
