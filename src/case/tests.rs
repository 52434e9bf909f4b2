use std::rc::Rc;

use mustsee_api::{Example, Overview, PinTarget, Source};
use serde_json::json;
use yew::Reducible;

use super::session::Question;
use super::*;

/// A browser's `File` cannot be made here, so origins differ by their number.
fn origin(number: usize) -> Origin {
    Origin::Files(Vec::new(), number)
}

/// A gather of `cluster` on a day of January, or a paste if there is no cluster.
fn overview(cluster: Option<&str>, day: u8, root: &str) -> Rc<Overview> {
    let rows: Vec<_> = cluster
        .iter()
        .map(|_| json!({"target": {"ConfigFiles": ""}, "health": "good", "cells": []}))
        .collect();
    let table = json!({"columns": [], "rows": rows});
    let identity = json!({
        "id": cluster, "captured_at": format!("2031-01-{day:02}T00:00:00Z"), "captured_at_is_estimated": false, "phase": "settled",
    });
    let triage = json!({
        "schema": 1, "cluster": identity, "verdict": "healthy", "headline": "", "situation": "", "offers": [],
        "findings": [], "clean": [], "clean_titles": [], "not_checked": [], "unreadable": [], "suppressed": [], "text_blocks": [],
    });
    let overview = json!({
        "triage": triage, "is_false_start": root == "cut/", "layout": "", "clusters": [], "chosen_cluster": 0, "root": root, "files": 1, "objects": 1, "audit_logs": 0,
        "operators": table, "pools": table, "nodes": table,
    });
    Rc::new(serde_json::from_value(overview).unwrap())
}

#[derive(Default)]
struct Page(Rc<Session>);

impl Page {
    fn act(&mut self, action: Action) -> &mut Page {
        self.0 = self.0.clone().reduce(action);
        self
    }

    /// The day stands for the bundle's content.
    fn open(&mut self, purpose: Purpose, cluster: &str, day: u8) -> &mut Page {
        self.open_under(purpose, cluster, day, "mg/")
    }

    fn open_under(&mut self, purpose: Purpose, cluster: &str, day: u8, root: &str) -> &mut Page {
        self.act(Action::Open(purpose, origin(day.into())));
        let id = self.0.queue[0].id;
        self.act(Action::Finish(Ok(overview(Some(cluster), day, root))))
            .act(Action::Fingerprinted(id, format!("{cluster}{day}"), String::new()))
            .act(Action::Restored(format!("{cluster}{day}"), Ok(Vec::new())))
    }

    fn pin_line(&mut self) -> &mut Page {
        let line = PinTarget::Line(Source { line: Some(7), ..Source::file("mg/a.log") });
        let pins = CasePin::new(self.0.case.main().unwrap(), &line).into_iter().collect();
        self.act(Action::Work(Box::new(Work { pins, ..Work::default() })))
    }

    fn fingerprints(bundles: &[Opened]) -> Vec<&str> {
        bundles.iter().map(|opened| opened.fingerprint.as_deref().unwrap()).collect()
    }

    fn pinned_paths(&self) -> Vec<String> {
        let pins = self.0.case.selection().unwrap().pins.into_iter().filter(|pin| pin.bundle.is_none());
        pins.filter_map(|pin| if let PinTarget::Line(source) = pin.target { Some(source.path) } else { None })
            .collect()
    }
}

#[test]
fn a_new_case_keeps_nothing_of_the_last() {
    let mut page = Page::default();
    let mut work = Work::default();
    work.masking.keeps_names = true;
    page.open(Purpose::NewCase, "a", 1).open(Purpose::Compare, "b", 1).act(Action::Work(Box::new(work)));
    page.open(Purpose::NewCase, "c", 1);
    assert_eq!(
        (&page.0.case.work, page.0.case.bundles().count(), &page.0.closed[..]),
        (&Work::default(), 1, &["a1".to_owned()][..])
    );
}

#[test]
fn closing_and_replacing_ask_only_if_work_would_be_lost() {
    let mut page = Page::default();
    page.open(Purpose::NewCase, "a", 1).pin_line().act(Action::Close);
    assert!(page.0.question == Some(Question::Close) && page.0.state() == "ready");
    page.act(Action::Replace(origin(2)));
    assert!(page.0.question == Some(Question::WhatToDoWith(origin(2))) && page.0.queue.is_empty());
    page.act(Action::Saved).act(Action::Close);
    assert!(*page.0.case == Case::default() && page.0.question.is_none());
}

#[test]
fn a_failed_open_leaves_the_case_as_it_was() {
    let mut page = Page::default();
    page.open(Purpose::NewCase, "a", 1)
        .pin_line()
        .act(Action::Open(Purpose::NewCase, origin(2)))
        .act(Action::Finish(Err("junk".into())));
    assert_eq!((page.0.state(), page.pinned_paths().len()), ("failed", 1));
}

