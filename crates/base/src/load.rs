//! Opening a bundle: how far it has come, and what could not be read.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: String,
    /// `done` of `total`, in bytes.
    pub done: u64,
    pub total: u64,
    pub files: u64,
}

/// A file, or a part of one, that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unreadable {
    pub path: String,
    pub reason: String,
}

/// Lines of loose text, and what they were understood to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextBlock {
    pub path: String,
    pub first_line: u64,
    pub last_line: u64,
    pub understood: String,
}

impl Progress {
    /// For work that counts things, and not bytes.
    pub fn counting(stage: &str, done: usize, total: usize) -> Progress {
        Progress { stage: stage.into(), done: done as u64, total: total as u64, files: 0 }
    }

    pub fn percent(&self) -> u64 {
        (self.done * 100).checked_div(self.total).unwrap_or(0).min(100)
    }
}

impl Unreadable {
    pub fn new(path: &str, reason: impl ToString) -> Unreadable {
        Unreadable { path: path.to_owned(), reason: reason.to_string() }
    }
}

/// The media type of a browser `File` that stands for an entry of a folder that could not be read. Reading it fails.
pub const UNREADABLE_TYPE: &str = "application/x-unreadable";

/// The folder of what was added to a capture afterwards.
pub const ATTACHED: &str = "attached/";

pub const SIGNATURE_FILE_BYTES: usize = 1 << 20;

/// Whether a dropped text is meant as a signature file or a pack, valid or not, and not as part of a bundle.
pub fn is_signature_file(text: &str) -> bool {
    let has_key =
        |key: &str| text.lines().any(|line| line.trim_start_matches([' ', '-', '\u{feff}']).starts_with(key));
    let has_top_key =
        |key: &str| text.lines().any(|line| line.trim_start_matches('\u{feff}').starts_with(key));
    let is_pack = has_top_key("product:") && (has_top_key("kinds:") || has_top_key("alerts:"));
    let has_signatures =
        (has_key("signatures:") || has_key("pattern:") || has_key("remedy:")) && has_key("id:");
    (is_pack && !has_top_key("apiVersion:")) || (has_signatures && !has_key("apiVersion:"))
}
