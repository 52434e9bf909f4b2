//! Rows of the tables that people paste most. They are told by their shape, because a web page mangles the
//! spacing and `grep` drops the header.

use std::sync::LazyLock;

use lazy_regex::regex;
use mustsee_base::Subject;
use regex::{Captures, Regex};
use serde_json::{Value, json};

use super::described::labels;
use super::rebuilt::{Rebuilt, UNKNOWN_KIND, ago, condition};
use super::upgrade;
use crate::kinds::{self, Kind};

const AGE: &str = r"(?:[0-9]+[ydhms])+|<invalid>|<unknown>";

pub(super) enum Row {
    Object(Subject, Value),
    /// What it is about; then its type, reason, age and message.
    Event(Subject, [String; 4]),
}

/// A whole-line pattern. `AGE` stands for an age, `BOOL` for a condition's status, `KIND/` for a kind prefix.
macro_rules! row {
    ($shape:expr) => {{
        static PATTERN: LazyLock<Regex> = LazyLock::new(|| whole_line($shape));
        &*PATTERN
    }};
}

fn whole_line(shape: &str) -> Regex {
    let words = [
        ("AGE", AGE),
        ("BOOL", "(True|False|Unknown)"),
        ("KIND/", "(?:[a-z0-9.]+/)?"),
        (r"\S", "[^ ]"),
        (r"\d", "[0-9]"),
    ];
    let pattern =
        words.iter().fold(shape.to_owned(), |pattern, (word, meaning)| pattern.replace(word, meaning));
    Regex::new(&format!("^{pattern}$")).expect("a shape in the source is valid")
}

impl Row {
    /// `namespace` is the one that the command asked about.
    pub fn of(line: &str, namespace: &str) -> Option<Row> {
        // Every shape has one of these, and most lines of a log have none.
        if !regex!(r"True|False|Unknown|Ready|[0-9]/[0-9]+[ \t|]|system:|Normal|Warning").is_match(line) {
            return None;
        }
        let words = line.split(|character: char| character.is_whitespace() || character == '|');
        let cells = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        version(&cells)
            .or_else(|| pool(&cells))
            .or_else(|| operator(&cells, line))
            .or_else(|| node(&cells))
            .or_else(|| pod(&cells, namespace))
            .or_else(|| request(&cells))
            .or_else(|| event(&cells, namespace))
    }

    pub fn kind(&self) -> &str {
        match self {
            Row::Object(subject, _) => &subject.kind,
            Row::Event(..) => kinds::EVENT.name,
        }
    }

    pub fn add_to(self, rebuilt: &mut Rebuilt, lines: std::ops::Range<usize>) {
        match self {
            Row::Object(subject, object) => rebuilt.add(subject, object, lines),
            Row::Event(about, fields) => {
                rebuilt.add_event(&about, fields.each_ref().map(String::as_str), lines)
            }
        }
    }
}

fn part<'r>(row: &Captures<'r>, group: usize) -> &'r str {
    row.get(group).map_or("", |part| part.as_str())
}

fn global(kind: Kind<'_>, name: &str, object: Value) -> Option<Row> {
    Some(Row::Object(kind.subject("", name), object))
}

fn version(cells: &str) -> Option<Row> {
    let row = row!(r"KIND/version (?:(\d\S+) )?BOOL BOOL (AGE)(?: (.*))?").captures(cells)?;
    let completed = row.get(1).map(|version| version.as_str());
    global(kinds::CLUSTER_VERSION, "version", upgrade::cluster_version(completed, &row[4], part(&row, 5)))
}

fn pool(cells: &str) -> Option<Row> {
    let row = row!(r"KIND/([a-z0-9-]+) (?:(rendered-\S+) )?BOOL BOOL BOOL (\d+) (\d+) (\d+) (\d+)(?: \S+)?")
        .captures(cells)?;
    let conditions = [("Updated", 3), ("Updating", 4), ("Degraded", 5)]
        .map(|(name, group)| condition(name, &row[group], "", ""));
    let [all, ready, updated, degraded] = [6, 7, 8, 9].map(|group| row[group].parse::<u32>().ok());
    let pool = json!({
        "spec": {"nodeSelector": {"matchLabels": {format!("node-role.kubernetes.io/{}", &row[1]): ""}}},
        "status": {
            "configuration": {"name": part(&row, 2)}, "conditions": conditions,
            "machineCount": all, "readyMachineCount": ready, "updatedMachineCount": updated, "degradedMachineCount": degraded,
        },
    });
    global(kinds::POOL, &row[1], pool)
}

fn operator(cells: &str, line: &str) -> Option<Row> {
    let row =
        row!(r"KIND/([a-z0-9-]+) (?:(\d\S+) )?BOOL BOOL(?: BOOL)?(?: (AGE))?(?: (.*))?").captures(cells)?;
    let statuses = match row.get(5) {
        Some(third) => [&row[3], &row[4], third.as_str()],
        // Other tables have two such columns, but not beside a version.
        None => with_blank(line, [&row[3], &row[4]], row.get(2).and(row.get(6))?.as_str()),
    };
    // The one message belongs to the worst condition, and SINCE to Available.
    let worst = [(0, "False"), (2, "True"), (1, "True")]
        .iter()
        .find(|(column, bad)| statuses[*column] == *bad)
        .map(|(column, _)| *column);
    let conditions = ["Available", "Progressing", "Degraded"]
        .iter()
        .zip(statuses)
        .enumerate()
        .filter(|(_, (_, status))| !status.is_empty());
    let conditions: Vec<_> = conditions
        .map(|(column, (name, status))| {
            condition(
                name,
                status,
                if column == 0 { part(&row, 6) } else { "" },
                if worst == Some(column) { part(&row, 7) } else { "" },
            )
        })
        .collect();
    let versions = [json!({"name": "operator", "version": part(&row, 2)})];
    global(
        kinds::CLUSTER_OPERATOR,
        &row[1],
        json!({"status": {"conditions": conditions, "versions": versions}}),
    )
}

