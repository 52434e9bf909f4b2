//! YAML and JSON among other text: whole objects, fragments with no kind, and Prometheus' alerts.

use serde_json::{Value, json};

use super::rebuilt::guess_kind;
use super::{Documents, Reader, indent};
use crate::kinds::{self, Kind};
use crate::log::{Form, Record};
use crate::syntax::{Keep, Syntax};
use lazy_regex::regex;

/// Real fragments are a screenful. Anything larger that holds no object is some other program's data.
const FRAGMENT_BYTES: usize = 1 << 20;

impl Reader<'_> {
    pub(super) fn yaml(&mut self) -> Option<String> {
        let opening = regex!(
            "^ *(?:- )?(?:apiVersion|kind|metadata|spec|status|items|conditions|message|reason|type|last[A-Za-z]+Time|state\
             |lastState|(?:initC|c)ontainerStatuses|containerID|extension|history|phase|errorMessage):(?: |$)|^\\{apiVersion:"
        );
        if !opening.is_match(self.line()) {
            return None;
        }
        let margin = indent(self.line());
        let is_list = self.line().trim_start().starts_with("- ");
        let belongs = |line: &str| match indent(line).cmp(&margin) {
            _ if line.trim().is_empty() => true,
            std::cmp::Ordering::Greater => true,
            std::cmp::Ordering::Less => false,
            std::cmp::Ordering::Equal => {
                let line = line.trim_start();
                line.starts_with("- ")
                    || !is_list
                        && regex!(r"^(?:[a-z][0-9A-Za-z./_-]*:(?: |$)|---$|# [^o])").is_match(line)
                        && !regex!("^(?:error|info|warning|fatal|panic): ").is_match(line)
            }
        };
        let length = 1 + self.lines[self.at + 1..].iter().take_while(|line| belongs(line)).count();
        let text: String = self.lines[self.at..self.at + length]
            .iter()
            .flat_map(|line| [line.get(margin..).unwrap_or_default(), "\n"])
            .collect();
        self.add_structured(Syntax::Yaml, with_first_margin(text), length)
    }

    pub(super) fn json(&mut self) -> Option<String> {
        let first = self.line().trim();
        let opens = regex!(r#"^(?:\[ *)?(?:[{\[] *$|\{ *")"#).is_match(first);
        // A part cut from the middle of an object lacks the braces around it.
        let is_bare = regex!(r#"^"(?:status|conditions|message|last[A-Za-z]+Time)": "#).is_match(first);
        if !(opens || is_bare) || Record::of(first).form == Form::Json && !first.contains("\"kind\"") {
            return None;
        }
        let is_json_line =
            |line: &str| regex!(r#"^[ \t]*(?:["{}\[\]0-9-]|true|false|null|$)"#).is_match(line);
        let (margin, mut depth, mut length) = (indent(self.line()), 0_i64, 0);
        for line in self.lines[self.at..]
            .iter()
            .take_while(|line| is_json_line(line) && (opens || indent(line) >= margin))
        {
            (depth, length) = (depth + nesting(line), length + 1);
            if opens && depth <= 0 {
                break;
            }
        }
        let text: String =
            self.lines[self.at..self.at + length].iter().flat_map(|line| [line, "\n"]).collect();
        let text = text.trim_end().trim_end_matches(',');
        self.add_structured(
            Syntax::Json,
            if is_bare { format!("{{{text}}}") } else { text.to_owned() },
            length,
        )
    }

    fn add_structured(&mut self, syntax: Syntax, text: String, length: usize) -> Option<String> {
        let (start, language) = (self.at, if syntax == Syntax::Json { "JSON" } else { "YAML" });
        self.at += length.max(1);
        let documents = syntax.documents(&text);
        let is_whole =
            |header: &crate::Value| !header.at("metadata.name").is_empty() && !header.get("kind").is_empty();
        let has_objects = documents.iter().any(|document| {
            let is_typed_list =
                document.list.as_ref().is_some_and(|list| list.get("kind").str().ends_with("List"));
            is_typed_list || document.objects.iter().any(|found| is_whole(&found.header))
        });
        if has_objects {
            let count = documents.iter().map(|document| document.objects.len()).sum();
            drop(documents);
            self.reading.documents.push(Documents { syntax, text, first_line: start });
            return Some(format!("{} in {language}", mustsee_base::count_of(count, "object")));
        }
        let is_alerts = text.contains("\"alertname\"");
        match (is_alerts || text.len() <= FRAGMENT_BYTES).then(|| syntax.parse(&text, Keep::Whole)) {
            Some(Ok(reply)) if is_alerts => {
                self.reading.alerts.push(reply);
                Some("Prometheus' alerts".into())
            }
            Some(Ok(fragment)) => {
                Some(self.add_fragment(serde_json::to_value(fragment).ok()?, start, language))
            }
            _ => {
                self.add_broken(start);
                Some(format!("{language} that does not parse, read as text"))
            }
        }
    }

    /// The messages of YAML that was cut short can still be read, each with the lines that it is folded over.
    fn add_broken(&mut self, start: usize) {
        let mut index = start;
        while index < self.at {
            let (margin, rest) = (indent(&self.lines[index]), &self.lines[index + 1..self.at]);
            let Some(found) = regex!(r#"^ *message: ['"]?"#).find(&self.lines[index]) else {
                self.reading.add_to_passage(&self.hint, index);
                index += 1;
                continue;
            };
            let folded = rest.iter().take_while(|line| indent(line) > margin).map(|line| line.trim());
            let parts: Vec<&str> = [&self.lines[index][found.end()..]].into_iter().chain(folded).collect();
            self.reading.add_message(&self.hint, index, parts.join(" "));
            index += parts.len();
        }
    }

    fn add_fragment(&mut self, fragment: Value, start: usize, language: &str) -> String {
        let Some(object) = as_object(&fragment) else {
            let mut messages = Vec::new();
            collect_messages(&fragment, false, &mut messages);
            let mut line = start;
            for message in messages {
                let word = message.split_whitespace().next().unwrap_or_default();
                line = (line..self.at.min(line + 200))
                    .find(|&index| self.lines[index].contains(word))
                    .unwrap_or(line);
                self.reading.add_message(&self.hint, line, message.to_owned());
            }
            return format!("{language} with no object in it");
        };
        let text = |value: &Value, hinted: &str| value.as_str().unwrap_or(hinted).to_owned();
        let stated =
            fragment["kind"].as_str().map(|name| kinds::by_name(name).unwrap_or(Kind::new("", name)));
        let kind = stated.or(self.hint.kind()).unwrap_or_else(|| guess_kind(&object));
        let metadata = &object["metadata"];
        let subject = kind.subject(
            &text(&metadata["namespace"], &self.hint.namespace),
            &text(&metadata["name"], &self.hint.name),
        );
        let described = format!(
            "a part of {} in {language}",
            if subject.name.is_empty() { format!("an unnamed {}", kind.name) } else { subject.to_string() }
        );
        self.reading.rebuilt.add(subject, object, start..self.at);
        described
    }
}

/// A selection often starts at the first word, and so loses the first line's indentation alone.
fn with_first_margin(text: String) -> String {
    let mut margins = text.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent);
    let (Some(second), Some(least)) = (margins.next(), margins.clone().min()) else { return text };
    let has_value = text.lines().next().is_some_and(|first| regex!(r": +[^ |>]").is_match(first));
    let is_lost = least > 0 && (least < second || has_value) && text.len() <= FRAGMENT_BYTES;
    if !is_lost || Syntax::Yaml.parse(&text, Keep::Whole).is_ok() {
        return text;
    }
    // The dash of a list's item stands before its keys.
    let margin = if text.starts_with("- ") && least >= second { least.saturating_sub(2) } else { least };
    " ".repeat(margin) + &text
}

/// How many more brackets the line opens than it closes.
fn nesting(line: &str) -> i64 {
    let bare = regex!(r#""(?:[^"\\]|\\.)*""#).replace_all(line, "");
    bare.bytes().map(|byte| i64::from(b"{[".contains(&byte)) - i64::from(b"}]".contains(&byte))).sum()
}

/// The fragment in its place in an object, if it shows a state.
fn as_object(fragment: &Value) -> Option<Value> {
    let is_condition = |item: &Value| item["type"].is_string() && !item["status"].is_null();
    let is_container = |item: &Value| item["state"].is_object() || item["lastState"].is_object();
    let is_status = |item: &Value| {
        item["conditions"].as_array().is_some_and(|conditions| conditions.iter().any(is_condition))
            || ["containerStatuses", "initContainerStatuses", "errorMessage"]
                .iter()
                .any(|key| !item[key].is_null())
    };
    let items = fragment.as_array().cloned().unwrap_or_else(|| vec![fragment.clone()]);
    match () {
        _ if is_status(&fragment["status"]) => Some(fragment.clone()),
        _ if is_status(fragment) => Some(json!({"status": fragment})),
        _ if items.iter().any(is_condition) => Some(json!({"status": {"conditions": items}})),
        _ if items.iter().any(is_container) => Some(json!({"status": {"containerStatuses": items}})),
        _ => None,
    }
}

fn collect_messages<'v>(value: &'v Value, is_wanted: bool, messages: &mut Vec<&'v str>) {
    match value {
        Value::String(text) if is_wanted && text.contains(' ') => messages.push(text),
        Value::Array(items) => items.iter().for_each(|item| collect_messages(item, is_wanted, messages)),
        Value::Object(fields) => {
            let is_message =
                |key: &str| regex!("(?i)message$|^msg$|reason$|error|stderr|^extension$").is_match(key);
            fields
                .iter()
                .for_each(|(key, field)| collect_messages(field, is_wanted || is_message(key), messages));
        }
        _ => {}
    }
}
