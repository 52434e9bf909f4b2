//! What is true of OpenShift, and is in no bundle. Each fact stands here once.

mod certificates;
pub mod components;
pub mod etcd_alarm;
pub mod etcd_log;
pub mod gates;
pub mod log_sources;
pub mod namespaces;
mod node_logs;
pub mod pdb_owners;
pub mod releases;
