//! Several captures of one cluster, and what is attached to one.

use mustsee_api::*;
use mustsee_engine::{Analysis, Engine, SilentReporter};
use mustsee_example::{broken, working};

use crate::support::{answer, ask, open};

/// The example's cluster two days later, with its update done.
fn later() -> Vec<(String, String)> {
    let mut files = working().files();
    let ids = [working(), broken()]
        .map(|sketch| sketch.build().version().unwrap().0.at("spec.clusterID").to_string());
    files.insert("timestamp".into(), "2025-03-14 10:00:00 +0000 UTC m=+0.1\n".into());
    files.into_iter().map(|(path, text)| (path, text.replace(&ids[0], &ids[1]))).collect()
}

#[test]
fn a_later_capture_says_what_was_fixed_and_what_it_cannot_show() {
    let engine = Engine::default();
    open(&engine, 1, broken().files());
    open(&engine, 2, later());
    open(&engine, 3, later().into_iter().filter(|(path, _)| path.contains("clusterversions")));
    let first = |before, after| {
        let changes = ask(&engine, GetFindingChanges { before, after }).unwrap();
        changes.into_iter().find(|change| change.role == Role::Cause).unwrap().status
    };
    assert_eq!(
        [first(1, 2), first(1, 3), first(2, 1), first(1, 1)],
        [FindingStatus::Fixed, FindingStatus::Unknown, FindingStatus::New, FindingStatus::StillThere]
    );
    let findings = |main, working| {
        let sides = Sides { main, working: vec![working] };
        let query = GetRanking { sides, area: None, filter: DiffFilter::default(), limit: 0 };
        ask(&engine, query).unwrap().diff.findings
    };
    assert!(findings(2, 1).iter().any(|change| change.status == FindingStatus::Fixed));
    assert_eq!(findings(1, 2), []);
}

#[test]
fn the_ranking_and_the_signals_make_up_the_differences() {
    let engine = Engine::default();
    let [main, other] =
        [(1, broken(), "disk is full"), (2, working(), "retrying")].map(|(id, mut sketch, message)| {
            sketch.log("a", "p-1", &[(5, &format!("E0312 1 x.go:1] {message}"))]);
            open(&engine, id, sketch.files());
            Analysis::of(sketch.build())
        });
    let sides = Sides { main: 1, working: vec![2] };
    let ranking = GetRanking { sides: sides.clone(), area: None, filter: DiffFilter::default(), limit: 50 };
    let ranked = ask(&engine, ranking).unwrap().diff;
    let (signals, _) = ask(&engine, GetSignals { sides }).unwrap();
    assert!(ranked.only_on_broken_side.is_empty() && !signals.is_empty());
    let whole = pollster::block_on(main.diff(&[&other], &SilentReporter));
    let subjects = |diff: &Diff| {
        let listed = diff.differences.iter().filter(|difference| difference.tier != Tier::Expected);
        listed.map(|difference| difference.subject.clone()).collect::<Vec<_>>()
    };
    assert_eq!((subjects(&whole), whole.only_on_broken_side), (subjects(&ranked), signals));
}

#[test]
fn joined_captures_have_one_timeline_that_cites_each() {
    let engine = Engine::default();
    let earlier = open(&engine, 1, broken().files()).triage.cluster.captured_at.unwrap();
    open(&engine, 2, later());
    let trouble = |bundle| {
        let lanes = ask(&engine, GetChart { bundle }).unwrap().lanes;
        lanes
            .into_iter()
            .find_map(|lane| Some((lane.bars.iter().position(|bar| bar.2 == Health::Bad)?, lane.id)))
    };
    assert_eq!(trouble(2), None);
    ask(&engine, JoinCaptures { bundles: vec![1, 2] }).unwrap();
    let (index, lane) = trouble(2).unwrap();
    let cited = ask(&engine, GetInterval { bundle: 2, lane, index }).unwrap().sources.remove(0).path;
    assert_eq!(in_other_capture(&cited).map(|(at, _)| at), Some(earlier));
    assert_eq!(ask(&engine, GetChart { bundle: 1 }).unwrap().end, earlier + Span::days(2));
}

#[test]
fn an_attachment_joins_the_diagnosis_and_moves_no_path() {
    let engine = Engine::default();
    let with = |text: &str| {
        let files = working().files().into_iter().map(|(path, text)| (format!("mg/{path}"), text));
        let inputs =
            files.chain([("pasted".to_owned(), text.to_owned())]).map(|(path, text)| mustsee_engine::Input {
                path,
                size: text.len() as u64,
                bytes: std::rc::Rc::new(text.into_bytes()),
                alone: false,
            });
        let open = Open { bundle: 1, example: None, cluster: 0, attachments: 1 };
        answer(&engine, open, inputs.collect()).unwrap()
    };
    let table = |state| {
        format!(
            "NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE\netcd   4.16.1    {state}       False         False      50m\n"
        )
    };
    for text in ["F0312 09:59:00.1 1 main.go:4] mkdir /var/x: no space left on device\n", &table("False")] {
        let overview = with(text);
        assert_eq!((overview.triage.verdict, &*overview.root), (Verdict::Problem, "mg/"), "{text}");
        assert!(overview.triage.findings[0].evidence[0].path.starts_with(ATTACHED));
    }
    assert_eq!(with(&table("True ")).triage.verdict, Verdict::Healthy);
}
