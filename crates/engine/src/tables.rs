//! Operators, pools and nodes with `oc`'s columns, unhealthy first.

use std::cmp::Reverse;

use mustsee_api::{Health, Row, Table, shorten};
use mustsee_cluster::kube::Condition;
use mustsee_cluster::{Cluster, Object};

const MESSAGE_CHARACTERS: usize = 600;

pub fn operators(cluster: &Cluster) -> Table {
    let rows = cluster.operators().map(|operator| {
        let object = operator.0;
        let cells = [
            operator.version().to_owned(),
            status(object.condition("Available")),
            status(object.condition("Progressing")),
            status(operator.degraded_condition()),
            object
                .condition("Available")
                .and_then(Condition::age)
                .map(|age| age.to_string())
                .unwrap_or_default(),
            shorten(operator.worst_condition().map_or("", Condition::message), MESSAGE_CHARACTERS),
        ];
        (object, operator.health(), cells)
    });
    table(["VERSION", "AVAILABLE", "PROGRESSING", "DEGRADED", "SINCE", "MESSAGE"], rows)
}

pub fn pools(cluster: &Cluster) -> Table {
    let rows = cluster.pools().map(|pool| {
        let object = pool.0;
        let [updated, updating, degraded] =
            ["Updated", "Updating", "Degraded"].map(|name| status(object.condition(name)));
        let counts = ["machineCount", "readyMachineCount", "updatedMachineCount", "degradedMachineCount"];
        let [all, ready, current, failed] = counts.map(|key| pool.count(key).to_string());
        let updating = if pool.is_paused() { format!("{updating} (paused)") } else { updating };
        let config = object.at("status.configuration.name").to_string();
        (
            object,
            pool.health(),
            [config, updated, updating, degraded, all, ready, current, failed, age(object)],
        )
    });
    table(
        ["CONFIG", "UPDATED", "UPDATING", "DEGRADED", "MACHINES", "READY", "UP TO DATE", "FAILED", "AGE"],
        rows,
    )
}

pub fn nodes(cluster: &Cluster) -> Table {
    let rows = cluster.nodes().map(|node| {
        (
            node.0,
            node.health(),
            [node.status(), node.roles().join(","), age(node.0), node.kubelet_version().to_string()],
        )
    });
    table(["STATUS", "ROLES", "AGE", "VERSION"], rows)
}

fn table<'c, const N: usize>(
    columns: [&str; N],
    rows: impl Iterator<Item = (Object<'c>, Health, [String; N])>,
) -> Table {
    let row = |(object, health, cells): (Object<'c>, Health, [String; N])| Row {
        subject: object.subject().clone(),
        health,
        cells: [object.name().to_owned()].into_iter().chain(cells).collect(),
    };
    let mut rows: Vec<Row> = rows.map(row).collect();
    rows.sort_by_key(|row| Reverse(row.health));
    Table { columns: ["NAME"].into_iter().chain(columns).map(str::to_owned).collect(), rows }
}

fn status(condition: Option<Condition<'_>>) -> String {
    condition.map_or("", Condition::status).to_owned()
}

fn age(object: Object<'_>) -> String {
    object.created().map(|created| (object.cluster().now() - created).to_string()).unwrap_or_default()
}
