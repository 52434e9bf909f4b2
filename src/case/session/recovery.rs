//! Carries the case over to a new worker, after the last one died.

use std::rc::Rc;

use super::{Purpose, Session};
use crate::case::Work;

impl Session {
    /// What was open is read again. What was being read is not: it may be what killed the worker.
    pub(super) fn recover(&mut self, reason: &str) {
        let reading = self.queue.pop_front();
        let again = self
            .lost
            .iter()
            .copied()
            .find(|id| reading.as_ref().is_some_and(|own| own.purpose == Purpose::Again(*id)));
        self.queue.clear();
        // They too may be what killed it.
        if self.stale_bundle().is_some() {
            self.case().signatures.clear();
        }
        let case = self.case.clone();
        self.lost = case.inputs().map(|opened| opened.id).collect();
        for opened in case.inputs().filter(|opened| Some(opened.id) != again) {
            self.enqueue(Purpose::Again(opened.id), opened.origin.clone(), opened.attachments.clone());
        }
        let during =
            reading.as_ref().map(|own| format!(" while reading {}", own.origin.name())).unwrap_or_default();
        let next = match self.queue.is_empty() {
            true => "Open a bundle to start a new one.",
            false => "A new one has read the open bundles again.",
        };
        let message =
            format!("The analysis worker stopped{during}: {}. {next}", reason.trim_end_matches('.'));
        self.fail(message, reading.is_none() && !self.queue.is_empty());
    }

    /// Takes out what no worker holds. With the last capture the case closes, and its work waits as after a reload.
    pub(super) fn drop_lost(&mut self) {
        let file = self.case.file();
        for id in std::mem::take(&mut self.lost) {
            self.case().remove(id);
        }
        self.case().listed = file.bundles.clone();
        if self.case.captures.is_empty() {
            self.waiting.extend(Some(file).filter(|file| file.work != Work::default()));
            self.case = Rc::default();
            self.case_number += 1;
        }
    }
}
