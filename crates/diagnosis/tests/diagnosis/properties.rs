//! What must hold for any mix of faults.

use std::collections::BTreeMap;

use mustsee_api::{Confidence, Triage};
use mustsee_cluster::Cluster;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};

use crate::support::{FAULTS, causes, triage, with_faults};

fn some_faults() -> impl Strategy<Value = Vec<usize>> {
    subsequence((0..FAULTS.len()).collect::<Vec<_>>(), 1..5)
}

fn confidences(triage: &Triage) -> BTreeMap<String, Confidence> {
    causes(triage).map(|cause| (cause.key.clone(), cause.confidence)).collect()
}

fn certainty(confidence: Confidence) -> u8 {
    match confidence {
        Confidence::Possible => 0,
        Confidence::Probable => 1,
        Confidence::Confirmed => 2,
    }
}

proptest! {
    #![proptest_config(crate::support::seeded())]

    #[test]
    fn an_unrelated_fault_removes_no_cause(faults in some_faults(), left_out: Index) {
        let mut fewer = faults.clone();
        fewer.remove(left_out.index(faults.len()));
        let all = confidences(&triage(&with_faults(faults).build()));
        for key in confidences(&triage(&with_faults(fewer).build())).keys() {
            prop_assert!(all.contains_key(key), "{key} is not among {all:?}");
        }
    }

    #[test]
    fn removing_files_raises_no_confidence(faults in some_faults(), removed in prop::collection::vec(any::<Index>(), 1..12)) {
        let sketch = with_faults(faults);
        let mut files: Vec<_> = sketch.files().into_iter().collect();
        let gone: Vec<_> = removed.iter().map(|index| files.remove(index.index(files.len())).0).collect();
        let whole = confidences(&triage(&sketch.build()));
        for (key, confidence) in confidences(&triage(&Cluster::from_files(files))) {
            let most = whole.get(&key).copied().unwrap_or(Confidence::Probable);
            prop_assert!(certainty(confidence) <= certainty(most), "{key} is {confidence} without {gone:?}");
        }
    }

    #[test]
    fn the_order_of_files_changes_nothing(
        (faults, files) in some_faults().prop_flat_map(|faults| {
            let files: Vec<_> = with_faults(faults.clone()).files().into_iter().collect();
            (Just(faults), Just(files).prop_shuffle())
        })
    ) {
        prop_assert_eq!(triage(&Cluster::from_files(files)), triage(&with_faults(faults).build()));
    }

    #[test]
    fn renaming_changes_nothing(faults in some_faults(), name in "[a-z]{3}[0-9][a-z]{2}") {
        let sketch = with_faults(faults);
        let (worker, domain) = (format!("{name}-2"), format!("{name}.example.org"));
        let names = [("worker-2", &*worker), ("demo.example.com", &domain), ("till", &name), ("b4xzq", "7tqw2")];
        let shape = |triage: Triage| {
            let mut causes: Vec<_> = causes(&triage).map(|cause| (cause.rule.clone(), cause.confidence, cause.explains.len())).collect();
            causes.sort();
            (triage.verdict, causes)
        };
        prop_assert_eq!(shape(triage(&sketch.build_renamed(&names))), shape(triage(&sketch.build())));
    }
}
