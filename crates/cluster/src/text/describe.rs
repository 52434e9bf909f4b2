//! The output of `oc describe`, whole or in part. This file takes how an object fares, and `described` how it is set up.

use lazy_regex::regex;
use serde_json::{Map, Value, json};

use super::command::Hint;
use super::described::Outline;
use super::rebuilt::{UNKNOWN_KIND, guess_kind, merge};
use super::rows::role_labels;
use super::{Reader, indent};
use crate::kinds::{self, Kind};
use crate::log::{Form, Record, has_own_header};

/// How far below its start the key that ends a message of several lines is looked for.
const MOST_MESSAGE_LINES: usize = 120;

#[derive(Default)]
struct Description {
    kind: String,
    name: String,
    namespace: String,
    /// The latest key at the margin.
    section: String,
    metadata: Map<String, Value>,
    spec: Map<String, Value>,
    status: Map<String, Value>,
    conditions: Vec<Value>,
    /// The condition whose fields are being read.
    condition: Map<String, Value>,
    /// Each with whether it is an init container.
    containers: Vec<(bool, Value)>,
    /// The JSON pointer of the state that the indented fields belong to.
    state: Option<String>,
    /// Each event's line; then its type, reason, age and message.
    events: Vec<(usize, [String; 4])>,
    /// The lines onto which a terminal wrapped an event.
    wrapped_to: Vec<usize>,
    /// Messages that belong to no condition or container, by line.
    loose: Vec<(usize, String)>,
}

impl Reader<'_> {
    pub(super) fn describe(&mut self) -> Option<String> {
        let opening = regex!(
            "^[ \\t]*(?:Name:[ \\t]+[a-z0-9][^ ]*[ \\t]*$|(?:Status|Conditions|Events|Containers|Init Containers):[ \\t]*$\
             |(?:Last )?State:[ \\t]+(?:Waiting|Terminated|Running)|Last (?:Transition|Probe|Update|Heartbeat) Time:|Annotations: \
             |Type[ \\t]+(?:Reason[ \\t]+Age|Status[ \\t]+(?:Last|Reason)))"
        );
        if !opening.is_match(self.line()) && event_row(self.line()).is_none() {
            return None;
        }
        let (start, margin) = (self.at, indent(self.line()));
        let mut description = Description::default();
        loop {
            self.at += description.read(&self.lines[self.at..], self.at, margin);
            while let Some((_, [.., message])) = description.events.last_mut()
                && let Some(rest) =
                    self.lines.get(self.at).filter(|next| is_wrapped(&self.lines[self.at - 1], next))
            {
                message.push_str(rest);
                description.wrapped_to.push(self.at);
                self.at += 1;
            }
            let rest = self.lines[self.at..].iter().take(3).position(|line| !line.trim().is_empty());
            match rest.filter(|blanks| continues(&self.lines[self.at + blanks], margin)) {
                Some(blanks) => self.at += blanks,
                None => break,
            }
        }
        Some(self.add_description(description, start))
    }

    fn add_description(&mut self, mut description: Description, start: usize) -> String {
        description.end_condition(start);
        let assigned = description.events.iter().find_map(|(_, [.., message])| {
            let found = regex!(r"^Successfully assigned ([a-z0-9-]+)/([^ ]+)").captures(message)?;
            Some((found[1].to_owned(), found[2].to_owned()))
        });
        let (events, loose) =
            (std::mem::take(&mut description.events), std::mem::take(&mut description.loose));
        let is_of_pod = assigned.is_some()
            || events.iter().any(|(_, [_, reason, ..])| {
                regex!("^(?:Failed(?:Scheduling|Mount|AttachVolume|CreatePodSandBox)?|BackOff|Unhealthy)$")
                    .is_match(reason)
            });
        let (namespace, name) =
            assigned.unwrap_or_else(|| (self.hint.namespace.clone(), self.hint.name.clone()));
        let or = |own: &str, hinted: String| if own.is_empty() { hinted } else { own.to_owned() };
        let (namespace, name) = (or(&description.namespace, namespace), or(&description.name, name));
        let (stated, wrapped_to) =
            (std::mem::take(&mut description.kind), std::mem::take(&mut description.wrapped_to));
        let mut object = description.into_object();
        let outline = Outline::of(&self.lines[start..self.at]);
        let kind = match (kinds::by_name(&stated), guess_kind(&object)) {
            (Some(kind), _) => kind,
            _ if !stated.is_empty() => Kind::new("", &stated),
            _ if let Some(kind) = outline.kind() => kind,
            (_, UNKNOWN_KIND) if is_of_pod => kinds::POD,
            (_, guessed) => self.hint.kind().unwrap_or(guessed),
        };
        merge(&mut object, outline.settings(kind));
        let subject = kind.subject(if kind.is_cluster_scoped() { "" } else { &namespace }, &name);
        if !name.is_empty()
            || object["status"].as_object().is_some_and(|status| !status.is_empty())
            || !object["metadata"]["annotations"].is_null()
        {
            self.reading.rebuilt.add(subject.clone(), object, start..self.at);
        }
        for (line, fields) in events {
            let end = (line + 1..).find(|next| wrapped_to.binary_search(next).is_err()).unwrap_or(line + 1);
            self.reading.rebuilt.add_event(&subject, fields.each_ref().map(String::as_str), line..end);
        }
        for (line, message) in loose {
            self.reading.add_message(&self.hint, line, message);
        }
        format!(
            "oc describe of {}",
            if name.is_empty() { format!("an unnamed {}", kind.name) } else { subject.to_string() }
        )
    }
}

