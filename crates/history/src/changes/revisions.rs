//! Changes that left a revision behind, and so show their old values.

use itertools::Itertools;
use mustsee_api::{ChangeAction, ConfigChange, Span};
use mustsee_cluster::Object;
use mustsee_cluster::kube::paths_overlap;

use super::{Window, change, with_edits};

/// A controller makes a revision within this long of the write.
const AFTER_WRITE: Span = Span::seconds(30);

/// Adds each revision in the window to the write that caused it, or else as a change of its own.
pub(super) fn add(object: Object<'_>, window: &Window, changes: &mut Vec<ConfigChange>) {
    let from = changes.iter().map(|change| change.at).min().unwrap_or(*window.start()).min(*window.start());
    for (earlier, revision) in object.revisions().into_iter().tuple_windows() {
        let Some(at) = revision.created().filter(|at| (from..=*window.end() + AFTER_WRITE).contains(at))
        else {
            continue;
        };
        let edits = revision.edits_since(earlier);
        let is_cause = |own: &&mut ConfigChange| {
            (own.at..=own.at + AFTER_WRITE).contains(&at)
                && own.fields.iter().any(|path| edits.iter().any(|(edited, _)| paths_overlap(path, edited)))
        };
        match changes.iter_mut().find(is_cause) {
            Some(write) => *write = with_edits(write.clone(), edits),
            None if window.contains(&at) && !edits.iter().all(|(path, _)| path.ends_with(".crt")) => changes
                .push(with_edits(
                    change(
                        object.subject(),
                        at,
                        ChangeAction::Changed,
                        revision.at("metadata.creationTimestamp").cite(),
                    ),
                    edits,
                )),
            None => {}
        }
    }
}
