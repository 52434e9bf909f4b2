//! A user's own signature file, and how it is told from a bundle.

use mustsee_api::is_signature_file;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signatures {
    pub name: String,
    pub text: String,
    pub count: usize,
}

pub fn is_one(text: &str) -> bool {
    // A tar file holds its members' text as it is.
    !text.contains('\0') && is_signature_file(text)
}
