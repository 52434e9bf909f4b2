//! `oc`'s columns for the kinds that have no printer columns. The lab holds them equal to a real API server's.

mod api;
mod core;
mod openshift;
mod storage;
mod values;
mod workloads;

use mustsee_cluster::Object;

pub(crate) use self::values::{label_selector, pairs};
use super::cells::Cells;

/// All but the name.
pub(super) fn cells(object: Object<'_>) -> Option<Cells> {
    let printers = [workloads::cells, core::cells, storage::cells, api::cells, openshift::cells];
    printers.iter().find_map(|print| print(object))
}
