//! Alerts, connectivity outages and manual edits.

use mustsee_api::{Health, Interval, LaneGroup};
use mustsee_cluster::{Cluster, kinds};

use crate::incidents::{Change, ChangeKind};
use crate::records::Records;
use crate::track::{instant, lane_subject};

pub(super) fn read(cluster: &Cluster, records: &mut Records) {
    for alert in cluster.alerts().unwrap_or_default() {
        let health = match alert.label("severity") {
            "critical" => Health::Bad,
            "warning" => Health::Warning,
            _ => continue,
        };
        let Some(since) = alert.since else { continue };
        let firing = instant(since, health, alert.label("alertname"), &alert.summary, alert.source.clone());
        records.happened(
            LaneGroup::Signals,
            &alert.subject(),
            "",
            Interval { end: cluster.now().max(since), ..firing },
        );
    }
    for check in cluster.all(kinds::CONNECTIVITY_CHECK) {
        // There is a check for every pair of nodes, so a lane stands for all that share a target.
        let target = check.name().rsplit_once("-to-").map_or(check.name(), |(_, target)| target);
        for outage in check.at("status.outages").items() {
            let Some(start) = outage.get("start").time() else { continue };
            let state = instant(
                start,
                Health::Warning,
                "Unreachable",
                &format!("{}: {}", check.name(), outage.get("message")),
                outage.get("start").cite(),
            );
            let end = outage.get("end").time().unwrap_or(cluster.now()).max(start);
            records.happened(
                LaneGroup::Signals,
                &lane_subject("Outage", target),
                "",
                Interval { end, ..state },
            );
        }
    }
    for edit in cluster.objects().flat_map(|object| object.manual_edits()) {
        if let Some(at) = edit.get("time").time() {
            let text = format!("{} was edited with {}", edit.object.subject(), edit.get("manager"));
            records.changes.push(Change::new(
                ChangeKind::Edit,
                at,
                edit.object.subject(),
                text,
                edit.get("manager").cite(),
            ));
            let label = format!("Edited with {}", edit.get("manager"));
            records.happened(
                LaneGroup::Signals,
                edit.object.subject(),
                "",
                instant(
                    at,
                    Health::Neutral,
                    &label,
                    "The last change by this tool.",
                    edit.get("manager").cite(),
                ),
            );
        }
    }
}
