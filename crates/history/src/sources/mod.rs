//! One module for each place in a bundle where earlier states hide.

mod conditions;
mod updates;

use mustsee_bundle::Pace;
use mustsee_cluster::Cluster;

pub(crate) use self::updates::updates;
use crate::records::Records;

/// The sources that need no log.
pub(crate) fn read_objects(cluster: &Cluster, records: &mut Records) {
    conditions::read(cluster, records);
}

pub(crate) async fn read_files(_: &Cluster, _: &mut Records, _: &dyn Pace) {}
