//! Tables across kinds and files: every object, every log, and how full each node is.

use itertools::Itertools;
use mustsee_api::{Health, LinkTarget, Source, byte_size};
use mustsee_cluster::{Cluster, kinds};

use super::cells::row_health;
use super::sheet::Sheet;
use super::topic_name;
use crate::usage;

pub(super) const OBJECTS: &str = "objects";
pub(super) const LOGS: &str = "logs";

pub(super) fn objects(cluster: &Cluster) -> Sheet {
    let mut sheet = Sheet::with_columns(&["NAME", "KIND"]);
    for kind in cluster.kinds().filter(|kind| kind.name != kinds::EVENT.name) {
        for object in cluster.all(kind) {
            let cells = [object.name().to_owned(), topic_name(kind)];
            sheet.push(
                LinkTarget::Object(object.subject().clone()),
                // Looking at the text first spares parsing what has no status.
                if object.mentions("status") { row_health(object, object.health()) } else { Health::Neutral },
                object.namespace(),
                cells,
            );
        }
    }
    sheet
}

pub(super) fn logs(cluster: &Cluster) -> Sheet {
    let mut sheet = Sheet::with_columns(&["LOG", "OF", "FILE", "SIZE"]);
    let of_nodes =
        cluster.node_logs().into_iter().sorted_by_key(|log| (log.node.is_none(), log.node.clone())).map(
            |log| {
                let of = log.node.as_ref().map_or("several nodes".into(), |node| format!("node/{node}"));
                ("", log.writer.name().to_owned(), of, log.member)
            },
        );
    let of_pods = cluster.logs().sorted_by_key(|(namespace, pod, _)| (*namespace, *pod)).map(
        |(namespace, pod, log)| {
            (namespace, log.container.clone(), format!("pod/{pod}"), cluster.bundle().member(log.member))
        },
    );
    for (namespace, writer, of, member) in of_nodes.chain(of_pods).filter(|(.., member)| member.size > 0) {
        let cells = [writer, of, member.file_name().to_owned(), byte_size(member.size)];
        sheet.push(LinkTarget::File(Source::file(&member.path)), Health::Neutral, namespace, cells);
    }
    sheet
}

pub(super) fn node_usage(cluster: &Cluster) -> Sheet {
    let mut sheet =
        Sheet::with_columns(&["NAME", "STATUS", "ROLES", "CPU REQUESTED", "MEMORY REQUESTED", "PODS"]);
    let pods = cluster.pods().into_group_map_by(|pod| pod.node_name());
    for node in cluster.nodes() {
        let usage = usage::of(&[node], pods.get(node.0.name()).map_or(&[], Vec::as_slice));
        let shares = usage.map(|usage| {
            usage.map_or("unknown".into(), |usage| format!("{}% of {}", usage.percent, usage.allocatable))
        });
        let cells =
            [node.0.name().to_owned(), node.status(), node.roles().join(",")].into_iter().chain(shares);
        sheet.push(LinkTarget::Object(node.0.subject().clone()), node.health(), "", cells);
    }
    sheet
}
