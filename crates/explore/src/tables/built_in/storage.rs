//! Volumes, claims and their drivers.

use itertools::Itertools;
use mustsee_cluster::{Field, Kind, Object, kinds};

use super::Cells;
use super::values::{created, listed, or};

const GROUP: &str = "storage.k8s.io";

pub(super) fn cells(object: Object<'_>) -> Option<Cells> {
    let text = |path: &str| object.at(path).to_string();
    let flag = |path: &str| object.at(path).is_true().to_string();
    let created = created(object);
    let status = || {
        (
            "STATUS",
            if object.at("metadata.deletionTimestamp").is_empty() {
                text("status.phase")
            } else {
                "Terminating".into()
            },
        )
    };
    let class = || {
        (
            "STORAGECLASS",
            object
                .annotation("volume.beta.kubernetes.io/storage-class")
                .or(object.at("spec.storageClassName"))
                .to_string(),
        )
    };
    let attributes = || ("VOLUMEATTRIBUTESCLASS", or(object.at("spec.volumeAttributesClassName"), "<unset>"));
    let mode = || ("+VOLUMEMODE", or(object.at("spec.volumeMode"), "<unset>"));
    Some(match object.kind() {
        kinds::CLAIM => vec![
            status(),
            ("VOLUME", text("spec.volumeName")),
            ("CAPACITY", text("status.capacity.storage")),
            ("ACCESS MODES", access_modes(object.at("status.accessModes"))),
            class(),
            attributes(),
            created,
            mode(),
        ],
        kinds::VOLUME => vec![
            ("CAPACITY", text("spec.capacity.storage")),
            ("ACCESS MODES", access_modes(object.at("spec.accessModes"))),
            ("RECLAIM POLICY", text("spec.persistentVolumeReclaimPolicy")),
            status(),
            (
                "CLAIM",
                ["namespace", "name"]
                    .iter()
                    .filter_map(|key| object.at("spec.claimRef").get(key).text())
                    .join("/"),
            ),
            class(),
            attributes(),
            ("REASON", text("status.reason")),
            created,
            mode(),
        ],
        kinds::STORAGE_CLASS => vec![
            ("PROVISIONER", text("provisioner")),
            ("RECLAIMPOLICY", or(object.at("reclaimPolicy"), "Delete")),
            ("VOLUMEBINDINGMODE", or(object.at("volumeBindingMode"), "Immediate")),
            ("ALLOWVOLUMEEXPANSION", flag("allowVolumeExpansion")),
            created,
        ],
        Kind { group: GROUP, name: "CSINode" } => {
            vec![("DRIVERS", object.at("spec.drivers").items().len().to_string()), created]
        }
        Kind { group: GROUP, name: "CSIDriver" } => {
            let audiences =
                object.at("spec.tokenRequests").items().map(|request| request.get("audience")).join(",");
            vec![
                ("ATTACHREQUIRED", or(object.at("spec.attachRequired"), "true")),
                ("PODINFOONMOUNT", flag("spec.podInfoOnMount")),
                ("STORAGECAPACITY", flag("spec.storageCapacity")),
                (
                    "TOKENREQUESTS",
                    if object.at("spec.tokenRequests").is_empty() { "<unset>".into() } else { audiences },
                ),
                ("REQUIRESREPUBLISH", flag("spec.requiresRepublish")),
                ("MODES", listed(object.at("spec.volumeLifecycleModes").items())),
                created,
            ]
        }
        Kind { group: GROUP, name: "VolumeAttachment" } => vec![
            ("ATTACHER", text("spec.attacher")),
            ("PV", text("spec.source.persistentVolumeName")),
            ("NODE", text("spec.nodeName")),
            ("ATTACHED", flag("status.attached")),
            created,
        ],
        _ => return None,
    })
}

fn access_modes(modes: Field<'_>) -> String {
    let all = [
        ("ReadWriteOnce", "RWO"),
        ("ReadOnlyMany", "ROX"),
        ("ReadWriteMany", "RWX"),
        ("ReadWriteOncePod", "RWOP"),
    ];
    all.iter()
        .filter(|(long, _)| modes.items().any(|mode| mode.str() == *long))
        .map(|(_, short)| short)
        .join(",")
}