#[test]
fn what_is_added_is_a_capture_a_working_cluster_or_an_attachment() {
    let mut page = Page::default();
    page.open(Purpose::NewCase, "a", 5).open(Purpose::Add, "a", 2).open(Purpose::Add, "b", 3).open(
        Purpose::Add,
        "a",
        5,
    );
    assert_eq!(
        (Page::fingerprints(&page.0.case.captures), Page::fingerprints(&page.0.case.working)),
        (vec!["a2", "a5"], vec!["b3"])
    );
    page.act(Action::Open(Purpose::Add, origin(9))).act(Action::Finish(Ok(overview(None, 9, ""))));
    page.act(Action::Finish(Ok(overview(Some("a"), 5, "mg/"))));
    let main = page.0.case.main().unwrap();
    assert_eq!((main.fingerprint.as_deref(), &main.attachments[..]), (Some("a5"), &[origin(9)][..]));
}

#[test]
fn a_gather_that_is_added_to_a_paste_takes_it_as_an_attachment() {
    let mut page = Page::default();
    page.act(Action::Offer(origin(1))).act(Action::Finish(Ok(overview(None, 1, ""))));
    page.act(Action::Open(Purpose::Add, origin(2))).act(Action::Finish(Ok(overview(Some("a"), 2, ""))));
    assert_eq!((&page.0.queue[0].origin, &page.0.queue[0].attachments[..]), (&origin(2), &[origin(1)][..]));
}

#[test]
fn a_swap_sets_further_working_clusters_aside_until_it_is_undone() {
    let mut page = Page::default();
    page.open(Purpose::NewCase, "a", 1).open(Purpose::Compare, "b", 1).open(Purpose::Compare, "c", 1);
    assert_eq!(Page::fingerprints(&page.act(Action::Swap).0.case.compared()), ["a1"]);
    assert_eq!(Page::fingerprints(&page.act(Action::Swap).0.case.compared()), ["b1", "c1"]);
}

#[test]
fn work_returns_with_its_own_bundle_however_that_is_packed() {
    let mut before = Page::default();
    before.open(Purpose::NewCase, "a", 1).pin_line();
    let mut page = Page(Rc::new(Session::with_waiting(vec![before.0.case.file()])));
    assert!(page.open(Purpose::NewCase, "b", 1).pinned_paths().is_empty());
    assert_eq!(page.open_under(Purpose::NewCase, "a", 1, "x/y/").pinned_paths(), ["x/y/a.log"]);
    assert!(page.0.waiting.is_empty() && page.0.case.has_unsaved_work());
}

#[test]
fn after_a_crash_all_is_read_again_and_the_work_stays() {
    let mut page = Page::default();
    page.open(Purpose::NewCase, "a", 1)
        .open(Purpose::Compare, "b", 1)
        .pin_line()
        .act(Action::WorkerDied("panic".into()));
    assert_eq!((page.0.state(), page.0.queue.len()), ("loading", 2));
    for cluster in ["a", "b"] {
        page.act(Action::Finish(Ok(overview(Some(cluster), 1, "mg/"))));
    }
    assert_eq!((page.0.state(), page.0.case.sides().main, page.pinned_paths().len()), ("ready", 3, 1));
}

#[test]
fn a_bundle_that_kills_the_worker_again_is_given_up_and_its_work_waits() {
    let mut page = Page::default();
    page.act(Action::Offer(Origin::Example(Example::Broken))).act(Action::Finish(Ok(overview(
        Some("a"),
        1,
        "mg/",
    ))));
    page.act(Action::Fingerprinted(1, "a1".into(), String::new())).pin_line();
    page.act(Action::WorkerDied("panic".into())).act(Action::WorkerDied("panic".into()));
    assert_eq!((page.0.state(), page.0.queue.len(), page.0.case.bundles().count()), ("failed", 0, 0));
    assert_eq!(page.open(Purpose::NewCase, "a", 1).pinned_paths(), ["mg/a.log"]);
}

#[test]
fn a_version_1_case_file_opens_whole() {
    let text = include_str!("sample-v1.json");
    assert!(CaseFile::is_one(text));
    let file = CaseFile::parse(text).unwrap();
    let as_value = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(as_value(&file.to_json())["work"], as_value(text)["work"]);
    let mut page = Page::default();
    page.open(Purpose::NewCase, "a", 1).act(Action::FinishCaseFile(Ok(Box::new(file))));
    assert_eq!(page.0.case.missing(), ["pasted.txt", "good.tar.gz (to compare with)"]);
    assert!(
        page.pinned_paths() == ["mg/namespaces/a.log"]
            && !page.0.case.has_unsaved_work()
            && page.0.case.signatures.len() == 1
    );
}

