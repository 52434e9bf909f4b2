//! The case: its captures, attachments and working clusters, and all that the user did with them.

mod bar;
mod file;
mod keeping;
mod questions;
mod session;
pub mod signatures;
#[cfg(test)]
mod tests;
mod work;

use std::rc::Rc;

use mustsee_api::{BundleId, Example, Overview, Sides};
use web_sys::File;
use yew::Callback;

pub use self::bar::{case_bar, waiting_notice};
pub use self::file::CaseFile;
use self::file::Listed;
pub use self::keeping::{use_fingerprints, use_own_route, use_storage};
pub use self::questions::{Questions, SaveCase};
pub use self::session::{Action, Opening, Purpose, Session};
use self::signatures::Signatures;
pub use self::work::{CasePin, Draft, Hidden, Work};

/// What a bundle is read from. It is kept, so that the bundle can be read again.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// With the number of the cluster to read, should they hold several.
    Files(Vec<File>, usize),
    Example(Example),
}

#[derive(Clone, PartialEq)]
pub struct Opened {
    pub id: BundleId,
    pub origin: Origin,
    /// Text and logs that were added, and are diagnosed with it.
    pub attachments: Vec<Origin>,
    pub overview: Rc<Overview>,
    /// Of the bundle without its attachments. It follows the verdict, which must not wait for it.
    pub fingerprint: Option<String>,
    /// Those that its overview was made with.
    pub signatures: Option<Rc<Signatures>>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Case {
    /// Of the cluster under study, oldest first.
    pub captures: Vec<Opened>,
    current: BundleId,
    pub working: Vec<Opened>,
    /// The update graph's data. It is no part of what is saved.
    pub graph: Option<Opened>,
    pub signatures: Option<Rc<Signatures>>,
    pub work: Work,
    /// As it was last saved to a file, or read from one.
    saved: Work,
    /// What it held before a reload, or in its file.
    listed: Vec<Listed>,
}

/// What any widget needs to pin or export.
#[derive(Clone, PartialEq)]
pub struct CaseContext {
    pub case: Rc<Case>,
    pub act: Callback<Action>,
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Origin::Example(Example::Broken) => "broken example".into(),
            Origin::Example(Example::Working) => "working example".into(),
            Origin::Example(Example::Paste) => "pasted example".into(),
            Origin::Example(Example::Readiness) => "readiness example".into(),
            Origin::Example(Example::Incident) => "incident example".into(),
            Origin::Files(files, _) if files.len() == 1 => files[0].name(),
            Origin::Files(files, _) => format!("{} files", files.len()),
        }
    }

    pub fn files(&self) -> &[File] {
        match self {
            Origin::Files(files, _) => files,
            Origin::Example(_) => &[],
        }
    }
}

impl Case {
    /// The capture in sight.
    pub fn main(&self) -> Option<&Opened> {
        self.captures.iter().find(|capture| capture.id == self.current).or(self.captures.last())
    }

    /// The capture before the one in sight.
    pub fn earlier(&self) -> Option<&Opened> {
        let main = self.main()?.id;
        self.captures.windows(2).find(|pair| pair[1].id == main).map(|pair| &pair[0])
    }

    /// The working clusters, or else the earlier capture.
    pub fn compared(&self) -> Vec<Opened> {
        if self.working.is_empty() {
            self.earlier().into_iter().cloned().collect()
        } else {
            self.working.clone()
        }
    }

    pub fn sides(&self) -> Sides {
        Sides {
            main: self.main().map_or(0, |main| main.id),
            working: self.compared().iter().map(|working| working.id).collect(),
        }
    }

    /// The one in sight first.
    pub fn bundles(&self) -> impl Iterator<Item = &Opened> {
        let others =
            self.captures.iter().filter(|capture| Some(capture.id) != self.main().map(|main| main.id));
        self.main().into_iter().chain(others).chain(&self.working)
    }

    /// All that the worker holds for it.
    pub fn inputs(&self) -> impl Iterator<Item = &Opened> {
        self.bundles().chain(&self.graph)
    }

    pub fn graph_id(&self) -> Option<BundleId> {
        self.graph.as_ref().map(|graph| graph.id)
    }

    pub fn bundle_of(&self, fingerprint: &str) -> Option<&Opened> {
        self.bundles().find(|opened| opened.fingerprint.as_deref() == Some(fingerprint))
    }

    /// Beside another, the broken cluster would count as a working one, and the working one as its capture.
    pub fn can_swap(&self) -> bool {
        self.captures.len() == 1 && self.working.len() == 1
    }

    /// All that it holds is no cluster data, or was cut short.
    pub fn is_false_start(&self) -> bool {
        self.working.is_empty() && self.captures.iter().all(|capture| capture.overview.is_false_start)
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.work != self.saved && self.work.summary().is_some()
    }

    fn bundle_mut(&mut self, id: BundleId) -> Option<&mut Opened> {
        self.captures
            .iter_mut()
            .chain(&mut self.working)
            .chain(&mut self.graph)
            .find(|opened| opened.id == id)
    }

    fn remove(&mut self, id: BundleId) {
        self.captures.retain(|capture| capture.id != id);
        self.working.retain(|working| working.id != id);
        self.graph.take_if(|graph| graph.id == id);
    }
}

impl CaseContext {
    pub fn change(&self, change: impl FnOnce(&mut Work)) {
        let mut work = self.case.work.clone();
        change(&mut work);
        self.act.emit(Action::Work(Box::new(work)));
    }

    /// A handler that changes the work.
    pub fn on<E: 'static>(&self, change: impl Fn(&mut Work, E) + 'static) -> Callback<E> {
        let context = self.clone();
        Callback::from(move |event| context.change(|work| change(work, event)))
    }
}
