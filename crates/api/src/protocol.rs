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
    Open { bundle: BundleId, example: Option<Example>, cluster: usize } -> Overview;
    /// With the files whose path holds `filter`.
    GetContents { bundle: BundleId, filter: String } -> Contents;
    /// The first lines of a file that hold `text`, in any case.
    FindLines { bundle: BundleId, path: String, text: String } -> Vec<Source>;
    Close { bundle: BundleId } -> ();
    GetObject { bundle: BundleId, subject: Subject } -> ObjectPage;
    GetLines { bundle: BundleId, text: TextOf, first: u64, count: usize } -> Lines;
    GetChart { bundle: BundleId } -> Chart;
    /// What stands behind one bar of the chart.
    GetInterval { bundle: BundleId, lane: String, index: usize } -> Interval;
    /// The changes in a range, in the lanes that `lanes` lets through.
    GetChanges { bundle: BundleId, from: Time, to: Time, lanes: LaneFilter, limit: usize } -> Changes;
    GetOperatorsAt { bundle: BundleId, at: Time } -> Table;
    /// Compares with the first working cluster. The others show what varies among working ones.
    GetDifferences { broken: BundleId, working: Vec<BundleId>, filter: DiffFilter, limit: usize } -> DiffPage;
    /// Any two objects, of one bundle or of two. The left one is taken as the working one.
    GetPair { left: (BundleId, Subject), right: (BundleId, Subject) } -> Pair;
}

data! {
    #[derive(Copy)]
    pub enum Example {
        Broken,
        Working,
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
