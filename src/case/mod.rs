//! The case: its captures, attachments and working clusters, and all that the user did with them.

mod bar;
mod contents;
mod context;
mod file;
mod keeping;
mod opened;
mod questions;
mod session;
pub mod signatures;
#[cfg(test)]
mod tests;
mod work;

pub use self::bar::{case_bar, signatures_badge, waiting_notice};
pub use self::contents::Case;
pub use self::context::CaseContext;
pub use self::file::CaseFile;
pub use self::keeping::{use_fingerprints, use_own_route, use_signatures, use_storage};
pub use self::opened::{Opened, Origin};
pub use self::questions::{Questions, SaveCase};
pub use self::session::{Action, Opening, Purpose, Session};
pub use self::work::{CasePin, Draft, Hidden, Work};
