//! Pins and exports everything of the `canaries` case that holds a planted secret.
#![cfg(test)]

mod support;

use std::io::Write;
use std::path::PathBuf;

use mustsee_api::*;
use mustsee_engine::Engine;
use support::{ask, open};

/// Each planted secret starts with one of these, in plain text or in base64.
const MARKS: [&str; 3] = ["CANARY0", "dG9rZW49Q0FO", "Q0FOQVJZ"];

#[test]
fn no_planted_secret_leaves() {
    let Some(corpus) = std::env::var_os("MUSTSEE_CORPUS").map(PathBuf::from) else {
        // Written directly, because the test runner hides what `eprintln!` prints.
        return writeln!(std::io::stderr(), "skipped: ../shared is absent, so there is no canaries case")
            .unwrap();
    };
    let engine = Engine::default();
    let [overview, _] = [(1, "canaries.tar.gz"), (2, "vsphere-4.8.tar.gz")].map(|(bundle, name)| {
        open(&engine, bundle, [(name.to_owned(), std::fs::read(corpus.join(name)).unwrap())])
    });
    let sides = Sides { main: 1, working: vec![2] };
    let differences = differences(&engine, &sides);
    let lines = planted_lines(&engine);
    assert!(
        differences.len() >= 6 && lines.len() >= 9,
        "{} differences, {} lines",
        differences.len(),
        lines.len()
    );

    let chart = ask(&engine, GetChart { bundle: 1 }).unwrap();
    let bars = chart.lanes.iter().filter(|lane| lane.group == LaneGroup::Operators).flat_map(|lane| {
        (0..lane.bars.len()).map(|index| PinTarget::Transition { lane: lane.id.clone(), index })
    });
    let objects = differences
        .iter()
        .flat_map(|subject| [PinTarget::Object(subject.clone()), PinTarget::Difference(subject.clone())]);
    let targets = objects.chain(lines.into_iter().map(PinTarget::Line)).chain(bars);
    let selection = Selection {
        findings: (0..overview.triage.findings.len()).collect(),
        differences: 100,
        pins: targets.map(|target| Pin { target, is_working: false, note: String::new() }).collect(),
        ..Selection::usual(&overview.triage)
    };

    for keeps_names in [false, true] {
        let masking = Masking { keeps_names, words: Vec::new() };
        let sent = ask(
            &engine,
            GetHandover { sides: sides.clone(), selection: selection.clone(), masking: masking.clone() },
        )
        .unwrap();
        let mut texts = vec![sent.report, sent.markdown, sent.text];
        assert!(!texts[0].contains("<script") && !texts[0].contains("<img"));
        for excerpt in excerpts(&differences, &chart) {
            texts.push(
                ask(&engine, GetExcerpt { sides: sides.clone(), excerpt, masking: masking.clone() })
                    .unwrap()
                    .text,
            );
        }
        for line in texts.iter().flat_map(|text| text.lines()) {
            let leak = MARKS.iter().chain(&["\u{1b}"]).find_map(|mark| line.find(mark));
            assert_eq!(
                leak.map(|at| shorten(&line[line.floor_char_boundary(at.saturating_sub(200))..], 300)),
                None
            );
        }
    }
}

fn differences(engine: &Engine, sides: &Sides) -> Vec<Subject> {
    let of_tier = |tier: &Tier| {
        let filter = DiffFilter { tier: Some(*tier), ..DiffFilter::default() };
        ask(engine, GetDifferences { sides: sides.clone(), filter, limit: 100 }).unwrap().diff.differences
    };
    let changed =
        Tier::ALL.iter().flat_map(of_tier).filter(|difference| difference.change != Change::OnlyInWorking);
    changed.map(|difference| difference.subject).collect()
}

fn planted_lines(engine: &Engine) -> Vec<Source> {
    let query =
        SearchQuery { pattern: MARKS.join("|") + "|CANARY_RAN", is_regex: true, ..SearchQuery::default() };
    let (mut lines, mut next) = (Vec::new(), Some((0, 1)));
    while let Some(from) = next {
        let page = ask(engine, Search { bundle: 1, query: query.clone(), from }).unwrap();
        lines.extend(page.hits);
        next = page.next;
    }
    lines
}

fn excerpts(objects: &[Subject], chart: &Chart) -> Vec<Excerpt> {
    let tables = ["events", "clusteroperators", "secrets", "pods"].map(|topic| Excerpt::Table {
        rows: Rows::Matching(TableFilter { topic: topic.into(), is_wide: true, ..TableFilter::default() }),
        as_csv: true,
    });
    let yaml = objects.iter().cloned().flat_map(|subject| {
        [
            Excerpt::Yaml { subject: subject.clone(), is_working: false },
            Excerpt::Manifest { subject, is_working: false },
        ]
    });
    let picture = Excerpt::Picture {
        from: chart.start,
        to: chart.end,
        zone: Span(0),
        lanes: LaneFilter::default(),
        unfolded: chart.lanes.iter().map(|lane| lane.id.clone()).collect(),
        with_working: true,
    };
    tables.into_iter().chain(yaml).chain([picture]).collect()
}
