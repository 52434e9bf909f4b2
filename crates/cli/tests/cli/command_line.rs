use std::process::Stdio;

use serde_json::Value;

use crate::support::{examples, mustsee};

#[test]
fn each_command_prints_the_json_of_the_contract() {
    let folder = examples();
    let json = |arguments: &[&str]| {
        serde_json::from_slice::<Value>(&mustsee(arguments, folder.path(), Stdio::null()).stdout).unwrap()
    };
    let triage = json(&["triage", "broken", "--json"]);
    assert_eq!(
        (&triage["schema"], &triage["verdict"], &triage["cluster"]["phase"]),
        (&1.into(), &"problem".into(), &"updating".into())
    );
    assert_eq!(triage["findings"][0]["evidence"][0]["path"], "namespaces/kube-system/core/configmaps.yaml");
    assert_eq!(json(&["timeline", "broken", "--json"])["history"][1]["state"], "Partial");
    assert_eq!(
        json(&["diff", "working", "broken", "--json"])["differences"][0]["subject"],
        triage["findings"][0]["subject"]
    );
}

#[test]
fn the_exit_status_tells_reading_from_health() {
    let folder = examples();
    let status = |arguments: &[&str]| mustsee(arguments, folder.path(), Stdio::null()).status.code();
    assert_eq!(status(&["triage", "broken"]), Some(0));
    assert_eq!(status(&["triage", "broken", "--fail-on-problem"]), Some(1));
    assert_eq!(status(&["triage", "working", "--fail-on-problem"]), Some(0));
    assert_eq!(status(&["triage", "nowhere"]), Some(2));
}

#[test]
fn standard_input_is_read_and_a_foreign_file_is_named() {
    let folder = examples();
    let operators = std::fs::File::open(
        folder.path().join("broken/cluster-scoped-resources/config.openshift.io/clusteroperators.yaml"),
    )
    .unwrap();
    assert!(mustsee(&["triage", "-"], folder.path(), operators.into()).stdout.starts_with(b"PROBLEM"));
    std::fs::write(folder.path().join("x.tar.gz"), "%PDF-1.7").unwrap();
    let refusal =
        String::from_utf8(mustsee(&["triage", "x.tar.gz"], folder.path(), Stdio::null()).stderr).unwrap();
    assert!(
        refusal.contains("x.tar.gz is a PDF document") && refusal.contains("Expected a must-gather"),
        "{refusal}"
    );
}

#[test]
fn a_report_is_written_with_the_words_asked_for_masked() {
    let folder = examples();
    let arguments = ["report", "broken", "--baseline", "working", "--mask", "bootstrap", "-o", "r.html"];
    assert!(mustsee(&arguments, folder.path(), Stdio::null()).status.success());
    let report = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
    assert!(report.contains("kube-system/masked-word-A: only in working") && !report.contains("bootstrap"));
    assert_eq!(
        mustsee(&["report", "broken", "-o", "no/where"], folder.path(), Stdio::null()).status.code(),
        Some(2)
    );
}

#[test]
fn a_report_never_overwrites_an_input() {
    let folder = examples();
    let inside = "broken/cluster-scoped-resources/core/nodes.yaml";
    let before = std::fs::read(folder.path().join(inside)).unwrap();
    for input in [inside, "broken"] {
        let output = mustsee(&["report", input, "-o", &format!("./{inside}")], folder.path(), Stdio::null());
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8(output.stderr).unwrap().contains("is an input")
        );
    }
    assert_eq!(std::fs::read(folder.path().join(inside)).unwrap(), before);
}
