//! A file that the user gave.

use crate::source::Bytes;

/// A file that the user opened.
#[derive(Clone)]
pub struct Input {
    /// Its name, or its path below the opened folder.
    pub path: String,
    pub size: u64,
    pub bytes: Bytes,
    /// Opened by itself. The paths of its members then leave its name out.
    pub alone: bool,
}
