use itertools::Itertools;
use mustsee_bundle::SilentReporter;
use mustsee_signatures::Catalogue;

use super::*;
use crate::rules::testing::*;

const POD: &str = "console-b4xzq";

/// What the console's pod is found to say, with the logs read whole up to `budget`.
fn said_within(sketch: &Sketch, budget: u64) -> Option<(String, bool)> {
    let (cluster, signatures) = (sketch.build(), Catalogue::default());
    let context = pollster::block_on(observe(&cluster, &signatures, budget, &SilentReporter));
    let fault = context.fault_of(&kinds::POD.subject("openshift-console", POD))?;
    Some((fault.decisive().message.clone(), fault.has_cut_log))
}

fn said(sketch: &Sketch) -> String {
    said_within(sketch, BUDGET_BYTES).unwrap().0
}

fn logging(mut sketch: Sketch, lines: &[(i64, &str)]) -> Sketch {
    sketch.log("openshift-console", POD, lines).clone()
}

fn running_unready(age: i64) -> Sketch {
    healthy().patch("Pod", "console", unready(age, json!({}))).clone()
}

fn warning(ages: [i64; 2], reason: &str, message: &str) -> serde_json::Value {
    event("Warning", kinds::POD, &format!("openshift-console/{POD}"), ages, reason, message)
}

#[test]
fn an_error_of_the_first_second_is_not_why_a_pod_fails_later() {
    let routine = (0..9).map(|minute| (50 - minute, "I0312 09:00:00.0 1 a.go:1] served a page"));
    let loop_ =
        (0..5).map(|minute| (5 - minute, "E0312 09:00:00.0 1 a.go:1] ask the ledger: connection refused"));
    let first = (60, "E0312 09:00:00.0 1 a.go:1] lookup ledger on 172.30.0.10:53: no such host");
    let lines = [first].into_iter().chain(routine).chain(loop_).collect_vec();
    assert_eq!(said(&logging(running_unready(70), &lines)), "ask the ledger: connection refused");
}

#[test]
fn a_last_line_from_before_the_pod_was_well_is_not_blamed() {
    let after = |failing| {
        said(&logging(running_unready(failing), &[(20_000, "E0226 1 a.go:1] open /x: permission denied")]))
    };
    assert_eq!(after(20_001), "open /x: permission denied");
    assert!(!after(30).contains("denied"));
}

#[test]
fn a_crash_is_one_record_however_long_its_trace() {
    let go = [
        &["panic: the ledger is upside down", ""][..],
        &["goroutine 7 [select]:", "main.wait(0x1)", "\t/src/a.go:9 +0x1d"].repeat(900),
    ];
    let java = [
        &["Exception in thread \"main\" java.lang.IllegalStateException: no start"][..],
        &["\tat shop.Till.open(Till.java:9)"].repeat(900),
        &["Caused by: java.io.IOException: the ledger is upside down", "\t... 9 more"],
    ];
    let python = [
        &["Traceback (most recent call last):"][..],
        &["  File \"till.py\", line 9, in open", "    raise_it()"].repeat(900),
        &["ValueError: the ledger is upside down"],
    ];
    for trace in [go.concat(), java.concat(), python.concat()] {
        let lines = trace.iter().map(|line| (2, *line)).collect_vec();
        assert!(
            said(&logging(crashing("console", "Error"), &lines)).ends_with("upside down"),
            "{}",
            trace[0]
        );
    }
}

#[test]
fn a_log_past_the_budget_is_read_from_its_end_and_says_so() {
    let filler = std::iter::repeat_n((2, "goroutine 7 [select]:"), 2 * LAST_LINES as usize);
    let sketch = logging(
        crashing("console", "Error"),
        &[(2, "panic: no ledger")].into_iter().chain(filler).collect_vec(),
    );
    assert_eq!(said_within(&sketch, BUDGET_BYTES), Some(("panic: no ledger".to_owned(), false)));
    assert!(said_within(&sketch, 100).is_some_and(|(message, is_cut)| is_cut && !message.contains("ledger")));
}

#[test]
fn the_event_with_a_reason_is_found_behind_any_number_of_others() {
    let mut sketch = waiting("console", 60, "ContainerCreating", "");
    sketch.add(warning(
        [60, 20],
        "FailedMount",
        "MountVolume.SetUp failed for volume \"a\" : secret \"key\" not found",
    ));
    for age in 1..12 {
        let message =
            format!("Unable to attach or mount volumes: unmounted volumes=[{}]: timed out", "v".repeat(age));
        sketch.add(warning([age as i64; 2], "FailedMount", &message));
    }
    assert!(said(&sketch).contains("secret \"key\" not found"));
}

#[test]
fn a_later_step_of_a_pods_start_ends_the_warnings_of_an_earlier_one() {
    let with_probe_at = |age| {
        let mut sketch = running_unready(60);
        sketch.add(warning(
            [50, 40],
            "FailedMount",
            "MountVolume.SetUp failed for volume \"a\" : secret \"key\" not found",
        ));
        said(sketch.add(warning([age, age], "Unhealthy", "Readiness probe failed: statuscode: 503")))
    };
    assert!(with_probe_at(1).starts_with("Readiness probe"));
    assert!(with_probe_at(55).starts_with("MountVolume"));
}

#[test]
fn a_pods_age_dates_its_fault_only_if_it_has_never_run() {
    let since = |row: &str| {
        let (cluster, signatures) =
            (Cluster::from_files([("pods".to_owned(), row.to_owned())]), Catalogue::default());
        let context = pollster::block_on(observe(&cluster, &signatures, BUDGET_BYTES, &SilentReporter));
        context.situation.duration(context.faults[0].since)
    };
    assert_eq!(since("till-0   0/1   CrashLoopBackOff   7 (1m ago)   90d\n"), "");
    assert_eq!(since("till-0   0/1   Pending   0   90d\n"), " for 90d");
}
