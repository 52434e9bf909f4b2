//! Tells the files that a gather wrote from those that a person put beside it.

use std::collections::BTreeSet;

use mustsee_base::tree_start;
use mustsee_bundle::Bundle;

use crate::entry::Entry;
use crate::layout::{Layout, Location, common_folder};

/// What `oc` and the gather's scripts leave in a gather's top folders.
const OWN_FILES: [&str; 8] = [
    "timestamp",
    "version",
    "event-filter.html",
    "must-gather.logs",
    "gather.logs",
    "gather-debug.log",
    "watermark.txt",
    "camgi.html",
];

/// The folders that gathers wrote. Each is empty or ends in a slash.
pub(crate) struct GatherFolders<'b>(BTreeSet<&'b str>);

impl<'b> GatherFolders<'b> {
    pub fn of(bundle: &'b Bundle, entries: &[Entry]) -> GatherFolders<'b> {
        let files =
            entries.chunk_by(|a, b| a.member == b.member).map(|run| &*bundle.member(run[0].member).path);
        let (inspected, others): (Vec<_>, Vec<_>) = files.partition(|path| tree_start(path).is_some());
        let mut folders: BTreeSet<_> =
            inspected.iter().filter_map(|path| Some(&path[..tree_start(path)?])).collect();
        let is_in_any =
            |folders: &BTreeSet<&str>, path: &str| folders.iter().any(|folder| path.starts_with(folder));
        let placed = others
            .into_iter()
            .filter(|path| !is_in_any(&folders, path) && Location::of(path).layout > Layout::LooseFiles);
        let placed: Vec<_> = placed.collect();
        folders.extend((!placed.is_empty()).then(|| common_folder(placed.into_iter())));
        // An image that gathers no objects, such as that for audit logs, still leaves these. The folder above
        // the images has them too.
        let marked = bundle.members().iter().filter_map(|member| {
            let is_mark = matches!(member.file_name(), "timestamp" | "version" | "gather.logs");
            is_mark.then(|| &member.path[..member.path.len() - member.file_name().len()])
        });
        let marked: Vec<_> = marked.filter(|folder| !folders.is_empty() && !folder.is_empty()).collect();
        let is_above_another = |folder: &str| folders.iter().any(|other| other.starts_with(folder));
        let marked: Vec<_> = marked
            .into_iter()
            .filter(|folder| !is_above_another(folder) && !is_in_any(&folders, folder))
            .collect();
        folders.extend(marked);
        GatherFolders(folders)
    }

    pub fn hold(&self, path: &str) -> bool {
        self.0.iter().any(|folder| path.starts_with(folder))
    }

    /// Whether a person put the file there: outside every gather, or in the top folder of one.
    pub fn is_added(&self, path: &str) -> bool {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let is_at_top = self.0.iter().any(|gather| gather.starts_with(folder));
        // Support bundles and must-gather-clean leave reports of their own there.
        let is_report = [".json", ".yaml"].iter().any(|ending| name.ends_with(ending));
        match self.hold(path) {
            true => is_at_top && !is_report && !OWN_FILES.contains(&name),
            false => !(is_at_top && OWN_FILES.contains(&name)),
        }
    }
}
