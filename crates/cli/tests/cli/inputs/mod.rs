//! One bundle in every packaging, as the usual tools make them; then damage, and inputs built to exhaust.

mod evidence;
mod like_oc;
mod unread;

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{examples, mustsee};

fn shell(script: &str, folder: &Path) -> String {
    let output = Command::new("bash")
        .args(["-ec", script])
        .env("MUSTSEE", env!("CARGO_BIN_EXE_mustsee"))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The triage of `input`, after `script` has made it beside the examples.
fn triage_of(script: &str) -> Value {
    let folder = examples();
    shell(script, folder.path());
    let output = mustsee(&["triage", "input", "--json"], folder.path(), Stdio::null());
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{script}: {}", String::from_utf8_lossy(&output.stderr)))
}

fn findings(triage: &Value) -> Vec<String> {
    let line = |finding: &Value| {
        format!(
            "{} {} {} {}",
            finding["role"], finding["title"], finding["confidence"], finding["evidence"][1]["line"]
        )
    };
    triage["findings"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn every_packaging_gives_the_same_findings() {
    let each_file = |command| {
        format!(
            "mv broken input; find input -type f | while read f; do {command} < $f > tmp; mv tmp $f; done"
        )
    };
    let packagings = [
        "tar cf input --format=pax broken",
        "tar czf input broken",
        "tar cJf input broken",
        "tar cjf input broken",
        "tar c broken | split -b 30000 --filter=gzip > input",
        "tar c broken | split -b 30000 --filter=zstd > input",
        "zip -qr a.zip broken; mv a.zip input",
        "zip -qr -fz a.zip broken; mv a.zip input",
        "zip -qr - broken | cat > input",
        "tar czf a.tgz broken; zip -q a.zip a.tgz; tar cJf input a.zip",
        "mkdir input; tar cz broken | split -b 1000 - input/mg.tar.gz.",
        "mkdir -p input/a/b; cp -r broken input/a/b/one; cp -r broken input/a/b/two; echo x > input/a/._b",
        &each_file("gzip"),
        &each_file("sed 's/$/\\r/'"),
        &each_file("sed '1s/^/\\xef\\xbb\\xbf/'"),
        &each_file("iconv -f utf-8 -t utf-16"),
    ];
    let expected = findings(&triage_of("mv broken input"));
    for script in packagings {
        let triage = triage_of(script);
        assert_eq!(
            (findings(&triage), &triage["unreadable"]),
            (expected.clone(), &Value::Array(Vec::new())),
            "{script}"
        );
    }
}

#[test]
fn lists_copied_from_a_terminal_with_their_prompts_are_read() {
    let triage = triage_of(
        r"for f in $(find broken -name '*.yaml'); do printf '[me@host ~]$ oc get x\nWarning: old API\n'; cat $f; done > input; printf '$ \xff\n' >> input",
    );
    assert_eq!(
        (&triage["findings"][0]["subject"]["name"], &triage["unreadable"]),
        (&"bootstrap".into(), &Value::Array(Vec::new()))
    );
}

#[test]
fn a_cut_archive_gives_what_it_can_and_is_never_healthy() {
    for pack in [
        "tar c --sort=name working",
        "tar cz --sort=name working",
        "tar cJ --sort=name working",
        "zip -qr - working",
    ] {
        let triage =
            triage_of(&format!("head -c 400000 /dev/urandom > working/zzz; {pack} | head -c -20000 > input"));
        assert_ne!(triage["verdict"], "healthy", "{pack}");
        assert!(triage["unreadable"].to_string().contains("cut short"), "{pack}: {}", triage["unreadable"]);
    }
}

#[test]
fn a_password_is_named_as_the_reason() {
    let refusal = shell("zip -qr -P x a.zip broken; $MUSTSEE triage a.zip 2>&1 || true", examples().path());
    assert!(refusal.contains("protected by a password"), "{refusal}");
}

#[test]
fn two_clusters_in_one_archive_are_kept_apart() {
    let verdicts = shell(
        "mv broken working/hosted; for n in 1 2; do $MUSTSEE triage working --cluster $n | cut -d: -f1 | \
         head -1; done",
        examples().path(),
    );
    assert_eq!(verdicts, "HEALTHY\nPROBLEM\n");
}

#[test]
fn a_gather_that_was_stopped_is_never_healthy() {
    let triage = triage_of(
        "mkdir input; echo 'Disk usage exceeds the volume percentage of 30' > input/must-gather.logs",
    );
    assert_eq!(
        (&triage["verdict"], &triage["unreadable"][0]["path"]),
        (&"undetermined".into(), &"must-gather.logs".into())
    );
}

#[test]
fn a_part_past_a_limit_is_refused_within_caps_on_memory_and_time() {
    let parts = [
        ("head -c 3000000 /dev/zero | tr '\\0' '['", "nested too deeply"),
        ("for i in $(seq 300); do printf \"%${i}sa:\\n\"; done", "recursion limit"),
        (
            "printf 'a: &a '; head -c 900000 /dev/zero | tr '\\0' x; printf '\\nb:\\n'; yes -- '- *a' | \
             head -90000",
            "aliases expand too far",
        ),
        ("printf 'a:\\n  '; for i in $(seq 60); do printf '? '; done; echo b", "keys or aliases expand"),
        ("printf 'a: &a '; head -c 40000000 /dev/zero | tr '\\0' x", "at most 32 MiB"),
        ("echo a > x; for i in $(seq 14); do gzip < x > y; mv y x; done; cat x", "layers deep"),
    ];
    for (make, reason) in parts {
        let script =
            format!("({make}) > working/part.yaml; ulimit -v 1000000; ulimit -t 30; $MUSTSEE triage working");
        let output = shell(&script, examples().path());
        assert!(output.starts_with("UNDETERMINED") && output.contains(reason), "{make}: {output}");
    }
}

#[test]
fn a_nested_insights_archive_adds_history_and_changes_no_finding() {
    let folder = examples();
    let pack = "mkdir working/insights-data; tar czf \
                working/insights-data/insights-2025-03-12-080000.tar.gz -C broken .";
    let output = shell(&format!("{pack}; $MUSTSEE triage working; $MUSTSEE timeline working"), folder.path());
    assert!(output.starts_with("HEALTHY") && output.contains("authentication Available=False"), "{output}");
}
