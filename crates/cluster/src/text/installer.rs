//! The conditions of ClusterOperators, as the installer logs them when it gives up.

use serde_json::json;

use super::Reader;
use crate::kinds;
use crate::log::Record;
use lazy_regex::regex;

impl Reader<'_> {
    pub(super) fn installer_condition(&mut self) -> Option<&'static str> {
        if self.at < self.installed_at || !self.line().contains("Cluster operator ") {
            return None;
        }
        let first = Record::of(self.line()).message;
        let condition = regex!(
            r"(?x)
            ^Cluster\ operator\ ([a-z0-9-]+)\ (Available|Degraded|Progressing)\ is\ (True|False|Unknown)
            \ with\ ([^\ ]*):\ ?(.*)|^Cluster\ operator\ [a-z0-9-]+\ [A-Za-z]+\ is\ (?:True|False|Unknown)\ with"
        )
        .captures(&first)?;
        let goes_on = regex!("^[A-Za-z]+(?:Degraded|Available|Progressing): ?");
        let rest = self.lines[self.at + 1..].iter().map(|line| Record::of(line).message);
        let rest: Vec<String> = rest.take_while(|message| goes_on.is_match(message)).collect();
        let lines = self.at..self.at + 1 + rest.len();
        self.at = lines.end;
        // Its other conditions, such as `Disabled`, say nothing of health.
        if let Some(name) = condition.get(1) {
            let message = [condition[5].to_owned()].into_iter().chain(rest).collect::<Vec<_>>().join("\n");
            let stated = json!({
                "type": &condition[2], "status": &condition[3], "reason": &condition[4], "message": message,
            });
            let subject = kinds::CLUSTER_OPERATOR.subject("", name.as_str());
            self.reading.rebuilt.add(subject, json!({"status": {"conditions": [stated]}}), lines);
        }
        Some("the installer's list of operator conditions")
    }
}
