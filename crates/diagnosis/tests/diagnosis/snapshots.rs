//! The triage of generated clusters. After an intended change: `UPDATE_EXPECT=1 cargo test`, and read the diff.

use expect_test::expect_file;
use itertools::Itertools;
use mustsee_example::{broken, healthy};

use crate::support::{FAULTS, causes, triage, with_faults};

#[test]
fn each_fault_alone() {
    let singles = (0..FAULTS.len()).map(|index| (FAULTS[index].0, with_faults([index])));
    let clusters = [("healthy", healthy()), ("stuck update", broken())].into_iter().chain(singles);
    let text = clusters
        .map(|(name, sketch)| {
            format!("--- # {name}\n{}", serde_yaml::to_string(&triage(&sketch.build())).unwrap())
        })
        .join("");
    expect_file!["snapshots/singles.yaml"].assert_eq(&text);
}

#[test]
fn each_pair_of_faults() {
    let describe = |(first, second): (usize, usize)| {
        let triage = triage(&with_faults([first, second]).build());
        let causes = causes(&triage)
            .map(|cause| format!("  {} ({}): {}\n", cause.rule, cause.confidence, cause.subject));
        format!(
            "{} + {}: {}\n{}",
            FAULTS[first].0,
            FAULTS[second].0,
            triage.verdict,
            causes.collect::<String>()
        )
    };
    expect_file!["snapshots/pairs.txt"]
        .assert_eq(&(0..FAULTS.len()).tuple_combinations().map(describe).join(""));
}
