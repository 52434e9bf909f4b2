//! OpenShift's kinds. Most have printer columns, but their definitions are not in every input.

use mustsee_cluster::kube::{Condition, Operator, Pool};
use mustsee_cluster::{Object, kinds};

use super::Cells;
use super::values::created;
use crate::tables::cells::age;

pub(super) fn cells(object: Object<'_>) -> Option<Cells> {
    let text = |path: &str| object.at(path).to_string();
    let count = |path: &str| object.at(path).int().to_string();
    let status = |name: &str| object.condition(name).map_or("", Condition::status).to_owned();
    let since = |name: &str| age(object.condition(name).and_then(Condition::since), object);
    let created = created(object);
    Some(match object.kind() {
        kinds::CLUSTER_OPERATOR => {
            let operator = Operator(object);
            vec![
                ("VERSION", operator.version().into()),
                ("AVAILABLE", status("Available")),
                ("PROGRESSING", status("Progressing")),
                ("DEGRADED", operator.degraded_condition().map_or("", Condition::status).into()),
                ("SINCE", since("Available")),
                ("MESSAGE", operator.worst_condition().map_or("", Condition::message).into()),
            ]
        }
        kinds::CLUSTER_VERSION => vec![
            (
                "VERSION",
                object
                    .at("status.history")
                    .item_with("state", "Completed")
                    .map(|entry| entry.get("version").to_string())
                    .unwrap_or_default(),
            ),
            ("AVAILABLE", status("Available")),
            ("PROGRESSING", status("Progressing")),
            ("SINCE", since("Progressing")),
            ("STATUS", object.condition("Progressing").map_or("", Condition::message).into()),
        ],
        kinds::POOL => vec![
            ("CONFIG", text("status.configuration.name")),
            ("UPDATED", status("Updated")),
            ("UPDATING", status("Updating") + if Pool(object).is_paused() { "(paused)" } else { "" }),
            ("DEGRADED", status("Degraded")),
            ("MACHINECOUNT", count("status.machineCount")),
            ("READYMACHINECOUNT", count("status.readyMachineCount")),
            ("UPDATEDMACHINECOUNT", count("status.updatedMachineCount")),
            ("DEGRADEDMACHINECOUNT", count("status.degradedMachineCount")),
            created,
        ],
        kinds::ROUTE => vec![
            ("HOST/PORT", text("spec.host")),
            ("SERVICES", text("spec.to.name")),
            ("PORT", text("spec.port.targetPort")),
            ("TERMINATION", text("spec.tls.termination")),
        ],
        kinds::MACHINE => vec![
            ("PHASE", text("status.phase")),
            ("NODE", text("status.nodeRef.name")),
            created,
            ("+ERROR", text("status.errorMessage")),
        ],
        kinds::CSV => vec![
            ("DISPLAY", text("spec.displayName")),
            ("VERSION", text("spec.version")),
            ("REPLACES", text("spec.replaces")),
            ("PHASE", text("status.phase")),
        ],
        _ => return None,
    })
}
