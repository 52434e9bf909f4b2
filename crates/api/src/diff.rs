//! What differs between a working and a broken cluster.

use crate::*;

words! {
    Change { OnlyInWorking = "only-in-working", OnlyInBroken = "only-in-broken", Changed = "changed" }

    Tier {
        Suspect = "suspect",
        Other = "other",
        /// It follows from identity, platform, release, size or time.
        Expected = "expected",
    }
}

data! {
    pub struct Diff {
        pub schema: u32,
        /// What to know before reading it, such as that the releases differ.
        pub notes: Vec<String>,
        /// Both sides are captures of one cluster.
        pub is_same_cluster: bool,
        /// Most suspect first.
        pub differences: Vec<Difference>,
        pub not_comparable: Vec<NotComparable>,
        pub only_on_broken_side: Vec<Signal>,
    }

    pub struct Difference {
        /// As the broken side names it, where it has it.
        pub subject: Subject,
        /// The working side's name for it, when that is another.
        pub counterpart: Option<Subject>,
        pub change: Change,
        pub tier: Tier,
        pub why: String,
        pub fields: Vec<FieldChange>,
        /// Other objects with the same change.
        pub also: Vec<Subject>,
    }

    pub struct FieldChange {
        pub path: String,
        pub working: Option<String>,
        pub broken: Option<String>,
        /// Why this field is expected to differ, if it is.
        pub expected: Option<String>,
    }

    pub struct NotComparable {
        pub scope: String,
        pub reason: String,
    }

    /// An event reason or a log message template.
    pub struct Signal {
        pub origin: String,
        pub text: String,
        pub count: u64,
        pub source: Source,
    }

    #[derive(Default)]
    pub struct DiffFilter {
        /// Without one, all but the expected.
        pub tier: Option<Tier>,
        pub kind: String,
        pub namespace: String,
        pub text: String,
        pub hidden_objects: Vec<String>,
        /// Paths, in which `*` stands for any text.
        pub hidden_fields: Vec<String>,
    }

    pub struct DiffPage {
        /// With only the first of the differences that pass the filter, and the first fields of each.
        pub diff: Diff,
        pub matching: usize,
        pub hidden: usize,
        pub tiers: Vec<(Tier, usize)>,
        pub kinds: Vec<String>,
        pub namespaces: Vec<String>,
    }

    pub struct Pair {
        pub sources: [Option<Source>; 2],
        pub fields: Vec<FieldChange>,
        /// The two objects' YAML side by side. `None` stands for a run of equal lines.
        pub rows: Vec<Option<[Option<DiffLine>; 2]>>,

    }

    pub struct DiffLine {
        pub is_changed: bool,
        /// Its text in pieces, each with whether it is marked.
        pub pieces: Vec<(bool, String)>,
    }
}

impl Change {
    pub fn label(self, is_same_cluster: bool) -> &'static str {
        match (self, is_same_cluster) {
            (Change::Changed, _) => "changed",
            (Change::OnlyInWorking, true) => "removed",
            (Change::OnlyInBroken, true) => "added",
            (Change::OnlyInWorking, false) => "only in working",
            (Change::OnlyInBroken, false) => "only in broken",
        }
    }
}
