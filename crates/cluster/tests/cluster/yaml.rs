//! The fast YAML path must agree with the full parser on everything that it accepts.

use mustsee_cluster::syntax::{Keep, yaml};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SAMPLE: &str = "a:\n- b: \"x\\ty\\\n    \\ z\"\n  c: 'it''s\n\n    two'\n- - 1\n  - -2.5\nd: |-\n  \
                      one\n\n   two\ne: long\n  words\n? k\n: f: {}\n  g: []\nh: |2+\n   x\n\ni: null\nj:\n  \
                      - 0x1f\n  - 007\n0x:: 0b\n";

#[test]
fn every_form_that_oc_writes_takes_the_fast_path() {
    assert_eq!(yaml::parse_quickly(SAMPLE, Keep::Whole).unwrap(), yaml::parse_in_full(SAMPLE).unwrap());
}

#[test]
fn other_forms_and_errors_are_left_to_the_full_parser() {
    for text in [
        "a\n...",
        "a: &x 1",
        "a: [1]",
        "a: >\n  b",
        "a: b # c",
        "a: b: c",
        "a: \"b",
        "a: 1\n b: 2",
        "a:\n\t- b",
    ] {
        assert_eq!(yaml::parse_quickly(text, Keep::Whole), None, "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(5000)
    })]

    #[test]
    fn edited_yaml_reads_the_same_both_ways(edits in prop::collection::vec((0..SAMPLE.len(), "[ \n:#'\"|?a-]{0,2}"), 1..3)) {
        let mut text = SAMPLE.to_owned();
        for (at, replacement) in edits {
            let at = at.min(text.len() - 1);
            text.replace_range(at..at + 1, &replacement);
        }
        if let Some(quick) = yaml::parse_quickly(&text, Keep::Whole) {
            prop_assert_eq!(Ok(quick), yaml::parse_in_full(&text), "{:?}", text);
        }
    }
}
