//! Rebuilds a cluster's history from its objects, events and logs.
//!
//! Each source only records what it saw. `lanes` then turns the records into intervals, and leaves a gap
//! wherever they do not reach.

mod chart;
mod lanes;
mod recent;
mod records;
mod sources;

use mustsee_api::{SCHEMA, Time, Timeline};
use mustsee_bundle::Pace;
use mustsee_cluster::Cluster;

use self::lanes::Track;
pub use self::recent::changes_before;
use self::records::Records;

pub struct History {
    timeline: Timeline,
    tracks: Vec<Track>,
    warnings: Vec<i64>,
    captured_at: Time,
}

impl History {
    pub async fn rebuild(cluster: &Cluster, pace: &dyn Pace) -> History {
        if cluster.is_undated() {
            let timeline = Timeline {
                schema: SCHEMA,
                history: Vec::new(),
                transitions: Vec::new(),
                versions: Vec::new(),
            };
            return History { timeline, tracks: Vec::new(), warnings: Vec::new(), captured_at: Time(0) };
        }
        let mut records = Records::default();
        sources::read_objects(cluster, &mut records);
        sources::read_files(cluster, &mut records, pace).await;
        let timeline = Timeline {
            schema: SCHEMA,
            history: sources::updates(cluster),
            transitions: records.transitions(),
            versions: records.versions(),
        };
        let mut warnings: Vec<i64> = cluster
            .warnings()
            .flat_map(|event| [event.first_seen(), event.last_seen()])
            .flatten()
            .map(|at| at.0)
            .collect();
        warnings.sort_unstable();
        History {
            tracks: lanes::build(cluster, &timeline, records),
            timeline,
            warnings,
            captured_at: cluster.now(),
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }
}
