//! Brings saved work back to the capture that it belongs to, from a case file or from the browser's store.

use mustsee_api::BundleId;

use super::{Purpose, Session};
use crate::case::CaseFile;
use crate::case::file::replace_fingerprint;
use crate::case::opened::{Opened, Origin};
use crate::case::store::Kept;

impl Session {
    pub(super) fn take_fingerprint(&mut self, id: BundleId, fingerprint: String, secret: String) {
        let has_it = |opened: &&Opened| opened.id != id && opened.fingerprint.as_ref() == Some(&fingerprint);
        let is_capture = self.case.captures.iter().any(|capture| capture.id == id);
        if let Some(twin) = self.case.captures.iter().find(has_it).map(|twin| twin.id).filter(|_| is_capture)
        {
            self.case().current = twin;
            return self.case().remove(id);
        }
        if let Some(opened) = self.case().bundle_mut(id) {
            (opened.fingerprint, opened.secret) = (Some(fingerprint), secret);
        }
        self.take_over_waiting();
    }

    fn take_over_waiting(&mut self) {
        let open: Vec<_> =
            self.case.captures.iter().filter_map(|capture| capture.fingerprint.clone()).collect();
        let is_open = |file: &mut CaseFile| open.iter().any(|fingerprint| file.has_capture(fingerprint));
        for file in self.waiting.extract_if(.., is_open).collect::<Vec<_>>() {
            self.case().take_over(file);
        }
    }

    pub(super) fn restore(&mut self, fingerprint: String, records: Result<Vec<Kept>, String>) {
        if self.case.bundle_of(&fingerprint).is_none() {
            return;
        }
        self.case().stored.restored.push(fingerprint.clone());
        let is_kept = self.records.iter().any(|record| record.label.fingerprint == fingerprint);
        match records {
            Ok(records) => {
                for Kept { id, fingerprint: old, mut file } in records {
                    if self.case.bundle_of(&old).is_none() {
                        file.replace_fingerprint(&old, &fingerprint);
                    }
                    self.case().stored.ids.push(id);
                    self.case().take_over(file);
                }
            }
            Err(reason) if is_kept => {
                self.fail(format!("The work that was kept for this bundle could not be read: {reason}"), true)
            }
            Err(_) => {}
        }
    }

    /// Reads each capture again with the pasted texts that were kept for it.
    pub(super) fn attach_kept_pastes(&mut self) {
        for index in 0..self.case.listed.len() {
            let listed = &self.case.listed[index];
            let Some(opened) =
                self.case.bundle_of(&listed.fingerprint).filter(|_| !listed.pastes.is_empty()).cloned()
            else {
                continue;
            };
            let kept = std::mem::take(&mut self.case().listed[index].pastes);
            self.case().listed[index].attachments.retain(|name| kept.iter().all(|paste| paste.name != *name));
            let lacking: Vec<_> = kept
                .into_iter()
                .map(Origin::Paste)
                .filter(|paste| !opened.attachments.contains(paste))
                .collect();
            if !lacking.is_empty() {
                self.enqueue(
                    Purpose::Again(opened.id),
                    opened.origin,
                    [opened.attachments, lacking].concat(),
                );
            }
        }
    }

    pub(super) fn note_stored(
        &mut self,
        file: CaseFile,
        removed: &[String],
        outcome: Result<Vec<String>, String>,
    ) {
        if !self
            .case
            .captures
            .iter()
            .filter_map(|capture| capture.fingerprint.as_ref())
            .any(|own| file.has_capture(own))
        {
            return;
        }
        let stored = &mut self.case().stored;
        let had_failed = std::mem::replace(&mut stored.has_failed, outcome.is_err());
        stored.tried = Some(file);
        match outcome {
            Ok(ids) => {
                stored.ids.retain(|id| !removed.contains(id));
                stored.ids.extend(ids);
            }
            Err(_) if had_failed => {}
            Err(reason) => self.fail(format!("This browser cannot keep your work ({}). It is lost when the tab closes, unless you save the case.", reason.trim_end_matches('.')), true),
        }
    }

    pub(super) fn finish_case_file(&mut self, file: CaseFile) {
        self.waiting.push(file.clone());
        self.take_over_waiting();
        if let Some(paste) = file
            .bundles
            .iter()
            .find_map(|listed| listed.pasted.clone())
            .filter(|_| self.case.main().is_none() && self.queue.is_empty())
        {
            self.enqueue(Purpose::NewCase, Origin::Paste(paste), Vec::new());
        }
    }

    pub(super) fn take_as_same_bundle(&mut self, old: &str, new: &str) {
        self.waiting.iter_mut().for_each(|file| file.replace_fingerprint(old, new));
        let case = self.case();
        replace_fingerprint(&mut case.listed, &mut case.work, old, new);
        self.take_over_waiting();
    }
}
