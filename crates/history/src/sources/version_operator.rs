//! The cluster-version operator's log: when each operator passed, and which manifest blocked.

use std::collections::{BTreeMap, BTreeSet};

use lazy_regex::regex;
use mustsee_api::{Health, Interval, LaneGroup, Source, Span, Time};
use mustsee_cluster::kinds;

use super::go_text::quoted_after;
use crate::records::Records;
use crate::track::{instant, lane_subject};

/// A pass is retried well within this long, so errors this close together are one blockage.
const ONE_BLOCKAGE: Span = Span::minutes(20);

#[derive(Default)]
pub(super) struct VersionLog {
    /// The release being installed or updated to. Routine passes say nothing about progress.
    applying: Option<String>,
    seen: BTreeSet<(String, String)>,
    /// By manifest.
    blockages: BTreeMap<String, Vec<Interval>>,
}

impl VersionLog {
    pub fn read(
        &mut self,
        line: &str,
        at: &dyn Fn() -> Option<Time>,
        source: &dyn Fn() -> Source,
        records: &mut Records,
    ) -> Option<()> {
        if line.starts_with("Running sync for ") || line.starts_with("Done syncing for ") {
            let operator =
                line.split_once(" for clusteroperator \"")?.1.split('"').next()?.rsplit('/').next()?;
            let step = format!(
                "{} {}",
                if line.starts_with("Done") { "Passed" } else { "Awaited for" },
                self.applying.as_ref()?
            );
            // Each pass starts over, so only the first of each counts.
            if self.seen.insert((operator.to_owned(), step.clone())) {
                records.happened(
                    LaneGroup::Operators,
                    &kinds::CLUSTER_OPERATOR.subject("", operator),
                    "Version",
                    instant(at()?, Health::Neutral, &step, line, source()),
                );
            }
        } else if line.starts_with("apply: ") || line.starts_with("Running sync ") {
            let pass = regex!(r"^(?:apply:|Running sync) (\S+) .*in state (\w+)").captures(line)?;
            self.applying = (&pass[2] != "Reconciling").then(|| pass[1].to_owned());
        } else if let Some(rest) = line.strip_prefix("error running apply for ") {
            let (manifest, error) = rest.split_once(" (")?;
            self.blocked(manifest, error.split_once("): ")?.1, at()?, source);
        } else if line.starts_with("\"Unhandled Error\"") {
            return self.read(&quoted_after(line, " err=")?, at, source, records);
        } else if line.starts_with("Update error ") {
            if let Some(found) =
                regex!(r#"Could not update (\w+ "[^"]+")|Cluster operator ([a-z0-9-]+) "#).captures(line)
            {
                let manifest = found.get(1).map_or_else(
                    || format!("clusteroperator \"{}\"", &found[2]),
                    |manifest| manifest.as_str().to_owned(),
                );
                self.blocked(&manifest, line.split_once(": ")?.1, at()?, source);
            }
            for sample in regex!(r"cluster operator (\S+) is (Available=False|Degraded=True): ([^\n]*)")
                .captures_iter(line)
            {
                let seen = instant(at()?, Health::Warning, &sample[2], &sample[3], source());
                records.happened(
                    LaneGroup::Operators,
                    &kinds::CLUSTER_OPERATOR.subject("", &sample[1]),
                    "Seen by the version operator",
                    seen,
                );
            }
        }
        Some(())
    }

    fn blocked(&mut self, manifest: &str, error: &str, at: Time, source: &dyn Fn() -> Source) {
        let blockages = self.blockages.entry(manifest.to_owned()).or_default();
        match blockages.last_mut().filter(|last| (at - last.end).abs() <= ONE_BLOCKAGE) {
            Some(last) => last.end = last.end.max(at),
            None => {
                let health = if error.contains("updating") || error.contains("is not available") {
                    Health::Busy
                } else {
                    Health::Warning
                };
                blockages.push(instant(at, health, &format!("Blocked on {manifest}"), error, source()));
            }
        }
    }

    pub fn finish(self, records: &mut Records) {
        let manifests = lane_subject("Release", "Blocking manifests");
        for (manifest, blockages) in self.blockages {
            for blockage in blockages {
                records.happened(LaneGroup::Version, &manifests, "", blockage.clone());
                records.happened(LaneGroup::Version, &manifests, &manifest, blockage);
            }
        }
    }
}
