//! What the fields of well-known kinds mean. Facts only: judging them is the diagnosis's job.

mod alert;
mod api_requests;
mod condition;
mod container;
mod conventions;
mod edit;
mod event;
mod eviction;
mod health;
mod label_index;
mod node;
mod operator;
mod ownership;
mod pod;
mod release;
mod resources;
mod selector;
mod service;

pub use crate::alert::Alert;
pub use api_requests::{ApiRequests, Calls};
pub use condition::{Condition, condition_health};
pub use container::{Container, Exit, Waiting};
pub use conventions::Trouble;
pub use edit::is_by_hand;
pub use event::Event;
pub use eviction::Eviction;
pub use health::Replicas;
pub(crate) use label_index::LabelIndexes;
pub use node::{Node, Pool};
pub use operator::Operator;
pub use ownership::{owners_by_name, without_generated_suffix};
pub use pod::Pod;
pub use release::{ClusterVersion, Minor, Update};
pub use resources::{amount, pod_total, quantity};
pub use selector::{Selector, matches_labels, matches_with, required_labels, selector_text, selects};
pub use service::Backends;
