//! Firing alerts, from Prometheus' rules or alerts API or from Alertmanager's.

use mustsee_base::{Source, Time};

use crate::alert::Alert;
use crate::cluster::Cluster;
use crate::value::Value;

impl Cluster {
    /// `None` when the bundle holds no readable list of alerts.
    pub fn alerts(&self) -> Option<&[Alert]> {
        self.alerts.get_or_init(|| self.read_alerts()).as_deref()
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
        let all = rules
            .flat_map(|rule| rule.get("alerts").items())
            .chain(reply.at("data.alerts").items())
            .chain(reply.items());
        let firing = all.filter(|alert| {
            alert.get("state").str() == "firing" || alert.at("status.state").str() == "active"
        });
        let mut sources = std::collections::HashMap::new();
        let alert = |alert: &Value| {
            let name = alert.at("labels.alertname").to_string();
            let mut texts = ["description", "message", "summary"]
                .into_iter()
                .map(|key| alert.get("annotations").get(key).str());
            Alert {
                labels: alert.get("labels").clone(),
                summary: texts.find(|text| !text.is_empty()).unwrap_or_default().to_owned(),
                runbook: Some(alert.at("annotations.runbook_url").to_string()).filter(|url| !url.is_empty()),
                since: ["activeAt", "startsAt"].iter().find_map(|key| Time::parse(alert.get(key).str())),
                source: sources
                    .entry(name)
                    .or_insert_with_key(|name| self.cite_file(member, &format!("\"{name}\"")))
                    .clone(),
            }
        };
        Some(firing.map(alert).collect())
    }

    /// Where the gather's list of etcd's alarms shows one.
    pub fn etcd_alarm(&self) -> Option<Source> {
        let mut lists = self.files_at("etcd_info/alarm_list.json");
        let list =
            lists.find(|member| self.json(member).is_some_and(|reply| !reply.get("alarms").is_empty()))?;
        Some(self.cite_file(list, "alarm"))
    }
}
