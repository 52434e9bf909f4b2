//! What must hold for any log: only what is still true at its end is blamed.

use itertools::Itertools;
use mustsee_api::{Role, Triage, Verdict};
use mustsee_cluster::Cluster;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// Errors, each with the line that makes it good.
const FAILURES: [(&str, &str); 6] = [
    ("failed to connect to the ledger: the wire is cut", "Connected to the ledger"),
    ("unable to register shard till-4: the name is taken", "Successfully registered shard till-4"),
    (
        "error retrieving resource lock shop/till-lock: no route to host",
        "successfully acquired lease shop/till-lock",
    ),
    (
        r#"Failed to pull image "till.example/a:1": toomanyrequests: slow down"#,
        r#"Successfully pulled image "till.example/a:1""#,
    ),
    ("cannot mount the archive: permission denied", "Mounted the archive"),
    ("write /var/lib/containers/storage/x: no space left on device", "Install complete!"),
];
const OLD_ERRORS: [&str; 4] = [
    "lookup mirror.example on 192.0.2.1:53: no such host",
    "x509: certificate has expired or is not yet valid: current time 2025-03-01T00:00:00Z is after 2025-02-01T00:00:00Z",
    "cannot parse the price list: invalid character",
    "mvcc: database space exceeded",
];
const NOISE: [(char, &str); 4] = [
    ('I', "served 14 pages, errors=0"),
    ('I', "cache swept, entries kept: 31, entries expired: 2"),
    ('W', "Neither --kubeconfig nor --master was specified"),
    (
        'E',
        r#"sync failed: Operation cannot be fulfilled on tills "a": the object has been modified; try again"#,
    ),
];

/// The second of the day, the level and the message.
type Line = (u32, char, &'static str);
type Form = fn(&str, char, &str) -> String;

const FORMS: [Form; 5] = [
    |time, level, message| format!("{level}0312 {time}.000000 1 a.go:1] {message}"),
    |time, level, message| {
        format!("2025-03-12T{time}.000000000Z {level}0312 {time}.000000 1 a.go:1] {message}")
    },
    |time, level, message| {
        format!("Mar 12 {time} w-1 till[7]: {level}0312 {time}.000000 7 a.go:1] {message}")
    },
    |time, level, message| format!("time=\"2025-03-12T{time}Z\" level={} msg={message:?}", word(level)),
    |time, level, message| {
        format!(r#"{{"level":"{}","ts":"2025-03-12T{time}Z","msg":{message:?}}}"#, word(level))
    },
];

const LOOP_START: u32 = 36_000;
const LOOP_END: u32 = LOOP_START + 19 * 30;

fn word(level: char) -> &'static str {
    match level {
        'E' => "error",
        'W' => "warning",
        _ => "info",
    }
}

/// An hour of routine, and then ten minutes of one error.
fn failing(error: &'static str) -> Vec<Line> {
    let routine = (1..=12).map(|step| (LOOP_START - step * 300, 'I', "served a page"));
    routine.chain((0..20).map(|turn| (LOOP_START + turn * 30, 'E', error))).collect()
}

fn triage_as(name: &str, form: usize, lines: &[Line]) -> Triage {
    let written = lines.iter().sorted_by_key(|(second, ..)| *second).map(|&(second, level, message)| {
        FORMS[form](
            &format!("{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60),
            level,
            message,
        ) + "\n"
    });
    mustsee_diagnosis::triage(&Cluster::from_files([(name.to_owned(), written.collect())]))
}

fn first_cause(form: usize, lines: &[Line]) -> Option<String> {
    let causes =
        triage_as("till.log", form, lines).findings.into_iter().filter(|finding| finding.role == Role::Cause);
    causes.map(|cause| cause.title).next()
}

proptest! {
    #![proptest_config(crate::support::seeded())]

    #[test]
    fn appending_a_recovery_removes_the_cause((error, recovery) in select(&FAILURES[..]), form in 0..FORMS.len(), delay in 1..600_u32) {
        let mut lines = failing(error);
        prop_assert!(first_cause(form, &lines).is_some());
        lines.push((LOOP_END + delay, 'I', recovery));
        let triage = triage_as("till.log", form, &lines);
        prop_assert_eq!(triage.verdict, Verdict::Undetermined, "{}", triage.headline);
        prop_assert!(triage.findings[0].detail.contains("later succeeded"), "{}", triage.findings[0].detail);
    }

    #[test]
    fn noise_and_old_errors_change_no_first_cause(
        (error, _) in select(&FAILURES[..]),
        form in 0..FORMS.len(),
        noise in prop::collection::vec((0..LOOP_END + 20, any::<Index>()), 0..60),
        old in prop::collection::vec((0..LOOP_START - 1200, any::<Index>()), 0..12),
    ) {
        let mut lines = failing(error);
        let alone = first_cause(form, &lines);
        lines.extend(noise.iter().map(|(second, pick)| (*second, pick.get(&NOISE).0, pick.get(&NOISE).1)));
        lines.extend(old.iter().map(|(second, pick)| (*second, 'E', *pick.get(&OLD_ERRORS))));
        prop_assert_eq!(first_cause(form, &lines), alone);
    }

    #[test]
    fn renaming_an_input_changes_nothing(
        (error, _) in select(&FAILURES[..]),
        form in 0..FORMS.len(),
        name in "(after-gather|previous|[a-z]{1,8})(|\\.txt|\\.log|\\.md|\\.out|\\.go|\\.yaml|\\.json)",
    ) {
        let shape = |triage: Triage| (triage.verdict, triage.headline, triage.findings.len(), triage.unreadable.len());
        prop_assert_eq!(shape(triage_as(&name, form, &failing(error))), shape(triage_as("till.log", form, &failing(error))));
    }
}
