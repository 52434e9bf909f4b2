//! A case without its bundles, as a file or the browser's store holds it.

use mustsee_api::count_of;
use serde::{Deserialize, Serialize};

use super::Work;
use super::contents::Case;
use super::opened::{Listed, Opened, Origin};
use super::signatures::Signatures;

const VERSION: u32 = 1;
const NOTICE: &str =
    "This file is not redacted. It holds real names and whatever its author typed or pasted, but no bundle.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseFile {
    mustsee_case: u32,
    #[serde(default)]
    notice: String,
    pub(super) bundles: Vec<Listed>,
    pub(super) work: Work,
    #[serde(default)]
    signatures: Option<Signatures>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_signatures: Vec<Signatures>,
    /// The user opened it, and it is no mere leftover of a reload.
    #[serde(skip)]
    pub(super) is_from_disk: bool,
}

impl CaseFile {
    pub fn is_one(text: &str) -> bool {
        text.trim_start().starts_with('{')
            && text[..text.floor_char_boundary(200)].contains("\"mustsee_case\"")
    }

    pub fn parse(text: &str) -> Result<CaseFile, String> {
        #[derive(Deserialize)]
        struct Head {
            mustsee_case: u32,
        }
        let damaged = |error| format!("it is damaged: {error}");
        match serde_json::from_str::<Head>(text).map_err(damaged)?.mustsee_case {
            version if version > VERSION => {
                Err(format!("it has format {version}, which needs a newer mustsee"))
            }
            _ => Ok(CaseFile { is_from_disk: true, ..serde_json::from_str(text).map_err(damaged)? }),
        }
    }

    pub(super) fn parse_stored(text: &str) -> Result<CaseFile, String> {
        CaseFile::parse(text).map(|file| CaseFile { is_from_disk: false, ..file })
    }

    /// Such as `2 pins, a note, 1 pasted text`.
    pub(super) fn summary(&self) -> Option<String> {
        let pastes = self.bundles.iter().map(|listed| listed.pastes.len()).sum();
        let counts = [
            (pastes, "pasted text"),
            (self.signatures.iter().len() + self.more_signatures.len(), "signature file"),
        ];
        let counts =
            counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| count_of(count, what));
        Some(self.work.summary().into_iter().chain(counts).collect::<Vec<_>>().join(", "))
            .filter(|summary| !summary.is_empty())
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    pub(super) fn has_capture(&self, fingerprint: &str) -> bool {
        self.bundles.iter().any(|listed| !listed.is_working && listed.fingerprint == fingerprint)
    }

    pub(super) fn replace_fingerprint(&mut self, old: &str, new: &str) {
        replace_fingerprint(&mut self.bundles, &mut self.work, old, new);
    }

    /// The capture that `opened` may be, though their fingerprints differ. Of a file that the user did not open, only
    /// one of the same name.
    pub(super) fn capture_like(&self, opened: &Opened) -> Option<&Listed> {
        let mut captures = self.bundles.iter().filter(|listed| !listed.is_working);
        let namesake = captures.clone().find(|listed| listed.name == opened.origin.name());
        namesake.or(captures.next().filter(|_| self.is_from_disk))
    }

    pub(super) fn capture_names(&self) -> String {
        let captures = self.bundles.iter().filter(|listed| !listed.is_working);
        captures.map(|listed| &*listed.name).collect::<Vec<_>>().join(" or ")
    }
}

/// A release that finds more objects in a bundle gives it another fingerprint, and what was saved must follow.
pub(super) fn replace_fingerprint(bundles: &mut [Listed], work: &mut Work, old: &str, new: &str) {
    let of_pins = work.pins.iter_mut().flat_map(|pin| [&mut pin.bundle].into_iter().chain(&mut pin.against));
    let all = bundles.iter_mut().map(|listed| &mut listed.fingerprint).chain(of_pins);
    all.filter(|fingerprint| *fingerprint == old).for_each(|fingerprint| *fingerprint = new.to_owned());
}

