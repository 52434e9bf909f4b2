//! What the fields of well-known kinds mean. Facts only: judging them is the diagnosis's job.

mod alert;
mod api_requests;
mod condition;
mod container;
mod edit;
mod event;
mod eviction;
mod health;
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
pub use edit::is_by_hand;
pub use event::Event;
pub use eviction::Eviction;
pub use health::Replicas;
pub use node::{Node, Pool};
pub use operator::Operator;
pub use ownership::{owners_by_name, without_generated_suffix};
pub use pod::Pod;
pub use release::{ClusterVersion, Minor, Update};
pub use resources::quantity;
pub use selector::{Selector, selects};
pub use service::Backends;
