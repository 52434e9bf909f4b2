//! What is handed on. Every text in it is [`mustsee_redact::Clean`].

mod checklist;
mod comment;
mod compose;
mod fingerprint;
mod forms;
mod health;
mod link;
mod picture;
mod prose;
mod quote;
mod report;
mod snapshot;

use mustsee_api::{Handover, Redactions};

pub use crate::checklist::checklist;
pub use crate::compose::{Material, Side, compose};
pub use crate::fingerprint::{fingerprint, secret};
use crate::forms::handover;
pub use crate::health::health_handover;
pub use crate::picture::Picture;

/// Opens what a snapshot link carries, or says why it cannot.
pub fn read_snapshot(packed: &str) -> Result<Handover, String> {
    Ok(handover(&link::unpack(packed)?, Redactions::default()))
}
