use mustsee_api::*;
use mustsee_cluster::kinds;
use mustsee_engine::Engine;
use mustsee_example::objects::object;
use mustsee_example::{broken, working};
use serde_json::json;

use crate::support::{ask, open};

fn handover(sketch: &mustsee_example::Sketch, change: impl FnOnce(&mut Selection)) -> Handover {
    let engine = Engine::default();
    let mut selection = Selection::usual(&open(&engine, 1, sketch.files()).triage);
    change(&mut selection);
    open(&engine, 2, working().files());
    ask(
        &engine,
        GetHandover { sides: Sides { main: 1, working: vec![2] }, selection, masking: Masking::default() },
    )
    .unwrap()
}

fn read(snapshot: &str) -> Result<Handover, String> {
    ask(&Engine::default(), ReadSnapshot { snapshot: snapshot.to_owned() })
}

#[test]
fn a_snapshot_gives_its_reader_the_senders_report() {
    let sent = handover(&broken(), |selection| selection.note = "See me <b>first</b>".into());
    assert_eq!(read(&sent.snapshot).unwrap().report, sent.report);
    assert!(sent.snapshot.len() < 8000);
    for part in
        ["kube-system/bootstrap", "From symptom to cause", "<svg", "only in working", "See me &lt;b&gt;first"]
    {
        assert!(sent.report.contains(part), "{part}");
    }
    assert!(
        !sent.report.contains("<script") && !sent.report.contains("src=") && !sent.report.contains("href=")
    );
}

#[test]
fn a_version_1_snapshot_opens_whole() {
    let report = read(include_str!("samples/snapshot-v1.txt")).unwrap().report;
    for part in [
        "kube-system/bootstrap",
        "Stuck since Tuesday",
        "Pinned by the sender",
        "Look here",
        "<svg",
        "only in working",
    ] {
        assert!(report.contains(part), "{part}");
    }
}

#[test]
fn the_owner_s_comment_is_short_and_has_real_commands() {
    let engine = Engine::default();
    let selection = Selection::usual(&open(&engine, 1, broken().files()).triage);
    let (sides, masking) =
        (Sides { main: 1, working: vec![] }, Masking { keeps_names: true, words: vec![], shown: Vec::new() });
    let text = ask(&engine, GetHandover { sides, selection, masking }).unwrap().text;
    for part in ["CAUSE, CONFIRMED", "configmaps.yaml", "\n1. ", "HOW TO VERIFY", "Do not force the update"] {
        assert!(text.contains(part), "{part} is not in\n{text}");
    }
    assert!(text.split_whitespace().count() < 350 && text.matches("The old version").count() <= 1, "{text}");
    assert!(!text.contains("masked-") && !text.contains("To undo"), "{text}");
}

#[test]
fn a_changed_value_leaves_only_when_it_is_ticked() {
    let engine = Engine::default();
    let [before, after] = ["walnut", "hazel"].map(|value| {
        working()
            .add(object(
                kinds::CONFIG_MAP,
                "kube-system/tuning",
                json!({"data": {"nut": value, "db_pw": value.repeat(2)}}),
            ))
            .files()
    });
    open(&engine, 2, before);
    let selection = Selection::usual(&open(&engine, 1, after).triage);
    let sent = |values| {
        let (sides, selection) =
            (Sides { main: 1, working: vec![2] }, Selection { values, ..selection.clone() });
        let masking = Masking { keeps_names: true, ..Masking::default() };
        ask(&engine, GetHandover { sides, selection, masking }).unwrap()
    };
    let unticked = sent(vec![]);
    assert!(
        unticked.text.contains("data.nut differs") && !(unticked.report + &unticked.text).contains("hazel")
    );
    let ticked = sent(unticked.private_values).text;
    assert!(ticked.contains("After: hazel\n") && !ticked.contains("hazelhazel"), "{ticked}");
}

#[test]
fn a_long_pinned_line_keeps_its_end() {
    let mut sketch = broken();
    sketch.file("long.log", &format!("sync failed: {}disk is full\n", "while wrapping: ".repeat(200)));
    let target = PinTarget::Line(Source { line: Some(1), ..Source::file("long.log") });
    let text = handover(&sketch, |selection| {
        selection.pins.push(Pin {
            target,
            is_working: false,
            bundle: None,
            against: None,
            note: String::new(),
        })
    })
    .text;
    assert!(
        text.contains("> sync failed: while")
            && text.contains(" … ")
            && text.contains("wrapping: disk is full")
    );
}

