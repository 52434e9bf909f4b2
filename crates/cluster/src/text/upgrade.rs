//! What `oc adm upgrade`, its `status` and `recommend`, and must-gather's summary print.

use lazy_regex::regex;
use serde_json::{Value, json};

use super::rebuilt::{ago, condition};
use super::{Reader, indent};
use crate::kinds::{self, Kind};

const UPGRADE: &str = "the output of oc adm upgrade";
const STATUS: &str = "the output of oc adm upgrade status";
const SUMMARY: &str = "must-gather's summary of the cluster";

impl Reader<'_> {
    /// Reads one statement about the update, if one starts at the cursor.
    pub(super) fn upgrade(&mut self) -> Option<String> {
        let line = self.line().trim().to_owned();
        let read = self.progress(&line).or_else(|| self.condition(&line)).or_else(|| self.status(&line));
        read.or_else(|| self.summary(&line)).map(str::to_owned)
    }

    fn add(&mut self, kind: Kind<'_>, name: &str, object: Value, length: usize) {
        self.reading.rebuilt.add(kind.subject("", name), object, self.at..self.at + length);
        self.at += length;
    }

    fn progress(&mut self, line: &str) -> Option<&'static str> {
        let sentence = regex!(
            "^(?:info: An upgrade is in progress\\. )?\
             ((?:Working towards|Unable to apply|Cluster version is|Error while reconciling) [0-9].*)"
        );
        if let Some(found) = sentence.captures(line) {
            self.add(kinds::CLUSTER_VERSION, "", cluster_version(Some(""), "", &found[1]), 1);
        } else {
            let channel = line.strip_prefix("Channel: ")?.split(' ').next()?;
            self.add(kinds::CLUSTER_VERSION, "", json!({"spec": {"channel": channel}}), 1);
        }
        Some(UPGRADE)
    }

    /// `Failing=True:`, then its indented reason and message.
    fn condition(&mut self, line: &str) -> Option<&'static str> {
        let (name, status) = match regex!(r"^([A-Za-z][0-9A-Za-z/]+)=(True|False|Unknown):?$").captures(line)
        {
            Some(found) => (found[1].to_owned(), found[2].to_owned()),
            None => line
                .starts_with("warning: Cannot ")
                .then(|| ("RetrievedUpdates".to_owned(), "False".to_owned()))?,
        };
        let (mut reason, mut message, mut end) = ("", None::<String>, self.at + 1);
        for (index, line) in self.lines.iter().enumerate().skip(self.at + 1) {
            let text = line.trim();
            match (&mut message, text.strip_prefix("Reason: "), text.strip_prefix("Message: ")) {
                _ if text.is_empty() && index < end + 2 => continue,
                (None, Some(stated), _) => reason = stated,
                (None, _, Some(stated)) => message = Some(stated.to_owned()),
                (Some(message), ..) if !text.is_empty() && indent(line) > indent(self.line()) => {
                    message.extend(["\n", text])
                }
                _ => break,
            }
            end = index + 1;
        }
        let message = message?;
        // `recommend` lists firing alerts in the same form.
        if name.contains('/') {
            self.reading.add_message(&self.hint, end - 1, message);
            self.at = end;
        } else {
            let conditions = [json!({"type": name, "status": status, "reason": reason, "message": message})];
            self.add(
                kinds::CLUSTER_VERSION,
                "",
                json!({"status": {"conditions": conditions}}),
                end - self.at,
            );
        }
        Some(UPGRADE)
    }

    fn status(&mut self, line: &str) -> Option<&'static str> {
        if let Some(found) =
            regex!(r"^Target Version: +([^ ]+) \(from (?:incomplete )?([^ )]+)").captures(line)
        {
            let nearby = |label: &str| {
                let around = &self.lines[self.at.saturating_sub(1)..self.lines.len().min(self.at + 6)];
                around.iter().find_map(|line| line.trim().strip_prefix(label)).unwrap_or_default().trim()
            };
            let (assessment, age) =
                (nearby("Assessment:"), nearby("Duration:").split(' ').next().unwrap_or_default());
            let reporter = if assessment == "Stalled" { ", which is longer than expected" } else { "" };
            let version =
                cluster_version(Some(&found[2]), age, &format!("Working towards {}{reporter}", &found[1]));
            self.add(kinds::CLUSTER_VERSION, "", version, 1);
            return Some(STATUS);
        }
        let insight = regex!(
            "^(?:Message:|([0-9ydhms]+|now|-) +(?:Error|Warning|Info) .*?) +\
             (Cluster (?:Operator ([a-z0-9-]+) is (degraded|unavailable)|Version version is failing)[^(]*(?:\\((.*)\\))?)$"
        );
        let Some(found) = insight.captures(line) else {
            let frame = regex!(
                "^(?:= [A-Za-z ]+ =$|(?:Assessment|Completion|Operator Health|Updating): |Duration: .*Est\
                 |SINCE +LEVEL|[0-9ydhms]+ +(?:Error|Warning|Info) .*Alert is firing)"
            );
            self.at += frame.is_match(line).then_some(1)?;
            return Some(STATUS);
        };
        // With `--details`, its age and description follow.
        let details = self.lines[self.at + 1..]
            .iter()
            .take_while(|next| found.get(1).is_none() && indent(next) > indent(self.line()));
        let details: Vec<&str> = details.map(|line| line.trim()).collect();
        let age = details
            .iter()
            .find_map(|line| line.strip_prefix("Since:"))
            .or(found.get(1).map(|age| age.as_str()));
        let description = details.join("\n").split_once("Description: ").map(|(_, text)| text.to_owned());
        let (kind, name, status) = match found.get(4).map(|state| state.as_str()) {
            Some("degraded") => (kinds::CLUSTER_OPERATOR, "Degraded", "True"),
            Some(_) => (kinds::CLUSTER_OPERATOR, "Available", "False"),
            None => (kinds::CLUSTER_VERSION, "Failing", "True"),
        };
        let mut failure = condition(
            name,
            status,
            age.unwrap_or_default().trim(),
            description.as_deref().unwrap_or(&found[2]),
        );
        failure["reason"] = json!(found.get(5).map(|reason| reason.as_str()));
        self.add(
            kind,
            found.get(3).map_or("", |name| name.as_str()),
            json!({"status": {"conditions": [failure]}}),
            1 + details.len(),
        );
        Some(STATUS)
    }

    fn summary(&mut self, line: &str) -> Option<&'static str> {
        let version = regex!(
            r#"(?x)
            ^ClusterVersion:\ (?:Stable\ at\ "([^"]+)"|(?:Updating\ to\ "[^"]+"\ from\ "([^"]*)"|Installing\ "[^"]+")
            \ for\ ([^:]+):\ (.*))"#
        );
        let operator = regex!(
            "^clusteroperator/([a-z0-9-]+) is (?:not available \\((.*)\\) because ?(.*)|degraded because (.*)\
             |not upgradeable because (.*)|progressing: (.*)|missing)$"
        );
        if let Some(found) = version.captures(line) {
            let part = |group| found.get(group).map(|part| part.as_str());
            let message = part(4).map_or_else(|| format!("Cluster version is {}", &found[1]), str::to_owned);
            let version =
                cluster_version(part(1).or(part(2)), &short_age(part(3).unwrap_or_default()), &message);
            self.add(kinds::CLUSTER_VERSION, "", version, 1);
        } else if let Some(id) = line.strip_prefix("ClusterID: ").filter(|id| !id.is_empty()) {
            self.add(kinds::CLUSTER_VERSION, "", json!({"spec": {"clusterID": id}}), 1);
        } else if line.starts_with("clusteroperator/") {
            // A message of several lines goes on at the margin, until its closing words.
            let whole = |length: usize| {
                self.lines[self.at..self.at + length]
                    .iter()
                    .map(|line| line.trim())
                    .collect::<Vec<_>>()
                    .join(" ")
            };
            let rest = self.lines[self.at + 1..].iter().take(30);
            let length = 1 + rest
                .take_while(|next| regex!("^[A-Za-z]+(?:Degraded|Available|Progressing): ").is_match(next))
                .count();
            let text = whole(length);
            let found = operator.captures(&text)?;
            let states = [
                (2, "Available", "False"),
                (3, "Degraded", "True"),
                (4, "Degraded", "True"),
                (5, "Upgradeable", "False"),
                (6, "Progressing", "True"),
            ];
            let stated = states
                .iter()
                .filter_map(|&(group, name, status)| Some((name, status, found.get(group)?.as_str())));
            // An unavailable operator's Degraded message is printed whatever its status.
            let is_failure = |message: &str| {
                found.get(3).is_none_or(|degraded| degraded.as_str() != message)
                    || message.contains("Degraded: ")
            };
            let conditions: Vec<_> = stated
                .filter(|(name, _, message)| *name != "Degraded" || is_failure(message))
                .map(|(name, status, message)| condition(name, status, "", message))
                .collect();
            self.add(
                kinds::CLUSTER_OPERATOR,
                &found[1],
                json!({"status": {"conditions": conditions}}),
                length,
            );
        } else {
            let frame = regex!(
                r"^(?:Reprinting Cluster State:|When opening a support case|ClientVersion: |ClusterOperators:$|All healthy and stable)"
            );
            self.at += frame.is_match(line).then_some(1)?;
        }
        Some(SUMMARY)
    }
}