#[test]
fn a_later_or_damaged_case_file_is_refused_with_the_reason() {
    assert!(CaseFile::parse(r#"{"mustsee_case": 2}"#).unwrap_err().contains("newer mustsee"));
    assert!(CaseFile::parse(r#"{"mustsee_case": 1, "bund"#).unwrap_err().contains("damaged"));
}

#[test]
fn a_drop_on_a_false_start_begins_a_new_case_unless_work_would_be_lost() {
    let next = |root, has_work| {
        let mut page = Page::default();
        page.open_under(Purpose::NewCase, "a", 1, root);
        if has_work {
            page.pin_line();
        }
        page.act(Action::Offer(origin(2))).0.queue.front().map(|opening| opening.purpose)
    };
    assert_eq!(
        [next("cut/", false), next("cut/", true), next("mg/", false)],
        [Some(Purpose::NewCase), None, None]
    );
}

#[test]
fn work_that_the_browser_keeps_needs_no_question_and_work_that_it_refuses_does() {
    for (outcome, asks) in [(Ok(vec!["new".to_owned()]), false), (Err("it is full".to_owned()), true)] {
        let mut page = Page::default();
        let file = Box::new(page.open(Purpose::NewCase, "a", 1).pin_line().0.case.file());
        page.act(Action::Stored { file, removed: Vec::new(), outcome });
        assert_eq!(page.0.failure.is_some(), asks);
        assert_eq!(page.act(Action::Close).0.question.is_some(), asks);
    }
}

#[test]
fn the_records_of_two_tabs_are_joined_with_their_pastes_and_edits() {
    let record = |note: &str| {
        let mut page = Page::default();
        let mut work = Work { note: note.to_owned(), ..Work::default() };
        work.edit_comment("as written", note.to_owned());
        let mut file = page.open(Purpose::NewCase, "a", 1).act(Action::Work(Box::new(work))).0.case.file();
        file.bundles[0].pastes.push(Paste { name: "pasted.txt".to_owned(), text: note.into() });
        store::Kept {
            id: note.to_owned(),
            fingerprint: "a1".into(),
            file: CaseFile::parse_stored(&file.to_json()).unwrap(),
        }
    };
    let mut page = Page::default();
    page.open(Purpose::NewCase, "a", 1)
        .act(Action::Restored("a1".into(), Ok(vec![record("east"), record("west")])));
    let case = &page.0.case;
    assert_eq!(
        (&*case.work.note, case.work.drafts().count(), &case.stored.ids[..]),
        ("west\neast", 2, &["east", "west"].map(String::from)[..])
    );
    assert_eq!(page.0.queue[0].attachments.len(), 2);
}

#[test]
fn a_version_1_record_and_a_tab_of_the_release_before_open() {
    let record = r#"{"id":"1","label":{"fingerprint":"a1","captures":"mg.tar.gz","summary":"a note"},"at":1900000000000}"#;
    assert_eq!(serde_json::from_str::<Record>(record).unwrap().label.captures, "mg.tar.gz");
    let kept = serde_json::from_str(&format!("[{}]", include_str!("sample-v1.json"))).unwrap();
    let mut page = Page(Rc::new(Session::with_waiting(kept)));
    assert_eq!(page.open(Purpose::NewCase, "a", 1).pinned_paths(), ["mg/namespaces/a.log"]);
}

/// The work on a bundle, saved by a release that gave it the fingerprint `old1`.
fn saved_with_another_fingerprint() -> CaseFile {
    CaseFile::parse(&Page::default().open(Purpose::NewCase, "old", 1).pin_line().0.case.file().to_json())
        .unwrap()
}

#[test]
fn a_case_file_with_another_fingerprint_waits_until_the_user_says_that_it_is_the_same_bundle() {
    let mut page = Page::default();
    page.open(Purpose::NewCase, "new", 1)
        .act(Action::FinishCaseFile(Ok(saved_with_another_fingerprint().into())));
    let offered = page.0.waiting[0].capture_like(page.0.case.main().unwrap()).unwrap().fingerprint.clone();
    assert!(page.pinned_paths().is_empty());
    page.act(Action::SameBundle(offered, "new1".into()));
    assert_eq!((page.pinned_paths(), page.0.case.missing()), (vec!["mg/a.log".to_owned()], Vec::new()));
}

#[test]
fn work_that_the_browser_keeps_follows_its_bundle_to_another_fingerprint() {
    let kept =
        store::Kept { id: "1".into(), fingerprint: "old1".into(), file: saved_with_another_fingerprint() };
    let mut page = Page::default();
    page.open(Purpose::NewCase, "new", 1).act(Action::Restored("new1".into(), Ok(vec![kept])));
    assert_eq!((page.pinned_paths(), page.0.case.missing()), (vec!["mg/a.log".to_owned()], Vec::new()));
}

#[test]
fn only_an_open_bundle_of_the_same_role_is_offered_for_one_that_is_missing() {
    let mut saved = Page::default();
    let file = saved.open(Purpose::NewCase, "a", 1).open(Purpose::Compare, "old", 1).0.case.file();
    let offered = |purpose, cluster| {
        let mut page = Page::default();
        page.open(Purpose::NewCase, "a", 1).act(Action::FinishCaseFile(Ok(file.clone().into())));
        page.open(purpose, cluster, 2).0.case.missing_namesake().map(|(listed, _)| listed.fingerprint.clone())
    };
    assert_eq!([offered(Purpose::Compare, "new"), offered(Purpose::Add, "a")], [Some("old1".into()), None]);
}
