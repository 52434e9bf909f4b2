//! How an object is set up, as far as `oc describe` shows it, in the fields that its YAML has.
//!
//! A field that is shown as `<none>` is set to an empty value. One that is not shown stays unset, and so unknown.

mod network;
mod outline;
mod pod;
mod values;

use lazy_regex::regex;
use serde_json::{Value, json};

pub(super) use self::outline::Outline;
pub(super) use self::values::{access_modes, claim_reference, labels, number_or_name};
use self::values::{label_selector, taint};
use crate::kinds::{self, Kind};

/// The key that tells a kind, the most particular first.
const KINDS: [(&str, Kind<'static>); 11] = [
    ("TargetPort", kinds::SERVICE),
    ("Requested Host", kinds::ROUTE),
    ("Default backend", kinds::INGRESS),
    ("Subsets", kinds::ENDPOINTS),
    ("Reclaim Policy", kinds::VOLUME),
    ("Used By", kinds::CLAIM),
    ("IsDefaultClass", kinds::STORAGE_CLASS),
    ("Mountable secrets", kinds::SERVICE_ACCOUNT),
    ("Volume Claims", kinds::STATEFUL_SET),
    ("Desired Number of Nodes Scheduled", kinds::DAEMON_SET),
    ("StrategyType", kinds::DEPLOYMENT),
];

impl Outline<'_> {
    pub fn kind(&self) -> Option<Kind<'static>> {
        let has_table = |start: &str| {
            self.children.iter().any(|row| row.text.split_whitespace().take(2).eq(start.split(' ')))
        };
        match () {
            // A node ends with a table that starts in the same way, but that one is indented.
            _ if has_table("Resource Used") && self.get("Status").is_none() => Some(kinds::QUOTA),
            _ if has_table("Type Resource") && self.get("Status").is_none() => Some(kinds::LIMIT_RANGE),
            _ if self.get("Spec").is_some_and(|spec| spec.get("PodSelector").is_some()) => {
                Some(kinds::NETWORK_POLICY)
            }
            _ if self.value_of("Controlled By").is_some_and(|owner| owner.starts_with("Deployment/")) => {
                Some(kinds::REPLICA_SET)
            }
            _ => KINDS.iter().find(|(key, _)| self.get(key).is_some()).map(|(_, kind)| *kind),
        }
    }

    pub fn settings(&self, kind: Kind<'_>) -> Value {
        // Where a web page has collapsed the spacing, nothing shows which line belongs to which key.
        if !self.get("Name").is_some_and(|name| name.text.contains("  ") || name.text.contains('\t')) {
            return json!({});
        }
        let mut object = match kind {
            kinds::POD => json!({"spec": pod::spec(self), "status": {"podIP": self.value_of("IP")}}),
            kinds::DEPLOYMENT | kinds::REPLICA_SET | kinds::STATEFUL_SET | kinds::DAEMON_SET | kinds::JOB => {
                self.workload(kind)
            }
            kinds::NODE => self.node(),
            kinds::VOLUME | kinds::CLAIM => self.storage(kind),
            kinds::STORAGE_CLASS => {
                json!({"provisioner": self.value_of("Provisioner"), "volumeBindingMode": self.value_of("VolumeBindingMode")})
            }
            kinds::QUOTA => self.quota(),
            kinds::LIMIT_RANGE => self.limit_range(),
            kinds::SERVICE => network::service(self),
            kinds::ENDPOINTS => network::endpoints(self),
            kinds::ROUTE => network::route(self),
            kinds::INGRESS => network::ingress(self),
            kinds::NETWORK_POLICY => network::policy(self),
            kinds::NAMESPACE => json!({}),
            _ => return json!({}),
        };
        object["metadata"]["labels"] = json!(self.get("Labels").map(|own| labels(own.list())));
        if let Some((owner, name)) = self.value_of("Controlled By").and_then(|owner| owner.split_once('/')) {
            let group = kinds::by_name(owner).map_or("", |owner| owner.group);
            let version = if group.is_empty() { "v1".to_owned() } else { format!("{group}/v1") };
            object["metadata"]["ownerReferences"] =
                json!([{"apiVersion": version, "kind": owner, "name": name, "controller": true}]);
        }
        without_nulls(&mut object);
        object
    }

    fn workload(&self, kind: Kind<'_>) -> Value {
        let count = |words: &[&str]| {
            let counts = regex!("([0-9]+) ([a-z]+)").captures_iter(self.value_of("Replicas")?);
            counts.filter(|count| words.contains(&&count[2])).find_map(|count| count[1].parse::<u32>().ok())
        };
        let template = self.get("Pod Template").map(|template| {
            json!({"metadata": {"labels": template.get("Labels").map(|own| labels(own.list()))}, "spec": pod::spec(template)})
        });
        // A StatefulSet does not say how many are ready, and a status without that would read as none.
        let created = count(&["current", "total"]).filter(|_| kind != kinds::STATEFUL_SET);
        json!({
            "spec": {"selector": self.value_of("Selector").map(label_selector), "replicas": count(&["desired"]), "template": template},
            "status": created.map(|created| json!({"replicas": created})),
        })
    }

    fn node(&self) -> Value {
        let allocatable = self.get("Allocatable").map(Outline::pairs);
        // The API has no such field: it is the sum over the node's pods, which a paste seldom holds.
        let requested = self.get("Allocated resources").map(|table| {
            let rows = table
                .children
                .iter()
                .filter_map(|row| regex!("^([a-z][^ \t]*)[ \t]+([0-9][^ \t]*)").captures(row.text));
            Value::Object(rows.map(|row| (row[1].to_owned(), json!(row[2]))).collect())
        });
        let taints = self.get("Taints").map(|taints| taints.list().map(taint).collect::<Value>());
        json!({"spec": {"taints": taints}, "status": {"allocatable": allocatable, "requested": requested}})
    }

    fn storage(&self, kind: Kind<'_>) -> Value {
        let mut spec = json!({
            "storageClassName": self.value_of("StorageClass"), "volumeMode": self.value_of("VolumeMode"),
            "volumeName": self.value_of("Volume"),
        });
        // For a claim these are what it got, and not what it asks for.
        if kind == kinds::VOLUME {
            spec["capacity"]["storage"] = json!(self.value_of("Capacity"));
            spec["accessModes"] = json!(self.value_of("Access Modes").map(access_modes));
            spec["claimRef"] = json!(self.value_of("Claim").map(claim_reference));
            spec["nodeAffinity"] = json!(self.get("Node Affinity").map(node_affinity));
        }
        json!({"spec": spec})
    }

    fn quota(&self) -> Value {
        let mut quota = json!({"spec": {"scopes": self.value_of("Scopes").map(|scopes| [scopes])}});
        for row in &self.children {
            if let [resource, used, hard] = row.words()[..]
                && used.starts_with(|first: char| first.is_ascii_digit())
                && !resource.ends_with(':')
            {
                (quota["status"]["used"][resource], quota["status"]["hard"][resource]) =
                    (json!(used), json!(hard));
            }
        }
        quota
    }

    fn limit_range(&self) -> Value {
        let mut limits = [json!({"type": "Container"}), json!({"type": "Pod"})];
        for row in &self.children {
            if let [kind, resource, amounts @ ..] = &row.words()[..]
                && let Some(limit) = limits.iter_mut().find(|limit| limit["type"] == *kind)
            {
                let columns = ["min", "max", "defaultRequest", "default", "maxLimitRequestRatio"]
                    .into_iter()
                    .zip(amounts);
                columns
                    .filter(|(_, amount)| **amount != "-")
                    .for_each(|(key, amount)| limit[key][resource] = json!(amount));
            }
        }
        json!({"spec": {"limits": limits}})
    }
}

fn node_affinity(affinity: &Outline<'_>) -> Value {
    let expression = |text: &str| {
        let found = regex!(r"^([^ ]+) ([a-z]+)(?: \[(.*)\])?$").captures(text)?;
        let operators = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];
        let operator = operators.into_iter().find(|operator| operator.eq_ignore_ascii_case(&found[2]))?;
        let values = found.get(3).map(|values| values.as_str().split(", ").collect::<Vec<_>>());
        Some(json!({"key": found[1], "operator": operator, "values": values}))
    };
    let term = |term: &Outline<'_>| json!({"matchExpressions": term.list().filter_map(expression).collect::<Value>()});
    match affinity.get("Required Terms").filter(|terms| !terms.children.is_empty()) {
        Some(terms) => {
            json!({"required": {"nodeSelectorTerms": terms.children.iter().map(term).collect::<Value>()}})
        }
        None => json!({}),
    }
}

fn without_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.retain(|_, field| {
            without_nulls(field);
            !field.is_null()
        }),
        Value::Array(items) => items.iter_mut().for_each(without_nulls),
        _ => {}
    }
}