/// `3 hours` or `About an hour` as `3h` or `1h`.
fn short_age(words: &str) -> String {
    let count: u32 = words.split(' ').find_map(|word| word.parse().ok()).unwrap_or(1);
    let units = [
        ("second", 1),
        ("minute", 60),
        ("hour", 3600),
        ("day", 86_400),
        ("week", 604_800),
        ("month", 2_592_000),
        ("year", 31_536_000),
    ];
    let seconds = units
        .iter()
        .find(|(unit, _)| words.contains(unit))
        .map(|(_, seconds)| count.saturating_mul(*seconds) / 60);
    seconds.map(|minutes| format!("{minutes}m")).unwrap_or_default()
}

/// From the message of `Progressing`. `completed` is `None` during an installation, and empty when it is not shown.
pub(super) fn cluster_version(completed: Option<&str>, age: &str, message: &str) -> Value {
    let target = regex!(r"^(?:Working towards|Unable to apply) ([0-9][^ :,]+)")
        .captures(message)
        .map(|target| target[1].to_owned());
    let settled = message.strip_prefix("Cluster version is ").or(completed);
    let applying =
        target.iter().map(|target| json!({"state": "Partial", "version": target, "startedTime": ago(age)}));
    let history: Vec<_> =
        applying.chain(settled.map(|version| json!({"state": "Completed", "version": version}))).collect();
    let progressing = condition("Progressing", if target.is_some() { "True" } else { "False" }, age, message);
    json!({"status": {"history": history, "conditions": [progressing]}})
}
