//! Alerts, from Prometheus' rules or alerts API, from Alertmanager's, or from an Insights archive's metrics.

use lazy_regex::regex;
use mustsee_base::{Source, Time};

use crate::alert::Alert;
use crate::cluster::Cluster;
use crate::excerpt::excerpt;
use crate::value::Value;

impl Cluster {
    /// The firing ones. `None` when the bundle holds no readable list of alerts.
    pub fn alerts(&self) -> Option<&[Alert]> {
        self.alerts_with_pending().map(|all| &all[..all.partition_point(|alert| !alert.is_pending)])
    }

    /// The firing ones come first.
    pub fn alerts_with_pending(&self) -> Option<&[Alert]> {
        let read = || {
            let mut alerts = self.read_alerts().or_else(|| self.read_alert_series())?;
            alerts.sort_by_key(|alert| alert.is_pending);
            Some(alerts)
        };
        self.alerts.get_or_init(read).as_deref()
    }

    /// Each Prometheus replica writes its own series for the same alert.
    fn read_alert_series(&self) -> Option<Vec<Alert>> {
        let member = self.files_at("config/metrics").next()?;
        let (mut text, mut alerts, mut seen) =
            (self.bundle().text(member), Vec::new(), std::collections::HashSet::new());
        while let Some(run) = text.next_run() {
            for line in run.lines_where(|rest| memchr::memmem::find(rest, b"ALERTS{")) {
                let pairs = regex!(r#"([A-Za-z_0-9]+)="((?:[^"\\]|\\.)*)""#).captures_iter(&line.text);
                let pairs = pairs.filter(|pair| !pair[1].starts_with("prometheus") && !pair[2].is_empty());
                let labels =
                    Value::Map(pairs.map(|pair| (pair[1].into(), Value::Text(pair[2].into()))).collect());
                if seen.insert(labels.to_string()) {
                    alerts.push(Alert {
                        is_pending: labels.get("alertstate").str() == "pending",
                        labels,
                        expression: None,
                        summary: String::new(),
                        runbook: None,
                        since: None,
                        source: Source {
                            path: member.path.clone(),
                            line: Some(line.number),
                            text: Some(excerpt(&line.text, 0)),
                        },
                    });
                }
            }
        }
        // Watchdog always fires, so a file with no series at all did not collect them.
        (!alerts.is_empty()).then_some(alerts)
    }

    fn read_alerts(&self) -> Option<Vec<Alert>> {
        let mut files = self.files_at("prometheus/rules.json").chain(self.files_at("alerts.json"));
        let attached = || {
            self.texts.alerts.first().map(|(member, reply)| (self.bundle().member(*member), reply.clone()))
        };
        let (member, reply) = files
            .find_map(|member| {
                Some((member, self.json(member).filter(|reply| reply.get("status").str() != "error")?))
            })
            .or_else(attached)?;
        let rules = reply.at("data.groups").items().iter().flat_map(|group| group.get("rules").items());
        let unruled = reply.at("data.alerts").items().iter().chain(reply.items());
        let all = rules
            .flat_map(|rule| rule.get("alerts").items().iter().map(|alert| (alert, rule.get("query").str())))
            .chain(unruled.map(|alert| (alert, "")));
        let active = all.filter(|(alert, _)| {
            matches!(alert.get("state").str(), "firing" | "pending")
                || alert.at("status.state").str() == "active"
        });
        let mut sources = std::collections::HashMap::new();
        let alert = |(alert, expression): (&Value, &str)| {
            let name = alert.at("labels.alertname").to_string();
            let mut texts = ["description", "message", "summary"]
                .into_iter()
                .map(|key| alert.get("annotations").get(key).str());
            Alert {
                labels: alert.get("labels").clone(),
                is_pending: alert.get("state").str() == "pending",
                expression: (!expression.is_empty()).then(|| expression.to_owned()),
                summary: texts.find(|text| !text.is_empty()).unwrap_or_default().to_owned(),
                runbook: Some(alert.at("annotations.runbook_url").to_string()).filter(|url| !url.is_empty()),
                since: ["activeAt", "startsAt"].iter().find_map(|key| Time::parse(alert.get(key).str())),
                source: sources
                    .entry(name)
                    .or_insert_with_key(|name| self.cite_file(member, &format!("\"{name}\"")))
                    .clone(),
            }
        };
        Some(active.map(alert).collect())
    }
}
