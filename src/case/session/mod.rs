//! The page's state: the case, what is being read into it, and what went wrong.

mod recovery;
mod restoring;

use std::collections::VecDeque;
use std::rc::Rc;

use mustsee_api::{BundleId, Overview};
use yew::Reducible;

use super::contents::Case;
use super::opened::{Opened, Origin};
use super::signatures::Signatures;
use super::store::{Kept, Record};
use super::{CaseFile, Work};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    NewCase,
    /// A further capture or an attachment, as its content shows.
    Add,
    Compare,
    /// In place of the open bundle with this id: with one more attachment, or after a crash.
    Again(BundleId),
}

#[derive(Clone, PartialEq)]
pub struct Opening {
    pub id: BundleId,
    pub purpose: Purpose,
    pub origin: Origin,
    pub attachments: Vec<Origin>,
}

#[derive(Clone, PartialEq)]
pub enum Question {
    WhatToDoWith(Origin),
    Close,
}

#[derive(Clone, Default, PartialEq)]
pub struct Session {
    pub case: Rc<Case>,
    /// The first is being read.
    pub queue: VecDeque<Opening>,
    pub failure: Option<Failure>,
    /// Says what became of something that was dropped, where nothing else shows it.
    pub notice: Option<String>,
    pub question: Option<Question>,
    /// Cases from a file or from before a reload, until one of their captures is opened.
    pub waiting: Vec<CaseFile>,
    /// What the browser keeps, of this case and of others.
    pub records: Vec<Record>,
    /// The fingerprints of the captures of closed cases.
    pub closed: Vec<String>,
    /// How many cases were closed before this one.
    pub case_number: usize,
    /// The bundles that a dead worker held, and a new one has not yet read.
    lost: Vec<BundleId>,
    last_id: BundleId,
}

#[derive(Clone, PartialEq)]
pub struct Failure {
    pub message: String,
    /// What was asked for is open after all.
    pub is_recovered: bool,
}

pub enum Action {
    Open(Purpose, Origin),
    /// A case file or a signature file that came with a bundle, and leaves any question about that open.
    Queue(Origin),
    /// Starts a new case with it, after asking if work would be lost.
    Replace(Origin),
    /// Asks what to do with it, if a case is open.
    Offer(Origin),
    Finish(Result<Rc<Overview>, String>),
    /// What was being opened is a signature file.
    FinishSignatures(Result<Signatures, String>),
    FinishCaseFile(Result<Box<CaseFile>, String>),
    /// With its secret.
    Fingerprinted(BundleId, String, String),
    Listed(Vec<Record>),
    /// The stored work of the capture with this fingerprint.
    Restored(String, Result<Vec<Kept>, String>),
    /// The user says that the bundle which had the first fingerprint is the open one with the second.
    SameBundle(String, String),
    /// `outcome` has the ids of the records that took the place of `removed`.
    Stored {
        file: Box<CaseFile>,
        removed: Vec<String>,
        outcome: Result<Vec<String>, String>,
    },
    DropSignatures(usize),
    /// A capture was diagnosed again, with these signatures.
    Diagnosed(BundleId, Vec<Rc<Signatures>>, Result<Rc<Overview>, String>),
    Cancel,
    Swap,
    Switch(BundleId),
    Remove(BundleId),
    /// Takes an attachment off the capture in sight.
    Detach(usize),
    /// Asks first if work would be lost.
    Close,
    Discard,
    Unask,
    Work(Box<Work>),
    Saved,
    ForgetWaiting,
    ForgetMissing,
    Warn(String),
    Dismiss,
    WorkerDied(String),
}

impl Session {
    pub fn with_waiting(waiting: Vec<CaseFile>) -> Session {
        Session { waiting, ..Session::default() }
    }

