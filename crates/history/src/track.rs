//! What lanes are made of.

use mustsee_api::{Health, Interval, LANE_GROUP, LaneGroup, Source, Subject, Time};
use mustsee_cluster::Kind;

#[derive(Clone)]
pub(crate) struct Track {
    pub key: LaneKey,
    /// Of its subject, as it is shown.
    pub name: String,
    /// In a track of numbers, each interval's.
    pub values: Vec<f64>,
    pub run_level: Option<u8>,
    /// By start.
    pub intervals: Vec<Interval>,
}

/// For a lane that is about no object.
pub(crate) fn lane_subject(kind: &str, name: &str) -> Subject {
    Kind::new(LANE_GROUP, kind).subject("", name)
}

pub(crate) fn instant(at: Time, health: Health, label: &str, message: &str, source: Source) -> Interval {
    Interval {
        start: at,
        end: at,
        health,
        label: label.to_owned(),
        reason: String::new(),
        message: message.to_owned(),
        message_at: None,
        sources: vec![source],
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LaneKey {
    pub group: LaneGroup,
    pub subject: Subject,
    /// Empty for the subject's main lane.
    pub aspect: String,
}
