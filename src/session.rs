//! Which bundles are open, which is being read, and what went wrong.

use std::collections::VecDeque;
use std::rc::Rc;

use mustsee_api::{BundleId, Example, Masking, Overview, Selection, Sides};
use web_sys::File;
use yew::{Callback, Reducible};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// The cluster under study.
    Main,
    Working,
}

/// What a bundle is read from. It is kept, so that a new worker can read it again.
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
    pub overview: Rc<Overview>,
    pub selection: Rc<Selection>,
}

#[derive(Clone, PartialEq)]
pub struct Opening {
    pub id: BundleId,
    pub side: Side,
    pub origin: Origin,
    /// What the user had selected, when a bundle is read again.
    selection: Option<Rc<Selection>>,
}

/// What any widget needs to pin or export, given as a context.
#[derive(Clone, PartialEq)]
pub struct Desk {
    pub sides: Sides,
    pub selection: Rc<Selection>,
    pub masking: Masking,
    pub act: Callback<Action>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Session {
    pub main: Option<Opened>,
    pub working: Vec<Opened>,
    /// The first is being read.
    pub queue: VecDeque<Opening>,
    pub failure: Option<Failure>,
    masking: Masking,
    last_id: BundleId,
}

#[derive(Clone, PartialEq)]
pub struct Failure {
    pub message: String,
    /// What was asked for is open after all.
    pub is_recovered: bool,
}

pub enum Action {
    Open(Side, Origin),
    Finish(Result<Rc<Overview>, String>),
    Cancel,
    Swap,
    CloseWorking(BundleId),
    CloseAll,
    Select(Selection),
    Mask(Masking),
    Warn(String),
    Dismiss,
    WorkerDied(String),
}

impl Origin {
    pub fn name(&self) -> String {
        match self {
            Origin::Example(Example::Broken) => "broken example".into(),
            Origin::Example(Example::Working) => "working example".into(),
            Origin::Files(files, _) if files.len() == 1 => files[0].name(),
            Origin::Files(files, _) => format!("{} files", files.len()),
        }
    }
}

impl Desk {
    pub fn select(&self, change: impl FnOnce(&mut Selection)) {
        let mut selection = (*self.selection).clone();
        change(&mut selection);
        self.act.emit(Action::Select(selection));
    }
}

impl Session {
    pub fn desk(&self, main: &Opened, act: &Callback<Action>) -> Desk {
        Desk {
            sides: Sides { main: main.id, working: self.working.iter().map(|working| working.id).collect() },
            selection: main.selection.clone(),
            masking: self.masking.clone(),
            act: act.clone(),
        }
    }
    /// The value of `<body data-state>`.
    pub fn state(&self) -> &'static str {
        match (&self.failure, &self.main) {
            _ if !self.queue.is_empty() => "loading",
            (Some(failure), _) if !failure.is_recovered => "failed",
            (_, Some(_)) => "ready",
            _ => "empty",
        }
    }

    pub fn open_ids(&self) -> Vec<BundleId> {
        self.main.iter().chain(&self.working).map(|opened| opened.id).collect()
    }

    fn enqueue(&mut self, side: Side, origin: Origin, selection: Option<Rc<Selection>>) {
        self.last_id += 1;
        self.queue.push_back(Opening { id: self.last_id, side, origin, selection });
    }

    fn finish(&mut self, outcome: Result<Rc<Overview>, String>) {
        let Some(Opening { id, side, origin, selection }) = self.queue.pop_front() else { return };
        let opened = outcome.map(|overview| {
            let selection = selection.unwrap_or_else(|| Rc::new(Selection::usual(&overview.triage)));
            Opened { id, origin, overview, selection }
        });
        match (opened, side) {
            (Err(message), _) => self.failure = Some(Failure { message, is_recovered: false }),
            (Ok(opened), Side::Main) => self.main = Some(opened),
            (Ok(opened), Side::Working) => self.working.push(opened),
        }
    }

    /// What was open is read again. What was being read is not: it may be what killed the worker.
    fn recover(&mut self, reason: &str) {
        let lost = self.queue.front().map(|opening| opening.origin.name());
        self.queue.clear();
        let open = self.main.take().map(|main| (Side::Main, main)).into_iter();
        let open: Vec<_> =
            open.chain(self.working.drain(..).map(|working| (Side::Working, working))).collect();
        for (side, opened) in open {
            self.enqueue(side, opened.origin, Some(opened.selection));
        }
        let during = lost.as_ref().map(|name| format!(" while reading {name}")).unwrap_or_default();
        let next = if self.queue.is_empty() {
            "Open a bundle to start a new one."
        } else {
            "A new one has read the open bundles again."
        };
        let message =
            format!("The analysis worker stopped{during}: {}. {next}", reason.trim_end_matches('.'));
        self.failure = Some(Failure { message, is_recovered: lost.is_none() && !self.queue.is_empty() });
    }
}

impl Reducible for Session {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut session = Rc::unwrap_or_clone(self);
        match action {
            Action::Open(side, origin) => {
                session.failure = None;
                if side == Side::Main {
                    session.queue.retain(|opening| opening.side != Side::Main);
                    session.working.retain(|working| !matches!(working.origin, Origin::Example(_)));
                }
                session.enqueue(side, origin, None);
            }
            Action::Finish(outcome) => session.finish(outcome),
            Action::Cancel => session.queue.clear(),
            Action::Swap => {
                if let (Some(main), Some(working)) = (&mut session.main, session.working.first_mut()) {
                    std::mem::swap(main, working);
                }
            }
            Action::CloseWorking(id) => session.working.retain(|working| working.id != id),
            Action::CloseAll => session = Session { last_id: session.last_id, ..Session::default() },
            Action::Select(selection) => {
                if let Some(main) = &mut session.main {
                    main.selection = Rc::new(selection);
                }
            }
            Action::Mask(masking) => session.masking = masking,
            Action::Warn(message) => session.failure = Some(Failure { message, is_recovered: true }),
            Action::Dismiss => session.failure = None,
            Action::WorkerDied(reason) => session.recover(&reason),
        }
        Rc::new(session)
    }
}
