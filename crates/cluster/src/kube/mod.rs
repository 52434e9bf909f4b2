//! What the fields of well-known kinds mean. Facts only: judging them is the diagnosis's job.

mod alert;
mod condition;
mod edit;
mod event;
mod node;
mod operator;
mod pod;
mod release;
mod selector;

pub use alert::Alert;
pub use condition::{Condition, condition_health};
pub use event::Event;
pub use node::{Node, Pool};
pub use operator::{Operator, run_level};
pub use pod::Pod;
pub use release::{ClusterVersion, Minor, Update};
pub use selector::{Selector, selects};
