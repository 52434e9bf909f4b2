//! Turns pasted `oc` output into objects. Rows are told by their shape, because a web page mangles the
//! spacing, and `grep` drops the header.

use mustsee_api::{Span, Time};
use regex::Captures;
use serde_json::{Value, json};

use crate::kinds::{self, Kind};
use crate::pattern;

/// Pasted output gives ages and no date. They count back from this moment, which is never shown.
pub(crate) const NOW: Time = Time(4_000_000_000_000);

const AGE: &str = r"(?:\d+[ydhms])+|<invalid>|<unknown>";

pub(crate) struct Row {
    pub kind: Kind<'static>,
    pub namespace: String,
    pub name: String,
    pub object: Value,
}

/// Remembers the namespace that the latest command asked about.
#[derive(Default)]
pub(crate) struct Session {
    namespace: String,
}

/// A whole-line pattern, in which `AGE` stands for an age and `BOOL` for a condition's status.
macro_rules! row {
    ($pattern:expr) => {
        pattern!(&format!("(?-u:^){}$", $pattern.replace("AGE", AGE).replace("BOOL", "(True|False|Unknown)")))
    };
}

impl Session {
    pub fn read(&mut self, number: u64, line: &str) -> Option<Row> {
        let words = line
            .split(|character: char| character.is_whitespace() || character == '|')
            .filter(|word| !word.is_empty());
        let line = words.skip_while(|word| *word == ">").collect::<Vec<_>>().join(" ");
        let line = line.trim_matches('`');
        if pattern!(r"\b(?:oc|kubectl|omc) .*\bget\b").is_match(line) {
            self.namespace = pattern!(r" (?:-n|--namespace)[ =]?(\S+)")
                .captures(line)
                .map_or("default".into(), |named| named[1].to_owned());
        }
        version_row(line)
            .or_else(|| pool_row(line))
            .or_else(|| operator_row(line))
            .or_else(|| node_row(line))
            .or_else(|| self.pod_row(line))
            .or_else(|| request_row(line))
            .or_else(|| self.event_row(line, number))
    }

    fn pod_row(&self, line: &str) -> Option<Row> {
        let row = row!(concat!(
            r"(?:([a-z0-9-]+) )?(?:pod/)?([a-z0-9.-]+) (\d+)/(\d+) (\S+) (\d+) ",
            r"(?:\(\S+ ago\) )?(AGE)(?: \S+ (\S+).*)?"
        ))
        .captures(line)?;
        Some(Row::new(kinds::POD, self.namespace_of(&row), &row[2], pod(&row)))
    }

    fn event_row(&self, line: &str, number: u64) -> Option<Row> {
        let row = row!(concat!(
            r"(?:([a-z0-9-]+) )?(AGE) (?:\(x\d+ over \S+\) )?",
            r"(Normal|Warning) (\S+) ([A-Za-z]+)/(\S+) (.*)"
        ))
        .captures(line)?;
        let namespace = self.namespace_of(&row);
        let event = json!({
            "type": &row[3], "reason": &row[4], "message": &row[7], "lastTimestamp": ago(&row[2]),
            "involvedObject": {"kind": &row[5], "name": &row[6], "namespace": namespace},
        });
        Some(Row::new(kinds::EVENT, namespace, &format!("line-{number}"), event))
    }

    fn namespace_of<'r>(&'r self, row: &Captures<'r>) -> &'r str {
        row.get(1).map_or(&self.namespace, |namespace| namespace.as_str())
    }
}

impl Row {
    fn new(kind: Kind<'static>, namespace: &str, name: &str, mut object: Value) -> Row {
        object["metadata"]["name"] = json!(name);
        Row { kind, namespace: namespace.to_owned(), name: name.to_owned(), object }
    }
}

fn version_row(line: &str) -> Option<Row> {
    let sentence = row!(concat!(
        r"(?:info: An upgrade is in progress\. )?",
        r"((?:Working towards|Unable to apply|Cluster version is) \d.*)"
    ));
    let object = match row!(r"version (?:(\d\S+) )?BOOL BOOL (AGE) (.*)").captures(line) {
        Some(row) => version(row.get(1).map(|version| version.as_str()), &row[4], &row[5]),
        None => version(Some(""), "", &sentence.captures(line)?[1]),
    };
    Some(Row::new(kinds::CLUSTER_VERSION, "", "version", object))
}

fn pool_row(line: &str) -> Option<Row> {
    let row = row!(r"([a-z0-9-]+) (?:(rendered-\S+) )?BOOL BOOL BOOL (\d+) (\d+) (\d+) (\d+)(?: \S+)?")
        .captures(line)?;
    Some(Row::new(kinds::POOL, "", &row[1], pool(&row)))
}

fn operator_row(line: &str) -> Option<Row> {
    let row = row!(r"(?:clusteroperator\S*/)?([a-z0-9-]+) (?:(\d\S+) )?BOOL BOOL BOOL(?: (AGE))?(?: (.*))?")
        .captures(line)?;
    Some(Row::new(kinds::CLUSTER_OPERATOR, "", &row[1], operator(&row)))
}

fn node_row(line: &str) -> Option<Row> {
    let row = row!(r"([\w.-]+) (Ready|NotReady|Unknown)(,SchedulingDisabled)? (\S+) (AGE) (v\d\S+).*")
        .captures(line)?;
    Some(Row::new(kinds::NODE, "", &row[1], node(&row)))
}

