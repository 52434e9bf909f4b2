//! What the cells of a table say of their object.

use serde_json::{Value, json};

use super::described::{access_modes, claim_reference, labels, number_or_name};
use super::rebuilt::{ago, condition};
use crate::kinds::{self, Kind};

pub(super) fn set_column(object: &mut Value, kind: Kind<'_>, column: &str, cell: &str) {
    let number = |text: &str| json!(text.parse::<u32>().ok());
    let (status, reason) = cell.split_once(' ').unwrap_or((cell, ""));
    match (column, cell.split_once('/')) {
        ("AGE", _) => object["metadata"]["creationTimestamp"] = ago(cell),
        _ if matches!(status, "True" | "False" | "Unknown") && column.is_ascii() => {
            let name = format!("{}{}", &column[..1], column[1..].to_ascii_lowercase());
            if let Some(conditions) = object["status"]["conditions"].as_array_mut() {
                conditions.push(condition(&name, status, "", reason.trim_matches(['(', ')'])));
            }
        }
        ("STATUS" | "PHASE" | "STATE", _) if kind != kinds::NODE => object["status"]["phase"] = json!(cell),
        ("MESSAGE" | "ERROR" | "REASON", _) => object["status"]["message"] = json!(cell),
        ("READY", Some((ready, wanted))) => {
            (object["status"]["readyReplicas"], object["spec"]["replicas"]) = (number(ready), number(wanted))
        }
        ("READY", _) if kind == kinds::DAEMON_SET => object["status"]["numberReady"] = number(cell),
        ("DESIRED", _) if kind == kinds::DAEMON_SET => {
            object["status"]["desiredNumberScheduled"] = number(cell)
        }
        ("READY", _) => object["status"]["readyReplicas"] = number(cell),
        ("DESIRED", _) => object["spec"]["replicas"] = number(cell),
        ("ALLOWED DISRUPTIONS", _) => object["status"]["disruptionsAllowed"] = number(cell),
        ("STORAGECLASS", _) => object["spec"]["storageClassName"] = json!(cell),
        ("CURRENT", _) if kind == kinds::REPLICA_SET => object["status"]["replicas"] = number(cell),
        ("LABELS", _) => object["metadata"]["labels"] = labels(cell.split(',')),
        _ => set_wiring(object, kind, column, cell),
    }
}

/// The columns that say what leads where.
fn set_wiring(object: &mut Value, kind: Kind<'_>, column: &str, cell: &str) {
    let listed = || cell.split(',').map(str::trim).filter(|item| !item.starts_with('<'));
    match (kind, column) {
        (kinds::ENDPOINTS, "ENDPOINTS") if cell == "<none>" => object["subsets"] = json!([]),
        (kinds::ENDPOINTS, "ENDPOINTS") => object["subsets"] = json!([{"addresses": [{"ip": cell}]}]),
        (kinds::ENDPOINT_SLICE, "ENDPOINTS") => {
            object["endpoints"] = listed().map(|address| json!({"addresses": [address]})).collect()
        }
        (kinds::SERVICE, "TYPE") => object["spec"]["type"] = json!(cell),
        (kinds::SERVICE, "CLUSTER-IP") => object["spec"]["clusterIP"] = json!(cell),
        (kinds::SERVICE, "SELECTOR") => object["spec"]["selector"] = labels(listed()),
        (kinds::SERVICE, "PORT(S)") => {
            let port = |port: &str| {
                let (numbers, protocol) = port.split_once('/')?;
                Some(json!({"port": numbers.split(':').next()?.parse::<u32>().ok()?, "protocol": protocol}))
            };
            object["spec"]["ports"] = listed().filter_map(port).collect()
        }
        (kinds::ROUTE, "SERVICES") => {
            let served = listed().find(|service| !service.ends_with("(0%)")).unwrap_or(cell);
            object["spec"]["to"]["name"] = json!(served.split('(').next())
        }
        (kinds::ROUTE, "PORT") if cell != "<all>" => {
            object["spec"]["port"]["targetPort"] = number_or_name(cell)
        }
        (kinds::CLAIM, "VOLUME") => object["spec"]["volumeName"] = json!(cell),
        (kinds::VOLUME, "CAPACITY") => object["spec"]["capacity"]["storage"] = json!(cell),
        (kinds::VOLUME, "ACCESS MODES") => object["spec"]["accessModes"] = access_modes(cell),
        (kinds::VOLUME, "CLAIM") => object["spec"]["claimRef"] = claim_reference(cell),
        (kinds::STORAGE_CLASS, "PROVISIONER") => object["provisioner"] = json!(cell),
        (kinds::STORAGE_CLASS, "VOLUMEBINDINGMODE") => object["volumeBindingMode"] = json!(cell),
        (kinds::QUOTA, "REQUEST" | "LIMIT") => {
            for (resource, amounts) in listed().filter_map(|item| item.split_once(": ")) {
                let (used, hard) = amounts.split_once('/').unwrap_or_default();
                (object["status"]["used"][resource], object["status"]["hard"][resource]) =
                    (json!(used), json!(hard));
            }
        }
        _ => {}
    }
}