    /// The value of `<body data-state>`.
    pub fn state(&self) -> &'static str {
        // Its fingerprint may yet bring back signatures, and so another verdict.
        let may_be_awaited =
            !(self.waiting.is_empty() && self.records.is_empty()) && self.case.unrestored().is_some();
        match &self.failure {
            _ if !self.queue.is_empty() || self.stale_bundle().is_some() || may_be_awaited => "loading",
            Some(failure) if !failure.is_recovered => "failed",
            _ if self.case.captures.is_empty() => "empty",
            _ => "ready",
        }
    }

    /// A capture whose diagnosis does not have the user's signatures as they now stand.
    pub fn stale_bundle(&self) -> Option<BundleId> {
        self.case
            .captures
            .iter()
            .find(|capture| capture.signatures != self.case.signatures)
            .map(|capture| capture.id)
    }

    fn case(&mut self) -> &mut Case {
        Rc::make_mut(&mut self.case)
    }

    fn enqueue(&mut self, purpose: Purpose, origin: Origin, attachments: Vec<Origin>) {
        self.last_id += 1;
        self.queue.push_back(Opening { id: self.last_id, purpose, origin, attachments });
    }

    fn open(&mut self, purpose: Purpose, origin: Origin) {
        (self.failure, self.notice, self.question) = (None, None, None);
        if purpose == Purpose::NewCase {
            self.queue.retain(|opening| opening.purpose != Purpose::NewCase);
        }
        self.enqueue(purpose, origin, Vec::new());
    }

    fn fail(&mut self, message: String, is_recovered: bool) {
        self.failure = Some(Failure { message, is_recovered });
    }

    fn finish(&mut self, outcome: Result<Rc<Overview>, String>) {
        let Some(Opening { id, purpose, origin, attachments }) = self.queue.pop_front() else { return };
        let overview = match outcome {
            Ok(overview) => overview,
            Err(message) => return self.fail(message, false),
        };
        let opened = Opened {
            id,
            origin,
            attachments,
            overview,
            fingerprint: None,
            secret: String::new(),
            signatures: Vec::new(),
        };
        match (purpose, self.case.main().cloned()) {
            (Purpose::Again(old), _) => self.put_in_place_of(old, opened),
            (_, main)
                if let Some(graph) = opened
                    .overview
                    .graph
                    .as_ref()
                    .filter(|_| opened.overview.triage.cluster.version.is_none()) =>
            {
                let next = if main.is_some() {
                    "Readiness now uses it."
                } else {
                    "Now open a must-gather, and go to Readiness."
                };
                self.notice = Some(format!(
                    "{} is the update graph's data. {next} {}",
                    opened.origin.name(),
                    graph.sentence()
                ));
                self.case().graphs.push(opened)
            }
            (Purpose::Compare, _) => {
                self.case().is_swapped = false;
                self.case().working.push(opened)
            }
            (Purpose::Add, Some(main)) => self.add(opened, main),
            (_, main) => {
                // A working cluster or signatures that were opened first belong to this case.
                if main.is_some() {
                    self.end_case();
                }
                self.add_capture(opened);
            }
        }
    }

    fn add(&mut self, added: Opened, main: Opened) {
        let id_of = |opened: &Opened| opened.overview.triage.cluster.id.clone();
        // A pasted ClusterVersion has an ID too, but a capture has nodes or operators beside it.
        let is_capture = |opened: &Opened| {
            id_of(opened).is_some()
                && !(opened.overview.nodes.rows.is_empty() && opened.overview.operators.rows.is_empty())
        };
        match () {
            _ if id_of(&added).zip(id_of(&main)).is_some_and(|(own, mains)| own != mains) => {
                self.fail(
                    format!(
                        "{} is of another cluster, so it is opened to compare with.",
                        added.origin.name()
                    ),
                    true,
                );
                self.case().working.push(added);
            }
            _ if is_capture(&added) && is_capture(&main) => self.add_capture(added),
            // The case began with a paste, which now lies beside its gather.
            _ if is_capture(&added) => {
                let attachments = [main.origin].into_iter().chain(main.attachments).collect();
                self.enqueue(Purpose::Again(main.id), added.origin, attachments);
            }
            _ => {
                let attachments = main.attachments.into_iter().chain([added.origin]).collect();
                self.enqueue(Purpose::Again(main.id), main.origin, attachments);
            }
        }
    }

    fn add_capture(&mut self, opened: Opened) {
        let case = self.case();
        case.current = opened.id;
        case.captures.push(opened);
        case.captures.sort_by_key(|capture| capture.overview.triage.cluster.captured_at);
    }

    fn put_in_place_of(&mut self, old: BundleId, opened: Opened) {
        self.lost.retain(|lost| *lost != old);
        let case = self.case();
        if case.current == old {
            case.current = opened.id;
        }
        if let Some(slot) = case.bundle_mut(old) {
            let fingerprint = slot.fingerprint.take().filter(|_| slot.origin == opened.origin);
            *slot = Opened { fingerprint, secret: std::mem::take(&mut slot.secret), ..opened };
        }
    }

    fn end_case(&mut self) {
        let case = std::mem::take(&mut self.case);
        self.case_number += usize::from(case.main().is_some());
        self.closed.extend(case.captures.iter().filter_map(|capture| capture.fingerprint.clone()));
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Open(purpose, origin) => self.open(purpose, origin),
            Action::Queue(origin) => self.enqueue(Purpose::Add, origin, Vec::new()),
            Action::Replace(origin) if !self.case.has_unsaved_work() => self.open(Purpose::NewCase, origin),
            Action::Offer(origin) if self.case.main().is_none() => self.open(Purpose::NewCase, origin),
            Action::Offer(origin) if self.case.is_false_start() && !self.case.has_unsaved_work() => {
                self.open(Purpose::NewCase, origin)
            }
            Action::Replace(origin) | Action::Offer(origin) => {
                self.question = Some(Question::WhatToDoWith(origin))
            }
            Action::Finish(outcome) => self.finish(outcome),
            Action::FinishSignatures(outcome) => {
                self.queue.pop_front();
                match outcome {
                    Ok(signatures) => {
                        self.notice = Some(format!(
                            "{} is in use. What it matches shows on the overview, as a finding or among the known errors.",
                            signatures.name
                        ));
                        self.case().add_signatures(signatures)
                    }
                    Err(message) => self.fail(message, self.case.main().is_some()),
                }
            }
            Action::FinishCaseFile(outcome) => {
                self.queue.pop_front();
                match outcome {
                    Ok(file) => self.finish_case_file(*file),
                    Err(message) => self.fail(message, self.case.main().is_some()),
                }
            }
            Action::Fingerprinted(id, fingerprint, secret) => self.take_fingerprint(id, fingerprint, secret),
            Action::Listed(records) => self.records = records,
            Action::Restored(fingerprint, records) => self.restore(fingerprint, records),
            Action::SameBundle(old, new) => self.take_as_same_bundle(&old, &new),
            Action::Stored { file, removed, outcome } => self.note_stored(*file, &removed, outcome),
            Action::DropSignatures(index) if index < self.case.signatures.len() => {
                drop(self.case().signatures.remove(index))
            }
            Action::DropSignatures(_) => {}
            Action::Diagnosed(id, signatures, outcome) => {
                let Some(opened) = self.case().bundle_mut(id) else { return };
                opened.signatures = signatures;
                match outcome {
                    Ok(overview) => opened.overview = overview,
                    Err(message) => self.fail(message, true),
                }
            }
            Action::Cancel => self.queue.clear(),
            Action::Swap if self.case.can_swap() => {
                let case = self.case();
                std::mem::swap(&mut case.captures[0], &mut case.working[0]);
                case.is_swapped = !case.is_swapped;
            }
            Action::Swap => {}
            Action::Switch(id) => self.case().current = id,
            Action::Remove(id) => {
                let case = self.case();
                let fingerprint = case.bundle_mut(id).and_then(|opened| opened.fingerprint.clone());
                case.listed.retain(|listed| Some(&listed.fingerprint) != fingerprint.as_ref());
                case.remove(id);
            }
            Action::Detach(index) => {
                let Some(mut main) = self.case.main().cloned().filter(|main| index < main.attachments.len())
                else {
                    return;
                };
                main.attachments.remove(index);
                self.enqueue(Purpose::Again(main.id), main.origin, main.attachments);
            }
            Action::Close if self.case.has_unsaved_work() => self.question = Some(Question::Close),
            Action::Close | Action::Discard => {
                self.end_case();
                (self.failure, self.notice, self.question, self.queue, self.lost) = Default::default();
            }
            Action::Unask => self.question = None,
            Action::Work(work) => self.case().work = *work,
            Action::Saved => self.case().saved = self.case.work.clone(),
            Action::ForgetWaiting => self.waiting.clear(),
            Action::ForgetMissing => self.case().listed.clear(),
            Action::Warn(message) => self.fail(message, true),
            Action::Dismiss => (self.failure, self.notice) = (None, None),
            Action::WorkerDied(reason) => self.recover(&reason),
        }
    }
}

impl Reducible for Session {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut session = Rc::unwrap_or_clone(self);
        session.apply(action);
        if session.queue.is_empty() && !session.lost.is_empty() {
            session.drop_lost();
        }
        if session.queue.is_empty() {
            session.attach_kept_pastes();
        }
        Rc::new(session)
    }
}