/// Which of an operator's three statuses is blank shows only in the width of the gaps.
fn with_blank<'s>(line: &str, [first, second]: [&'s str; 2], age: &str) -> [&'s str; 3] {
    const TWO_COLUMNS: usize = 14;
    let after_first = line.split_once(first).map_or("", |(_, rest)| rest);
    let (gap, after_second) = after_first.split_once(second).unwrap_or_default();
    match after_second.find(age) {
        _ if gap.len() >= TWO_COLUMNS => [first, "", second],
        Some(gap) if gap < TWO_COLUMNS && gap > 2 => ["", first, second],
        _ => [first, second, ""],
    }
}

fn node(cells: &str) -> Option<Row> {
    let row = row!(r"KIND/(\S+) (Ready|NotReady|Unknown)(,SchedulingDisabled)? (\S+) (AGE)(?: (v\d\S+).*)?")
        .captures(cells)?;
    let ready = condition("Ready", if &row[2] == "Ready" { "True" } else { "False" }, "", &row[2]);
    let node = json!({
        "metadata": {"labels": role_labels(&row[4]), "creationTimestamp": ago(&row[5])},
        "spec": {"unschedulable": row.get(3).is_some()},
        "status": {"conditions": [ready], "nodeInfo": {"kubeletVersion": part(&row, 6)}},
    });
    global(kinds::NODE, &row[1], node)
}

pub(super) fn role_labels(roles: &str) -> Value {
    let roles = roles.split(',').filter(|role| *role != "<none>");
    Value::Object(roles.map(|role| (format!("node-role.kubernetes.io/{role}"), json!(""))).collect())
}

fn pod(cells: &str, namespace: &str) -> Option<Row> {
    // `--show-labels` adds a last column.
    let labelled = cells.rsplit_once(' ').filter(|(_, last)| last.contains('='));
    let cells = labelled.map_or(cells, |(others, _)| others);
    let row = row!(concat!(
        r"(?:([a-z0-9-]+) )?(?:pod/)?(\S+) (\d+)/(\d+) ([A-Z]\S+) (\d+)",
        r"(?: \(\S+ ago\))?(?: (AGE)(?: \S+ (\S+).*)?)?"
    ))
    .captures(cells)?;
    let (status, restarts) = (&row[5], row[6].parse::<u32>().unwrap_or(0));
    let (reason, is_init) = status.strip_prefix("Init:").map_or((status, false), |reason| (reason, true));
    let phase = match status {
        "Completed" => "Succeeded",
        "Error" | "Evicted" | "ContainerStatusUnknown" | "OOMKilled" if restarts == 0 => "Failed",
        "Pending" | "ContainerCreating" | "SchedulingGated" => "Pending",
        _ if is_init => "Pending",
        _ => "Running",
    };
    let state = match reason {
        "Running" | "Pending" | "Terminating" => json!({}),
        "Error" | "OOMKilled" | "Completed" => json!({"terminated": {"reason": reason}}),
        _ => json!({"waiting": {"reason": reason}}),
    };
    let is_ready = row[3] == row[4];
    let containers = if is_init { "initContainerStatuses" } else { "containerStatuses" };
    let pod = json!({
        "metadata": {"creationTimestamp": ago(part(&row, 7)), "labels": labelled.map(|(_, last)| labels(last.split(',')))},
        "spec": {"nodeName": part(&row, 8).trim_start_matches("<none>")},
        "status": {
            "phase": phase,
            "reason": matches!(status, "Evicted" | "Terminating" | "SchedulingGated").then_some(status),
            "conditions": [condition("Ready", if is_ready { "True" } else { "False" }, "", "")],
            containers: [{"ready": is_ready, "restartCount": restarts, "state": state}],
        },
    });
    Some(Row::Object(kinds::POD.subject(row.get(1).map_or(namespace, |own| own.as_str()), &row[2]), pod))
}

fn request(cells: &str) -> Option<Row> {
    let row = row!(r"KIND/(\S+) (AGE) (?:(\S+/\S+) )?(system:\S+) (?:\S+ )?(Pending|Approved|Denied)\S*")
        .captures(cells)?;
    let decision = (&row[5] != "Pending").then(|| condition(&row[5], "True", "", ""));
    let request = json!({
        "metadata": {"creationTimestamp": ago(&row[2])},
        "spec": {"signerName": part(&row, 3), "username": &row[4]},
        "status": {"conditions": decision.as_slice()},
    });
    global(kinds::CSR, &row[1], request)
}

fn event(cells: &str, namespace: &str) -> Option<Row> {
    let row =
        row!(r"(?:([a-z0-9-]+) )?(AGE) (?:\(x\d+ over \S+\) )?(Normal|Warning) (\S+) ([A-Za-z]+)/(\S+) (.*)")
            .captures(cells)?;
    let kind = kinds::by_name(&row[5]).unwrap_or(UNKNOWN_KIND);
    let namespace =
        if kind.is_cluster_scoped() { "" } else { row.get(1).map_or(namespace, |own| own.as_str()) };
    Some(Row::Event(kind.subject(namespace, &row[6]), [3, 4, 2, 7].map(|group| row[group].to_owned())))
}