/// Whether a terminal broke `line` at its width, and went on at the margin.
fn is_wrapped(line: &str, next: &str) -> bool {
    const NARROWEST_TERMINAL: usize = 80;
    line.len() >= NARROWEST_TERMINAL
        && next.starts_with(|first: char| !first.is_whitespace() && !first.is_uppercase())
        && !has_own_header(next)
        && Hint::of(next).is_none()
}

fn continues(line: &str, margin: usize) -> bool {
    let is_next_object = indent(line) <= margin && line.trim_start().starts_with("Name:");
    let is_own = indent(line) > margin
        || key_and_value(line).is_some_and(|(key, _)| key.starts_with(char::is_uppercase) && key != "Error");
    // Quotas and LimitRanges have tables at the margin.
    let table = regex!(
        r"(?x)^[\ \t]*(?:--|Type[\ \t]|Resource[\ \t]+Used|(?:Container|Pod|PersistentVolumeClaim|openshift\.io/Image[A-Za-z]*)[\ \t]{2}
        |[a-z][a-z0-9./-]*(?:[\ \t]{2,}[0-9][0-9A-Za-z.]*){2}[\ \t]*$)"
    );
    let is_table = table.is_match(line) || event_row(line).is_some() || condition_row(line).is_some();
    (is_own || is_table)
        && !is_next_object
        && (indent(line) > margin || Hint::of(line).is_none() && Record::of(line).form == Form::Plain)
}

fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (_, [key, value]) =
        regex!(r"^[ \t]*([A-Za-z][0-9A-Za-z ./_-]{0,80}):((?:[ \t].*)?)$").captures(line)?.extract();
    Some((key, value.trim()))
}

fn event_row(line: &str) -> Option<[String; 4]> {
    let row = regex!(
        "^[ \\t]*(Normal|Warning)[ \\t]+([A-Za-z]+)[ \\t]+([0-9ydhms]+|<[a-z]+>)(?: \\(x[0-9]+ over [^)]+\\))?\
         [ \\t]+(?:[^ \\t,]+(?:, [^ \\t]+)?[ \\t]+)?(.*)"
    );
    Some(row.captures(line)?.extract().1.map(|field| field.trim().to_owned()))
}

/// A row of the table of conditions that nodes, pods and Deployments get.
fn condition_row(line: &str) -> Option<Value> {
    let row = regex!(
        "^[ \\t]*([A-Z][A-Za-z]+)[ \\t]+(True|False|Unknown)(?:[ \\t]+[A-Z][a-z]{2}, [^+-]+[+-][0-9]{4})*\
         [ \\t]*([A-Za-z]*)[ \\t]*(.*)$"
    );
    let (_, [name, status, reason, message]) = row.captures(line)?.extract();
    Some(json!({"type": name, "status": status, "reason": reason, "message": message.trim()}))
}

