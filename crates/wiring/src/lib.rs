//! Works out what Kubernetes would do with the objects of a cluster. `docs/wiring.md` lists the questions.
//!
//! Each answer is a [`Hop`] that is ok, broken or unknown. What was not collected is unknown.

pub mod access;
pub mod addresses;
pub mod claims;
pub mod creation;
mod entrances;
mod hop;
pub mod machine_configs;
mod picture;
pub mod placement;
mod policies;
pub mod probes;
pub mod reachability;
mod related;
mod services;

pub use self::hop::{Cited, Hop};
pub use self::picture::picture;
pub use self::related::related;
pub use self::services::selected_pods;