#[test]
fn typed_text_loses_its_secrets_and_its_names_are_pointed_out() {
    let engine = Engine::default();
    open(&engine, 1, broken().files());
    let texts = vec!["no password=tiger on db.acme.de".to_owned()];
    let check = |words| {
        ask(&engine, CheckTyped { sides: Sides { main: 1, working: vec![] }, texts: texts.clone(), words })
            .unwrap()
    };
    let (texts, sensitive) = check(vec![]);
    assert_eq!(
        (&*texts[0], &sensitive[..]),
        ("no password=[secret removed] on db.acme.de", &["db.acme.de".to_owned()][..])
    );
    assert_eq!(check(sensitive), (vec!["no password=[secret removed] on masked-word-A".to_owned()], vec![]));
}

#[test]
fn what_is_left_out_is_not_in_it_and_is_counted() {
    let sent = handover(&broken(), |selection| {
        (selection.findings, selection.timeline, selection.differences) = (vec![], None, 0)
    });
    assert!(!sent.report.contains("<svg") && !sent.report.contains("Evidence"));
    assert!(sent.report.contains("Left out of this selection: 1 cause"), "{}", sent.report);
}

#[test]
fn a_pinned_object_loses_its_secrets_and_keeps_its_markup_as_text() {
    let mut sketch = broken();
    let metadata =
        json!({"name": "app", "namespace": "shop", "annotations": {"a": "<script>x</script>\u{1b}[2J"}});
    sketch.add(json!({
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": metadata,
        "data": {"app.ini": "user=joe\npassword=tiger\n"},
    }));
    let target = PinTarget::Object(kinds::CONFIG_MAP.subject("shop", "app"));
    let sent = handover(&sketch, |selection| {
        selection.pins.push(Pin {
            target,
            is_working: false,
            bundle: None,
            against: None,
            note: "tiger was it".into(),
        })
    });
    for form in [&sent.report, &sent.markdown, &sent.text] {
        assert!(form.contains("user=masked-user-A") && !form.contains("tiger") && !form.contains('\u{1b}'));
    }
    assert!(sent.report.contains("&lt;script&gt;x"));
}

#[test]
fn the_fingerprint_survives_repacking_and_tells_clusters_apart() {
    let engine = Engine::default();
    let roots = [
        open(&engine, 1, broken().files()).root,
        open(
            &engine,
            2,
            broken().files().into_iter().rev().map(|(path, text)| (format!("case/{path}"), text)),
        )
        .root,
    ];
    open(&engine, 3, working().files());
    let [first, repacked, other] = [1, 2, 3].map(|bundle| ask(&engine, GetFingerprint { bundle }).unwrap().0);
    assert_eq!((first == repacked, first == other, roots), (true, false, [String::new(), "case/".into()]));
}

#[test]
fn the_fingerprint_of_version_1_links_stays() {
    let engine = Engine::default();
    open(&engine, 1, [("a.yaml".to_owned(), "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\n")]);
    assert_eq!(ask(&engine, GetFingerprint { bundle: 1 }).unwrap().0, "31a62654a2fa");
}

#[test]
fn the_secret_of_stored_work_does_not_depend_on_what_is_made_out_in_other_text() {
    let engine = Engine::default();
    let table = (
        "pods.txt".to_owned(),
        "NAME   READY   STATUS    RESTARTS   AGE\nweb    1/1     Running   0          1d\n".to_owned(),
    );
    open(&engine, 1, broken().files());
    open(&engine, 2, broken().files().into_iter().chain([table.clone()]));
    open(&engine, 3, working().files());
    open(&engine, 4, [table]);
    let [alone, with_table, other, pasted] =
        [1, 2, 3, 4].map(|bundle| ask(&engine, GetFingerprint { bundle }).unwrap());
    assert_eq!((alone.0 == with_table.0, alone.1 == with_table.1, alone.1 == other.1), (false, true, false));
    // Work that is stored now must open in every later release.
    assert_eq!(pasted.1, "4d7f5904d5cd166f1ba04eb44206b02287f5ebac73704f42");
}
