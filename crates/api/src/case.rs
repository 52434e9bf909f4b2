//! A case of several captures and attachments.

use crate::*;

const OTHER_CAPTURE: &str = "capture of ";

words! {
    /// What became of a finding between one capture and a later one.
    FindingStatus {
        New = "new",
        StillThere = "still-there",
        /// The later capture lacks what would show either.
        Unknown = "unknown",
        Fixed = "fixed",
    }
}

data! {
    pub struct FindingChange {
        #[serde(rename = "fate")]
        pub status: FindingStatus,
        pub key: String,
        pub title: String,
        pub role: Role,
        pub subject: Subject,
    }
}

impl FindingStatus {
    pub fn label(self) -> &'static str {
        match self {
            FindingStatus::New => "New",
            FindingStatus::StillThere => "Still there",
            FindingStatus::Unknown => "Not checked again",
            FindingStatus::Fixed => "Fixed",
        }
    }
}

/// What stands before the paths of another capture, in a timeline that joins several.
pub fn capture_prefix(captured_at: Time) -> String {
    format!("{OTHER_CAPTURE}{captured_at}/")
}

/// The capture time and the real path, if `path` has a [`capture_prefix`].
pub fn in_other_capture(path: &str) -> Option<(Time, &str)> {
    let (time, path) = path.strip_prefix(OTHER_CAPTURE)?.split_once('/')?;
    Some((Time::parse(time)?, path))
}