fn request_row(line: &str) -> Option<Row> {
    let row = row!(r"(\S+) (AGE) (?:(\S+/\S+) )?(system:\S+) (?:\S+ )?(Pending|Approved|Denied)\S*")
        .captures(line)?;
    let decision = (&row[5] != "Pending").then(|| condition(&row[5], "True", "", ""));
    let request = json!({
        "metadata": {"creationTimestamp": ago(&row[2])},
        "spec": {"signerName": part(&row, 3), "username": &row[4]},
        "status": {"conditions": decision.as_slice()},
    });
    Some(Row::new(kinds::CSR, "", &row[1], request))
}

fn part<'r>(row: &Captures<'r>, group: usize) -> &'r str {
    row.get(group).map_or("", |part| part.as_str())
}

fn ago(age: &str) -> Option<String> {
    let parts = pattern!(r"(?-u)(\d{1,6})([ydhms])").captures_iter(age).map(|part| {
        let unit = [("y", 31_536_000), ("d", 86_400), ("h", 3600), ("m", 60)]
            .iter()
            .find(|(unit, _)| *unit == &part[2])
            .map_or(1, |(_, seconds)| *seconds);
        part[1].parse().unwrap_or(0_i64) * unit
    });
    Some((NOW - Span::seconds(parts.reduce(i64::saturating_add)?.min(1 << 31))).to_string())
}

fn condition(name: &str, status: &str, age: &str, message: &str) -> Value {
    json!({"type": name, "status": status, "lastTransitionTime": ago(age), "message": message})
}

/// `completed` is `None` during an installation, and empty when the output does not say.
fn version(completed: Option<&str>, age: &str, message: &str) -> Value {
    let target = pattern!(r"^(?:Working towards|Unable to apply) (\d[^\s:]+)")
        .captures(message)
        .map(|target| target[1].to_owned());
    let settled = message.strip_prefix("Cluster version is ").or(completed);
    let applying =
        target.iter().map(|target| json!({"state": "Partial", "version": target, "startedTime": ago(age)}));
    let history: Vec<_> =
        applying.chain(settled.map(|version| json!({"state": "Completed", "version": version}))).collect();
    let failing = (message.starts_with("Unable to apply") || message.starts_with("Error while"))
        .then(|| condition("Failing", "True", "", message));
    let conditions: Vec<_> =
        [condition("Progressing", if target.is_some() { "True" } else { "False" }, age, message)]
            .into_iter()
            .chain(failing)
            .collect();
    json!({"status": {"history": history, "conditions": conditions}})
}

fn operator(row: &Captures<'_>) -> Value {
    // The one message belongs to the worst condition, and SINCE to Available.
    let worst = [(3, "False"), (5, "True"), (4, "True")]
        .iter()
        .find(|(group, status)| &row[*group] == *status)
        .map(|(group, _)| *group);
    let conditions = [("Available", 3), ("Progressing", 4), ("Degraded", 5)].map(|(name, group)| {
        condition(
            name,
            &row[group],
            if group == 3 { part(row, 6) } else { "" },
            if worst == Some(group) { part(row, 7) } else { "" },
        )
    });
    json!({"status": {"conditions": conditions, "versions": [{"name": "operator", "version": part(row, 2)}]}})
}

fn pool(row: &Captures<'_>) -> Value {
    let conditions = [("Updated", 3), ("Updating", 4), ("Degraded", 5)]
        .map(|(name, group)| condition(name, &row[group], "", ""));
    let [all, ready, updated, degraded] = [6, 7, 8, 9].map(|group| row[group].parse::<u32>().ok());
    json!({
        "spec": {"nodeSelector": {"matchLabels": {format!("node-role.kubernetes.io/{}", &row[1]): ""}}},
        "status": {
            "configuration": {"name": part(row, 2)}, "conditions": conditions,
            "machineCount": all, "readyMachineCount": ready, "updatedMachineCount": updated, "degradedMachineCount": degraded,
        },
    })
}

fn node(row: &Captures<'_>) -> Value {
    let roles = row[4]
        .split(',')
        .filter(|role| *role != "<none>")
        .map(|role| (format!("node-role.kubernetes.io/{role}"), json!("")));
    let ready = condition("Ready", if &row[2] == "Ready" { "True" } else { "False" }, "", &row[2]);
    json!({
        "metadata": {"labels": Value::Object(roles.collect()), "creationTimestamp": ago(&row[5])},
        "spec": {"unschedulable": row.get(3).is_some()},
        "status": {"conditions": [ready], "nodeInfo": {"kubeletVersion": &row[6]}},
    })
}

fn pod(row: &Captures<'_>) -> Value {
    let (status, is_ready) = (&row[5], row[3] == row[4]);
    let restarts = row[6].parse::<u32>().unwrap_or(0);
    let phase = match status {
        "Completed" => "Succeeded",
        "Error" | "Evicted" | "ContainerStatusUnknown" | "OOMKilled" if restarts == 0 => "Failed",
        "Pending" | "ContainerCreating" => "Pending",
        _ => "Running",
    };
    let state = if matches!(status, "Running" | "Pending") {
        json!({})
    } else {
        json!({"waiting": {"reason": status}})
    };
    json!({
        "metadata": {"creationTimestamp": ago(&row[7])},
        "spec": {"nodeName": part(row, 8).trim_start_matches("<none>")},
        "status": {
            "phase": phase,
            "conditions": [condition("Ready", if is_ready { "True" } else { "False" }, "", "")],
            "containerStatuses": [{"ready": is_ready, "restartCount": restarts, "state": state}],
        },
    })
}
