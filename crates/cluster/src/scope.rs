//! Keeps apart the clusters of an archive that holds several, as a HyperShift dump does, and the captures
//! of one cluster.

use mustsee_base::{ATTACHED, Span, Time};
use mustsee_bundle::Bundle;

use crate::entry::Entry;
use crate::kinds::{self, Kind};
use crate::syntax::Keep;
use crate::timestamp;

/// The images of one must-gather run together, so their times overlap or nearly touch.
const ONE_RUN: Span = Span::minutes(1);

/// The captures in an input, and the one that is open.
#[derive(Default)]
pub struct Scope {
    /// The outermost cluster first, and of one cluster the latest capture first. Empty when there is only one.
    pub gathers: Vec<Gather>,
    pub chosen: usize,
}

/// One capture of one cluster.
pub struct Gather {
    pub cluster_id: String,
    /// The folders of its objects. A gather with several images has several.
    pub folders: Vec<String>,
    /// When it began and ended, if it says.
    pub times: Option<(Time, Time)>,
    /// What stands for its time otherwise: the resourceVersion of its ClusterVersion.
    revision: u64,
}

impl Scope {
    pub(crate) fn find(bundle: &Bundle, entries: &[Entry], chosen: usize) -> Scope {
        let versions = entries.iter().filter(|entry| Kind::of(&entry.subject) == kinds::CLUSTER_VERSION);
        let versions = versions.filter(|entry| !bundle.member(entry.member).path.starts_with(ATTACHED));
        let mut found: Vec<_> = versions.filter_map(|entry| Gather::of(bundle, entry)).collect();
        found.sort_by_key(|gather| (gather.folders[0].matches('/').count(), gather.folders[0].clone()));
        found.dedup_by(|later, first| later.folders == first.folders);
        let mut gathers: Vec<Gather> = Vec::new();
        for gather in found {
            match gathers.iter_mut().find(|known| known.is_same_run(&gather)) {
                Some(known) => known.folders.extend(gather.folders),
                None => gathers.push(gather),
            }
        }
        let ids: Vec<String> = gathers.iter().map(|gather| gather.cluster_id.clone()).collect();
        gathers.sort_by_cached_key(|gather| {
            let lateness = (gather.times.map(|(_, end)| end), gather.revision);
            (ids.iter().position(|id| *id == gather.cluster_id), std::cmp::Reverse(lateness))
        });
        if gathers.len() < 2 {
            Scope::default()
        } else {
            Scope { chosen: chosen.min(gathers.len() - 1), gathers }
        }
    }

    /// A file belongs to the capture with which it shares the most folders, and of equals to the first.
    pub fn holds(&self, path: &str) -> bool {
        let shared = |folder: &String| {
            let count = folder
                .split_inclusive('/')
                .zip(path.split_inclusive('/'))
                .take_while(|(a, b)| a == b)
                .count();
            (count, path.starts_with(folder.as_str()))
        };
        let nearest = self
            .gathers
            .iter()
            .enumerate()
            .rev()
            .max_by_key(|(_, gather)| gather.folders.iter().map(shared).max());
        path.starts_with(ATTACHED) || nearest.is_none_or(|(index, _)| index == self.chosen)
    }

    /// The captures of the open cluster, the latest first, when there are several.
    pub fn captures_of_chosen(&self) -> Vec<usize> {
        let is_same = |index: &usize| self.gathers[*index].cluster_id == self.gathers[self.chosen].cluster_id;
        Some((0..self.gathers.len()).filter(is_same).collect::<Vec<_>>())
            .filter(|same| same.len() > 1)
            .unwrap_or_default()
    }
}

impl Gather {
    fn of(bundle: &Bundle, version: &Entry) -> Option<Gather> {
        let cluster_id =
            version.syntax.parse(&version.text.read(), Keep::Lean).ok()?.at("spec.clusterID").to_string();
        let path = &bundle.member(version.member).path;
        let end =
            ["cluster-scoped-resources/", "config/version.json"].iter().find_map(|start| path.rfind(start));
        let folder = &path[..end.unwrap_or(path.rfind('/').map_or(0, |slash| slash + 1))];
        // `oc` writes the time of the whole run one folder above each image's.
        let parent = &folder[..folder.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1)];
        let stated =
            [parent, folder].into_iter().filter_map(|folder| bundle.find(&format!("{folder}timestamp")));
        let times: Vec<Time> = stated.flat_map(|member| timestamp::stated_times(bundle, member)).collect();
        let is_nested = bundle
            .find(&format!("{parent}cluster-scoped-resources/config.openshift.io/clusterversions.yaml"))
            .is_some();
        let own = bundle
            .find(&format!("{folder}timestamp"))
            .filter(|_| is_nested)
            .map(|member| timestamp::stated_times(bundle, member));
        let times = own.unwrap_or(times);
        let times = times.iter().min().copied().zip(times.iter().max().copied());
        (!cluster_id.is_empty()).then(|| Gather {
            cluster_id,
            folders: vec![folder.to_owned()],
            times,
            revision: version.revision,
        })
    }

    fn is_same_run(&self, other: &Gather) -> bool {
        let overlap = self.times.zip(other.times).map(|(a, b)| a.0 <= b.1 + ONE_RUN && b.0 <= a.1 + ONE_RUN);
        self.cluster_id == other.cluster_id && overlap.unwrap_or(self.revision == other.revision)
    }

    /// Such as `7d1c2f04-… in /must-gather.local.1/, captured 2025-03-12 10:00:00 UTC`.
    pub fn label(&self) -> String {
        let time = self.times.map(|(_, end)| format!(", captured {}", end.readable())).unwrap_or_default();
        format!("{} in /{}{time}", self.cluster_id, self.folders[0])
    }
}