impl Description {
    /// Reads the first of `lines`, whose index is `at`. Returns how many lines that took.
    fn read(&mut self, lines: &[std::borrow::Cow<'_, str>], at: usize, margin: usize) -> usize {
        let line = &*lines[0];
        if let Some(event) = event_row(line) {
            self.events.push((at, event));
        } else if let Some(condition) = condition_row(line) {
            self.conditions.push(condition);
        } else if let Some((key, value)) =
            key_and_value(line).filter(|_| self.section != "Events" || indent(line) <= margin)
        {
            let is_top = indent(line) <= margin;
            if is_top {
                key.clone_into(&mut self.section);
            }
            let length = if key.ends_with("Message") { message_length(lines) } else { 1 };
            let value: Vec<&str> =
                [value].into_iter().chain(lines[1..length].iter().map(|line| line.trim())).collect();
            self.set(key, value.join("\n").trim(), is_top, at);
            return length;
        } else if let Some((_, [.., message])) = self.events.last_mut() {
            message.extend([" ", line.trim()]);
        } else {
            self.set_label(line.trim());
        }
        1
    }

    fn set(&mut self, key: &str, value: &str, is_top: bool, at: usize) {
        let field = camel_case(key);
        let typed = value.parse::<i64>().map_or_else(|_| json!(value), |number| json!(number));
        match (key, self.section.as_str()) {
            ("Name", _) if is_top => self.name = value.to_owned(),
            ("Namespace", _) if is_top => self.namespace = value.to_owned(),
            ("Kind", _) if is_top => self.kind = value.to_owned(),
            ("Node", _) if is_top => {
                drop(self.spec.insert("nodeName".into(), json!(value.split(['/', '<']).next())))
            }
            ("Roles", _) => {
                (self.kind, _) = ("Node".into(), self.metadata.insert("labels".into(), role_labels(value)))
            }
            ("Unschedulable" | "Paused", _) => drop(self.spec.insert(field, json!(value == "true"))),
            ("Allowed disruptions", _) => {
                (self.kind, _) =
                    (kinds::BUDGET.name.into(), self.status.insert("disruptionsAllowed".into(), typed))
            }
            ("Labels" | "Annotations", _) => self.set_label(value),
            (_, "Annotations" | "Labels") => self.set_label(&format!("{key}: {value}")),
            (_, "Metadata" | "Spec") => {}
            ("State" | "Last State", _) if matches!(value, "Waiting" | "Terminated" | "Running") => {
                let state = value.to_lowercase();
                self.container()[&field] = json!({&state: {}});
                self.state = Some(format!("/{field}/{state}"));
            }
            ("Ready", _) => (self.state, self.container()["ready"]) = (None, json!(value == "True")),
            ("Restart Count", _) => self.container()[&field] = typed,
            ("Image", "Containers" | "Init Containers") => self.container()[&field] = typed,
            ("Reason" | "Message" | "Exit Code", _) if let Some(state) = self.state.clone() => {
                if let Some(state) = self.container().pointer_mut(&state) {
                    state[&field] = typed;
                }
            }
            (name, section @ ("Containers" | "Init Containers"))
                if value.is_empty() && name.starts_with(char::is_lowercase) =>
            {
                // Resources and variables are listed in the same way, but with a value.
                self.containers.push((section != "Containers", json!({"name": name})));
            }
            ("Status", _) if !matches!(value, "" | "True" | "False" | "Unknown") => {
                drop(self.status.insert("phase".into(), json!(value.split(' ').next())));
            }
            ("Reason" | "Message", _) if is_top && self.status.contains_key("phase") => {
                drop(self.status.insert(field, typed))
            }
            ("Last Transition Time" | "Message" | "Reason" | "Status" | "Type", _) if !value.is_empty() => {
                if self.condition.contains_key(&field) {
                    self.end_condition(at);
                }
                self.condition.insert(field, json!(value));
                if key == "Type" && self.condition.contains_key("status") {
                    self.end_condition(at);
                }
            }
            ("Replicas", _)
                if let Some(found) = regex!(r"^([0-9]+) desired.* ([0-9]+) available").captures(value) =>
            {
                self.spec.insert(field, json!(found[1].parse::<u32>().ok()));
                self.status.insert("availableReplicas".into(), json!(found[2].parse::<u32>().ok()));
            }
            ("Phase" | "Error Message", _) => drop(self.status.insert(field, typed)),
            _ if key.ends_with("Machine Count") => drop(self.status.insert(field, typed)),
            _ => {}
        }
    }

    /// Labels are printed as `key=value`, and annotations as `key: value`.
    fn set_label(&mut self, text: &str) {
        let (map, separator) = match self.section.as_str() {
            "Labels" => ("labels", "="),
            "Annotations" => ("annotations", ":"),
            _ => return,
        };
        let map = self.metadata.entry(map).or_insert(json!({}));
        match (
            text.split_once(separator).filter(|(key, _)| !key.contains(' ') && key.contains('/')),
            map.as_object_mut(),
        ) {
            (Some((key, value)), Some(map)) => drop(map.insert(key.to_owned(), json!(value.trim()))),
            // A long value stands on the line below its key.
            (None, Some(map)) => {
                if let Some(blank) =
                    map.get_mut("machineconfiguration.openshift.io/reason").filter(|reason| **reason == "")
                {
                    *blank = json!(text);
                }
            }
            _ => {}
        }
    }

    fn container(&mut self) -> &mut Value {
        if self.containers.is_empty() {
            self.containers.push((false, json!({})));
        }
        let last = self.containers.len() - 1;
        &mut self.containers[last].1
    }

    fn end_condition(&mut self, at: usize) {
        let condition = std::mem::take(&mut self.condition);
        match condition.get("message").and_then(Value::as_str) {
            _ if condition.contains_key("type") && condition.contains_key("status") => {
                self.conditions.push(Value::Object(condition))
            }
            Some(message) => self.loose.push((at, message.to_owned())),
            None => {}
        }
    }

    fn into_object(mut self) -> Value {
        for (is_init, container) in self
            .containers
            .into_iter()
            .filter(|(_, container)| !container["state"].is_null() || !container["lastState"].is_null())
        {
            let list = self
                .status
                .entry(if is_init { "initContainerStatuses" } else { "containerStatuses" })
                .or_insert(json!([]));
            list.as_array_mut().into_iter().for_each(|list| list.push(container.clone()));
        }
        if !self.conditions.is_empty() {
            self.status.insert("conditions".into(), Value::Array(self.conditions));
        }
        json!({"metadata": self.metadata, "spec": self.spec, "status": self.status})
    }
}

/// The later lines of a message are printed at the margin, so only the key that follows shows where it ends.
fn message_length(lines: &[std::borrow::Cow<'_, str>]) -> usize {
    let is_next_key = |line: &str| {
        indent(line) <= indent(&lines[0]) && regex!(r"^[ \t]*(?:Reason|Status|Type|Exit Code|Observed Generation|Error Reason|Last [A-Za-z ]+|Phase|IP|Ready):[ \t]").is_match(line)
    };
    let following = lines[1..]
        .iter()
        .take(MOST_MESSAGE_LINES)
        .take_while(|line| Hint::of(line).is_none() && !line.trim_start().starts_with("Events:"));
    let indented = || {
        lines[1..]
            .iter()
            .take_while(|line| indent(line) > indent(&lines[0]) && !line.trim().is_empty())
            .count()
    };
    1 + following.enumerate().find(|(_, line)| is_next_key(line)).map_or_else(indented, |(index, _)| index)
}

/// `Exit Code` as `exitCode`.
fn camel_case(key: &str) -> String {
    let joined = key.replace(' ', "");
    joined[..1].to_ascii_lowercase() + &joined[1..]
}
