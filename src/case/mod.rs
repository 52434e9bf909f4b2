//! The case: its captures, attachments and working clusters, and all that the user did with them.

mod bar;
mod contents;
mod context;
mod file;
mod keeping;
mod opened;
mod questions;
mod recent;
mod session;
pub mod signatures;
mod store;
mod storing;
#[cfg(test)]
mod tests;
mod work;

pub use self::bar::{case_bar, signatures_badge, unmatched_notice, waiting_notice};
pub use self::contents::Case;
pub use self::context::CaseContext;
pub use self::file::{CaseFile, own_files_apart};
pub use self::keeping::{use_fingerprints, use_own_route, use_signatures};
pub use self::opened::{Opened, Origin, Paste};
pub use self::questions::{Questions, SaveCase};
pub use self::recent::recent_cases;
pub use self::session::{Action, Opening, Purpose, Session};
pub use self::store::Record;
pub use self::storing::use_stored_session;
pub use self::work::{CasePin, Draft, Hidden, Work};
