//! Turns a bundle's files into a read-only [`Cluster`].
//!
//! Opening checks every YAML and JSON file and indexes its objects by identity. An object's tree is
//! built only when something reads it, and any field of it can cite its file and line.

mod alert;
mod attachments;
mod capture;
mod cluster;
pub mod commands;
mod coverage;
pub mod decode;
mod entry;
mod excerpt;
pub mod fixes;
mod gathers;
pub mod kinds;
pub mod kube;
mod layout;
mod load;
pub mod log;
mod lookup;
mod object;
pub mod openshift;
mod presence;
mod scan;
mod scope;
pub mod syntax;
mod text;
mod timestamp;
mod value;
pub mod wording;

pub use cluster::Cluster;
pub use excerpt::excerpt;
pub use kinds::Kind;
pub use layout::{Layout, LogAge, PodLog};
pub use log::LogLine;
pub use lookup::Passage;
pub use object::{Field, Object};
pub use presence::Presence;
pub use scan::find_in_any_case;
pub use text::{Section, UNNAMED};
pub use timestamp::Capture;
pub use value::Value;
