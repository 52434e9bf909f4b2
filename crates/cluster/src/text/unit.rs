//! The head of `systemctl status`. The journal lines below it are read as a log.

use lazy_regex::regex;
use serde_json::json;

use super::{Reader, indent};
use crate::kinds;
use crate::log::Record;

impl Reader<'_> {
    pub(super) fn unit(&mut self) -> Option<String> {
        let title = regex!(r"^ *(?:[^ ] )?([0-9A-Za-z@:_.-]+)\.service(?: - .*)?$").captures(self.line())?;
        let (name, start) = (title[1].to_owned(), self.at);
        let field = |key: &str| {
            let mut head = self.lines[start + 1..].iter().take(20).take_while(|line| !line.trim().is_empty());
            head.find_map(|line| Some(line.trim().strip_prefix(key)?.trim().to_owned()))
        };
        let (loaded, active) = (field("Loaded:")?, field("Active:")?);
        let margin = indent(self.line());
        let is_own = |line: &str| {
            !line.trim().is_empty()
                && (indent(line) > margin || regex!("^ *[A-Z][A-Za-z -]+: ").is_match(line))
        };
        self.at += 1 + self.lines[start + 1..].iter().take_while(|line| is_own(line)).count();
        let logged = self.lines[self.at..].iter().take(3).find_map(|line| Record::of(line).writer.host);
        let host = logged.unwrap_or_else(|| self.hint.host.clone());
        let unit = json!({"spec": {"unit": name, "nodeName": host}, "loaded": loaded, "active": active});
        let subject = kinds::UNIT.subject("", format!("{host}:{name}").trim_start_matches(':'));
        self.reading.rebuilt.add(subject, unit, start..self.at);
        Some(format!("systemctl status of {name}"))
    }
}
