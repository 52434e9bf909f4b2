//! What differs between a working and a broken cluster.

use std::collections::BTreeSet;

use crate::*;

words! {
    Change { OnlyInWorking = "only-in-working", OnlyInBroken = "only-in-broken", Changed = "changed" }

    Tier {
        Suspect = "suspect",
        Other = "other",
        /// The inputs prove it to follow from identity, platform, release, size or runtime state.
        Expected = "expected",
    }

    Area {
        Network = "network",
        Nodes = "nodes",
        Authentication = "authentication",
        Storage = "storage",
        Admission = "admission",
        Images = "images",
        ControlPlane = "control-plane",
        Operators = "operators",
        Monitoring = "monitoring",
        Other = "other",
    }
}

data! {
    pub struct Diff {
        pub schema: u32,
        /// What to know before reading it, such as that the releases differ.
        pub notes: Vec<String>,
        /// Why a short list is no all-clear, such as that an input is cut short.
        pub warnings: Vec<String>,
        /// Both sides are captures of one cluster.
        pub is_same_cluster: bool,
        /// Most suspect first.
        pub differences: Vec<Difference>,
        pub not_comparable: Vec<NotComparable>,
        pub only_on_broken_side: Vec<Signal>,
        /// For two captures of one cluster.
        pub findings: Vec<FindingChange>,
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
        pub area: Area,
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
        /// As [`Subject::with_group`] writes them. One without its group stands for that name in any group.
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
        /// Each area that has a difference that is not expected: how many suspects, and how many others.
        pub areas: Vec<(Area, usize, usize)>,
        /// The kinds whose name stands in more than one API group.
        pub clashing_kinds: Vec<String>,
    }

    pub struct Pair {
        pub sources: [Option<Source>; 2],
        pub fields: Vec<FieldChange>,
        /// The two objects' YAML side by side. `None` stands for a run of equal lines.
        pub rows: Vec<Option<[Option<DiffLine>; 2]>>,
        /// They come from two captures of one cluster.
        pub is_same_cluster: bool,
    }

    pub struct DiffLine {
        pub is_changed: bool,
        /// Its text in pieces, each with whether it is marked.
        pub pieces: Vec<(bool, String)>,
    }
}

/// What the two sides of a comparison are called.
pub fn side_labels(is_same_cluster: bool) -> [&'static str; 2] {
    if is_same_cluster { ["Before", "After"] } else { ["Working", "Broken"] }
}

impl Diff {
    /// The kinds whose name stands in more than one API group.
    pub fn clashing_kinds(&self) -> Vec<String> {
        let subjects = self.differences.iter().map(|difference| &difference.subject);
        // Every OpenShift cluster has these in two groups, though only one of them may differ.
        let known = ["Authentication", "Config", "Console", "DNS", "Ingress", "Network"];
        let kinds: BTreeSet<_> = subjects.map(|subject| (&subject.kind, &subject.group)).collect();
        let kinds: Vec<_> = kinds.into_iter().map(|(kind, _)| kind).collect();
        let runs =
            kinds.chunk_by(|a, b| a == b).filter(|run| run.len() > 1 || known.contains(&run[0].as_str()));
        runs.map(|run| run[0].clone()).collect()
    }

    pub fn signals_title(&self) -> &'static str {
        if self.is_same_cluster {
            "Events and log messages only After"
        } else {
            "Events and log messages only on the broken side"
        }
    }
}

impl Difference {
    /// The fields that are not expected, or all of them if there are none such.
    pub fn unexpected_fields(&self) -> impl Iterator<Item = &FieldChange> + Clone {
        let has_unexpected = self.fields.iter().any(|field| field.expected.is_none());
        self.fields.iter().filter(move |field| field.expected.is_none() || !has_unexpected)
    }

    /// Its subject, with the API group if its kind is one of `clashing_kinds`.
    pub fn title(&self, clashing_kinds: &[String]) -> String {
        if clashing_kinds.contains(&self.subject.kind) {
            self.subject.with_group()
        } else {
            self.subject.to_string()
        }
    }
}

impl FieldChange {
    /// The two values on one line each, cut to `limit` characters around the place where they part.
    pub fn brief(&self, limit: usize) -> [String; 2] {
        let [working, broken] = [&self.working, &self.broken].map(|value| match value.as_deref() {
            None => "(not set)".chars().collect(),
            Some("") => "\"\"".chars().collect(),
            Some(value) => value.trim_end_matches('\n').replace('\n', " ⏎ ").chars().collect::<Vec<_>>(),
        });
        let shared = working.iter().zip(&broken).take_while(|(a, b)| a == b).count();
        let start =
            if working.len().max(broken.len()) > limit { shared.saturating_sub(limit / 3) } else { 0 };
        [working, broken].map(|value| {
            let rest: String = value[start..].iter().collect();
            format!("{}{}", if start > 0 { "…" } else { "" }, shorten(&rest, limit))
        })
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
