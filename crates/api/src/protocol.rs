//! The messages between the page and its worker.

use serde::de::DeserializeOwned;

use crate::*;

/// Chosen by the page when it opens a bundle.
pub type BundleId = u32;

/// A request, with the type of its answer.
pub trait Query: Into<Request> + Clone + PartialEq + 'static {
    type Answer: DeserializeOwned + serde::Serialize + PartialEq + 'static;
}

macro_rules! queries {
    ($($(#[$meta:meta])* $name:ident { $($field:ident: $type:ty),* } -> $answer:ty;)+) => {
        data! { pub enum Request { $($name($name)),+ } }
        $(
            data! { $(#[$meta])* pub struct $name { $(pub $field: $type),* } }

            impl Query for $name {
                type Answer = $answer;
            }

            impl From<$name> for Request {
                fn from(query: $name) -> Request {
                    Request::$name(query)
                }
            }
        )+
    };
}

queries! {
    /// Opens the files that come with the message, or else one of the examples. `cluster` counts from 0.
    /// The last `attachments` of the files are read beside the bundle, whose paths stay as they were.
    Open { bundle: BundleId, example: Option<Example>, cluster: usize, attachments: usize } -> Overview;
    /// Makes each one's timeline hold the history of them all. They are captures of one cluster.
    JoinCaptures { bundles: Vec<BundleId> } -> ();
    GetFindingChanges { before: BundleId, after: BundleId } -> Vec<FindingChange>;
    /// Works out what the other views will need, while the user reads the verdict.
    Prepare { bundle: BundleId } -> ();
    /// How many signatures a file has. A bad one is refused with its line and the reason.
    CheckSignatures { text: String } -> usize;
    /// Diagnoses an open bundle again, with these of the user's signature files.
    UseSignatures { bundle: BundleId, texts: Vec<String> } -> Overview;
    /// The known errors in all of its logs.
    GetKnownErrors { bundle: BundleId } -> LogScan;
    GetContents { bundle: BundleId } -> Contents;
    /// A folder's entries; or, with a filter, the files below it whose path holds that.
    GetFolder { bundle: BundleId, path: String, filter: String } -> Vec<FolderEntry>;
    /// A few megabytes of a file as it is stored, in base64. Empty at its end.
    GetBytes { bundle: BundleId, path: String, offset: u64 } -> String;
    GetTopics { bundle: BundleId } -> Vec<Topic>;
    /// For each topic: how many rows it has, and how many of those are unhealthy.
    GetCounts { bundle: BundleId, topics: Vec<String> } -> Vec<(usize, usize)>;
    /// An event's row opens the object that the event is about.
    GetRows { bundle: BundleId, query: TableQuery, first: usize, count: usize } -> TablePage;
    GetDetails { bundle: BundleId, subject: Subject } -> Vec<Section>;
    GetRelated { bundle: BundleId, subject: Subject } -> RelatedPicture;
    GetGlance { bundle: BundleId } -> Glance;
    /// The known errors in a node's journals and dmesg.
    GetNodeErrors { bundle: BundleId, node: String } -> LogScan;
    /// Where a file's line stands among picked lines, or else the next one of that file; and whether it is itself.
    LocateLine { bundle: BundleId, text: TextOf, source: Source } -> Option<(u64, bool)>;
    /// One line, however long.
    GetWholeLine { bundle: BundleId, source: Source } -> String;
    GetLevels { bundle: BundleId, text: TextOf } -> Vec<LevelBar>;
    /// The first line after `after` that fits, going on from the top if none does.
    SeekLine { bundle: BundleId, text: TextOf, after: u64, seek: Seek } -> Option<u64>;
    /// A log folded into message templates.
    GetPatterns { bundle: BundleId, text: TextOf } -> Table;
    /// A few milliseconds of a search. `from` is the `next` of the page before.
    Search { bundle: BundleId, query: SearchQuery, from: (usize, u64) } -> SearchPage;
    /// The topics and objects whose names hold every word of `text`.
    GetJumps { bundle: BundleId, text: String } -> (Vec<String>, Vec<Subject>);
    Close { bundle: BundleId } -> ();
    GetObject { bundle: BundleId, subject: Subject } -> ObjectPage;
    GetAlert { bundle: BundleId, name: String } -> AlertPage;
    GetLines { bundle: BundleId, text: TextOf, first: u64, count: usize, is_raw: bool, find: String } -> Lines;
    /// The path and the decoded content of each file and unit of a MachineConfig.
    GetConfigFiles { bundle: BundleId, name: String } -> Vec<(String, String)>;
    GetChart { bundle: BundleId } -> Chart;
    /// As `GetChart`, with the tracks that take reading every log and audit log.
    GetFullChart { bundle: BundleId } -> Chart;
    GetIncidents { bundle: BundleId } -> (Vec<Incident>, usize);
    /// `with_audit` reads the audit logs, which can take minutes.
    GetApiLoad { bundle: BundleId, with_audit: bool } -> ApiLoad;
    /// Who changed or deleted an object, which need not exist.
    GetObjectChanges { bundle: BundleId, subject: Subject, with_audit: bool } -> ObjectChanges;
    /// What stands behind one bar of the chart.
    GetInterval { bundle: BundleId, lane: String, index: usize } -> Interval;
    /// The changes in a range, in the lanes that `lanes` lets through.
    GetChanges { bundle: BundleId, from: Time, to: Time, lanes: LaneFilter, limit: usize } -> Changes;
    /// Without `since`, the hour before the onset or before the capture.
    GetConfigChanges { bundle: BundleId, since: Option<Span>, with_audit: bool } -> ConfigChanges;
    GetOperatorsAt { bundle: BundleId, at: Time } -> Table;
    /// The events and log messages that only the broken side shows, and a note if some are left out.
    GetSignals { sides: Sides } -> (Vec<Signal>, Option<String>);
    /// Compares with the first working cluster, in one area or in all. A value that another of them has is expected.
    /// It leaves out what `GetSignals` gives, and so reads no log.
    GetRanking { sides: Sides, area: Option<Area>, filter: DiffFilter, limit: usize } -> DiffPage;
    /// Any two objects, of one bundle or of two. The left one is taken as the working one.
    GetPair { left: (BundleId, Subject), right: (BundleId, Subject) } -> Pair;
    GetHandover { sides: Sides, selection: Selection, masking: Masking } -> Handover;
    GetExcerpt { sides: Sides, excerpt: Excerpt, masking: Masking } -> Redacted;
    /// The settings of a view link, without any secret that the user typed into them.
    GetLinkSettings { sides: Sides, settings: Vec<String> } -> Vec<String>;
    /// What a user typed into a view, without secrets or `words`; and what in it still looks secret or personal.
    CheckTyped { sides: Sides, texts: Vec<String>, words: Vec<String> } -> (Vec<String>, Vec<String>);
    /// What tells bundles apart however they are packed, and a secret that only this bundle gives.
    GetFingerprint { bundle: BundleId } -> (String, String);
    /// `graphs` are the open inputs that hold the update graph's data. An empty `to` stands for the likeliest target.
    GetReadiness { bundle: BundleId, graphs: Vec<BundleId>, to: String } -> Readiness;
    GetChecklist { readiness: GetReadiness, masking: Masking } -> Checklist;
    /// The known risks of the update that is under way or refused.
    GetUpdateRisks { bundle: BundleId, graphs: Vec<BundleId> } -> Vec<KnownRisk>;
    /// Whether the files that come with the message are the update graph's data.
    IsGraphData {} -> bool;
    GetHealthCheck { bundle: BundleId } -> HealthCheck;
    GetHealthHandover { bundle: BundleId, masking: Masking } -> Handover;
    ReadSnapshot { snapshot: String } -> Handover;
}

data! {
    #[derive(Copy)]
    pub enum Example {
        Broken,
        Working,
        Paste,
        Readiness,
        Incident,
    }

    pub enum ToWorker {
        Ask(u32, Box<Request>),
        Cancel(u32),
    }

    pub enum FromWorker {
        Ready,
        Progress(u32, Progress),
        /// The answer's JSON travels beside this message, so that it is parsed only once.
        Answer(u32),
        Refusal(u32, String),
        /// A panic. The worker is of no further use.
        Crash(String),
    }
}
