//! Insights archives inside a must-gather: each is a snapshot of the cluster from hours or days before.

use lazy_regex::regex;
use mustsee_api::Time;
use mustsee_bundle::{Input, ProgressReporter};
use mustsee_cluster::Cluster;

use super::conditions;
use crate::records::Records;

pub(super) async fn read(cluster: &Cluster, records: &mut Records, reporter: &dyn ProgressReporter) {
    for member in cluster
        .bundle()
        .members()
        .iter()
        .filter(|member| member.is_binary && member.path.contains("insights-data/"))
    {
        let input =
            Input { path: member.path.clone(), size: member.size, bytes: member.stored(), alone: true };
        let snapshot = Cluster::open(vec![input], reporter).await;
        let named = regex!(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)").captures(member.file_name());
        let taken = named.and_then(|named| {
            Time::parse(&format!("{}T{}:{}:{}Z", &named[1], &named[2], &named[3], &named[4]))
        });
        for mut sighting in conditions::sightings(&snapshot) {
            sighting.change.source.path.insert_str(0, &format!("{}/", member.path));
            sighting.held_at = taken.unwrap_or(sighting.held_at).max(sighting.change.at);
            records.saw(sighting);
        }
    }
}
