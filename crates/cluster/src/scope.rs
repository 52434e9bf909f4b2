//! Keeps apart the clusters of an archive that holds several, as a HyperShift dump does.

use mustsee_bundle::Bundle;

use crate::kinds::{self, Kind};
use crate::object::Entry;
use crate::syntax::Keep;

/// The clusters of an input, and the one that is open.
#[derive(Default)]
pub struct Scope {
    /// Each cluster's ID and the folder of its objects, outermost first. Empty when there is only one.
    pub clusters: Vec<(String, String)>,
    pub chosen: usize,
}

impl Scope {
    pub(crate) fn find(bundle: &Bundle, entries: &[Entry], chosen: usize) -> Scope {
        let versions = entries.iter().filter(|entry| Kind::of(&entry.subject) == kinds::CLUSTER_VERSION);
        let describe = |entry: &Entry| {
            let id =
                entry.syntax.parse(&entry.text.read(), Keep::Lean).ok()?.at("spec.clusterID").to_string();
            let path = &bundle.member(entry.member).path;
            let end = ["cluster-scoped-resources/", "config/version.json"]
                .iter()
                .find_map(|start| path.rfind(start));
            (!id.is_empty())
                .then(|| (id, path[..end.unwrap_or(path.rfind('/').map_or(0, |slash| slash + 1))].to_owned()))
        };
        let mut clusters: Vec<(String, String)> = Vec::new();
        let mut found: Vec<_> = versions.filter_map(describe).collect();
        found.sort_by_key(|(_, folder)| (folder.matches('/').count(), folder.clone()));
        for (id, folder) in found {
            if clusters.iter().all(|known| known.0 != id && known.1 != folder) {
                clusters.push((id, folder));
            }
        }
        if clusters.len() < 2 {
            Scope::default()
        } else {
            Scope { chosen: chosen.min(clusters.len() - 1), clusters }
        }
    }

    /// A file belongs to the cluster with which it shares the most folders, and of equals to the outermost.
    pub fn holds(&self, path: &str) -> bool {
        let shared = |folder: &str| {
            folder.split_inclusive('/').zip(path.split_inclusive('/')).take_while(|(a, b)| a == b).count()
        };
        self.clusters
            .iter()
            .enumerate()
            .rev()
            .max_by_key(|(_, (_, folder))| shared(folder))
            .is_none_or(|(index, _)| index == self.chosen)
    }
}
