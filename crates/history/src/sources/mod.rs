//! One module for each place in a bundle where earlier states hide.

mod api_servers;
mod conditions;
mod etcd;
mod go_text;
mod insights;
mod logs;
mod reports;
mod rollouts;
mod signals;
mod snapshots;
mod status_message;
mod troubles;
mod updates;
mod version_operator;

use mustsee_api::Progress;
use mustsee_bundle::ProgressReporter;
use mustsee_cluster::{Cluster, kinds};

pub(crate) use self::updates::updates;
use crate::records::Records;

pub(crate) async fn read(cluster: &Cluster, reporter: &dyn ProgressReporter) -> Records {
    let mut records = Records::default();
    read_objects(cluster, &mut records, reporter).await;
    read_files(cluster, &mut records, reporter).await;
    etcd::merge_terms(&mut records);
    records
}

/// The sources that need no log.
pub(crate) async fn read_objects(cluster: &Cluster, records: &mut Records, reporter: &dyn ProgressReporter) {
    for kind in [kinds::POD, kinds::EVENT, kinds::NEW_EVENT] {
        cluster.parse_all(kind, reporter).await;
    }
    let sources = [
        conditions::read,
        reports::read_events,
        rollouts::read,
        signals::read,
        api_servers::read,
        troubles::read,
    ];
    for (done, read) in sources.into_iter().enumerate() {
        read(cluster, records);
        reporter.report(Progress::counting("Reading conditions and events", done, sources.len())).await;
    }
}

async fn read_files(cluster: &Cluster, records: &mut Records, reporter: &dyn ProgressReporter) {
    logs::read(cluster, records, reporter).await;
    etcd::read(cluster, records, reporter).await;
    insights::read(cluster, records, reporter).await;
}