impl Case {
    pub fn file(&self) -> CaseFile {
        let list = |opened: &Opened, is_working| {
            let fingerprint = opened.fingerprint.clone()?;
            let known = self.listed.iter().find(|listed| listed.fingerprint == fingerprint);
            let mut attachments: Vec<_> =
                opened.attachments.iter().map(|attachment| attachment.name()).collect();
            let absent =
                known.iter().flat_map(|known| &known.attachments).filter(|name| !attachments.contains(name));
            attachments.extend(absent.cloned().collect::<Vec<_>>());
            let pastes = opened.attachments.iter().filter_map(Origin::paste).cloned().collect();
            Some(Listed {
                name: opened.origin.name(),
                fingerprint,
                is_working,
                attachments,
                pastes,
                pasted: opened.origin.paste().cloned(),
            })
        };
        let open = self.captures.iter().map(|capture| list(capture, false));
        let open = open.chain(self.working.iter().map(|working| list(working, true))).flatten();
        let absent = self.listed.iter().filter(|listed| self.bundle_of(&listed.fingerprint).is_none());
        CaseFile {
            mustsee_case: VERSION,
            notice: NOTICE.to_owned(),
            bundles: open.chain(absent.cloned()).collect(),
            work: self.work.clone(),
            signatures: self.signatures.first().map(|file| (**file).clone()),
            more_signatures: self.signatures.iter().skip(1).map(|file| (**file).clone()).collect(),
            is_from_disk: false,
        }
    }

    pub(super) fn take_over(&mut self, file: CaseFile) {
        if file.is_from_disk {
            self.saved = file.work.clone();
        }
        self.work = std::mem::take(&mut self.work).onto(file.work);
        let own = std::mem::take(&mut self.signatures).into_iter().map(|file| (*file).clone());
        for signatures in file.signatures.into_iter().chain(file.more_signatures).chain(own) {
            self.add_signatures(signatures);
        }
        for mut listed in file.bundles {
            let known = self.listed.iter().position(|own| own.fingerprint == listed.fingerprint);
            let earlier = known.map(|index| self.listed.remove(index).pastes).unwrap_or_default();
            listed.pastes.extend(
                earlier.into_iter().filter(|paste| !listed.pastes.contains(paste)).collect::<Vec<_>>(),
            );
            self.listed.push(listed);
        }
    }

    /// A bundle that it once held and is not open, with a new one of the same name and role.
    pub(super) fn missing_namesake(&self) -> Option<(&Listed, &Opened)> {
        let is_new = |opened: &&Opened| {
            self.listed.iter().all(|own| Some(&own.fingerprint) != opened.fingerprint.as_ref())
        };
        let mut missing = self.listed.iter().filter(|listed| self.bundle_of(&listed.fingerprint).is_none());
        missing.find_map(|listed| {
            let open = if listed.is_working { &self.working } else { &self.captures };
            Some((listed, open.iter().filter(is_new).find(|opened| opened.origin.name() == listed.name)?))
        })
    }

    /// The names of what it once held, and is not open.
    pub(super) fn missing(&self) -> Vec<String> {
        let of_bundle = |listed: &Listed| match self.bundle_of(&listed.fingerprint) {
            None if listed.is_working => vec![format!("{} (to compare with)", listed.name)],
            None => vec![listed.name.clone()],
            Some(opened) => {
                let is_absent = |name: &&String| opened.attachments.iter().all(|own| own.name() != **name);
                listed.attachments.iter().filter(is_absent).cloned().collect()
            }
        };
        self.listed.iter().flat_map(of_bundle).collect()
    }
}

/// The case files and signature files among `files`, and the others.
pub async fn own_files_apart(files: Vec<web_sys::File>) -> (Vec<web_sys::File>, Vec<web_sys::File>) {
    let (mut own, mut others) = (Vec::new(), Vec::new());
    for file in files {
        let text = crate::widgets::small_text(std::slice::from_ref(&file)).await;
        let is_own = text.is_some_and(|text| CaseFile::is_one(&text) || super::signatures::is_one(&text));
        if is_own { &mut own } else { &mut others }.push(file);
    }
    (own, others)
}
