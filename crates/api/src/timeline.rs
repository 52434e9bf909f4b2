//! The cluster's history, as records and as a chart.

use crate::*;

words! {
    LaneGroup {
        Version = "Version",
        Operators = "Operators",
        Machines = "Pools and nodes",
        Workloads = "Workloads",
        Signals = "Alerts, outages and edits",
    }
}

data! {
    pub struct Timeline {
        pub schema: u32,
        /// Oldest first.
        pub history: Vec<HistoryEntry>,
        pub transitions: Vec<Transition>,
        pub versions: Vec<VersionChange>,
    }

    pub struct HistoryEntry {
        pub version: String,
        /// `Completed` or `Partial`, as ClusterVersion has it.
        pub state: String,
        pub started_at: Option<Time>,
        pub ended_at: Option<Time>,
        /// In words, such as `Update to 4.9.0, forced, rolled back`.
        pub summary: String,
        pub source: Source,
    }

    pub struct Transition {
        pub subject: Subject,
        pub condition: String,
        pub status: String,
        pub at: Time,
        pub reason: String,
        pub message: String,
        pub source: Source,
        /// Other places that record the same change.
        pub other_sources: Vec<Source>,
    }

    pub struct VersionChange {
        pub subject: Subject,
        /// Empty the first time.
        pub from: String,
        pub to: String,
        pub at: Time,
        pub source: Source,
    }

    pub struct Chart {
        pub start: Time,
        /// The capture time.
        pub end: Time,
        /// The most interesting first.
        pub ranges: Vec<NamedRange>,
        /// The start of the latest update or of the installation, by which two charts are aligned.
        pub origin: Time,
        pub lanes: Vec<Lane>,
        /// When warning events were seen, in milliseconds and in order.
        pub warnings: Vec<i64>,
    }

    pub struct NamedRange {
        pub name: String,
        pub from: Time,
        pub to: Time,
    }

    pub struct Lane {
        pub id: String,
        /// The lane that this one details, and under which it is folded.
        pub parent: Option<String>,
        pub group: LaneGroup,
        pub label: String,
        pub run_level: Option<u8>,
        pub subject: Subject,
        /// The title of a finding about its subject.
        pub finding: Option<String>,
        /// By start. Time that no bar covers is unknown.
        pub bars: Vec<Bar>,
    }

    /// Start and end in milliseconds, health and label. It is a tuple to keep 100,000 of them small.
    pub struct Bar(pub i64, pub i64, pub Health, pub String);

    /// A state that lasted, or an instant when it ends as it starts.
    pub struct Interval {
        pub start: Time,
        pub end: Time,
        pub health: Health,
        pub label: String,
        pub reason: String,
        pub message: String,
        pub sources: Vec<Source>,
    }

    #[derive(Default)]
    pub struct LaneFilter {
        pub text: String,
        pub troubled_only: bool,
    }

    pub struct Changes {
        pub total: usize,
        /// Each with its lane's label, oldest first.
        pub rows: Vec<(String, Interval)>,
    }
}

impl LaneFilter {
    pub fn admits(&self, lane: &Lane, from: i64, to: i64) -> bool {
        let is_trouble = |bar: &Bar| bar.2 >= Health::Warning && bar.0 <= to && bar.1 >= from;
        lane.id.to_lowercase().contains(&self.text.to_lowercase())
            && (!self.troubled_only || lane.finding.is_some() || lane.bars.iter().any(is_trouble))
    }
}
