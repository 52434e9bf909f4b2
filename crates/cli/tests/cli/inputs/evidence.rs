//! Inputs that hold less, or more, than one whole must-gather.

use super::{examples, shell, triage_of};

#[test]
fn a_cut_archive_says_so_first_and_confirms_nothing() {
    let triage = triage_of(
        "head -c 400000 /dev/urandom > broken/zzz; tar cz --sort=name broken | head -c -20000 > input",
    );
    assert!(triage["headline"].as_str().unwrap().starts_with("The input is cut short."));
    assert!(
        triage["findings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|finding| finding["role"] != "cause" || finding["confidence"] != "confirmed")
    );
    assert_eq!(triage["clean"], serde_json::json!([]));
}

#[test]
fn of_two_captures_of_one_cluster_the_latest_is_judged() {
    let script = "mkdir input; mv broken input/z-monday; mv working input/a-friday
        id() { grep -rhom1 'clusterID: .*' $1/cluster-scoped-resources; }
        grep -rl clusterID input/a-friday | xargs sed -i \"s/$(id input/a-friday)/$(id input/z-monday)/\"
        echo '2025-03-16 10:00:00 +0000 UTC m=+0.1' > input/a-friday/timestamp";
    let triage = triage_of(script);
    assert_eq!(triage["verdict"], "healthy");
    assert!(triage["situation"].as_str().unwrap().contains("latest"), "{}", triage["situation"]);
}

#[test]
fn a_symbolic_link_is_followed_inside_the_input_or_listed() {
    for pack in ["mv broken input", "tar cf input broken", "zip -qry a.zip broken; mv a.zip input"] {
        let link = "cd broken; f=cluster-scoped-resources/config.openshift.io/clusteroperators.yaml
            mv $f kept; ln -s ../../kept $f; ln -s ../nowhere namespaces/lost.yaml; cd ..";
        let triage = triage_of(&format!("{link}; {pack}"));
        assert_eq!(triage["findings"][0]["subject"]["name"], "bootstrap", "{pack}");
        assert!(triage["unreadable"].to_string().contains("lost.yaml"), "{pack}: {}", triage["unreadable"]);
    }
}

#[test]
fn a_sosreport_is_evidence_about_its_node() {
    let triage = triage_of(
        "mkdir -p input/sos_commands/{host,logs}; echo worker-7 > input/sos_commands/host/hostname
         echo 'Mar 12 09:00:00 worker-7 crio[9]: write /var/lib/containers/storage/a: no space left on device' \
           > input/sos_commands/logs/journalctl_--no-pager_--boot",
    );
    let subject = &triage["findings"][0]["subject"];
    assert_eq!((&subject["kind"], &subject["name"]), (&"Node".into(), &"worker-7".into()));
}

#[test]
fn an_archive_that_cannot_be_opened_says_what_to_do() {
    for magic in [r"7z\xbc\xaf\x27\x1c\x00\x04", r"Rar!\x1a\x07\x01\x00"] {
        let refusal =
            shell(&format!("printf '{magic}' > a; $MUSTSEE triage a 2>&1 || true"), examples().path());
        assert!(refusal.contains("npack it first"), "{refusal}");
    }
}

#[test]
fn own_signatures_give_findings_and_a_bad_one_names_its_line() {
    let run = |second_pattern: &str| {
        let script = format!(
            "printf -- '- {{id: a, pattern: seats, title: No seats, remedy: Buy}}\n- {{id: b, pattern: \"{second_pattern}\", title: T, remedy: R}}\n' > s.yaml
             echo 'all seats are taken' > log; $MUSTSEE triage log --signatures s.yaml 2>&1 || true"
        );
        shell(&script, examples().path())
    };
    assert!(run("x").starts_with("PROBLEM: No seats"), "{}", run("x"));
    assert!(run("(x").contains("line 2"), "{}", run("(x"));
}

#[test]
fn only_a_sosreports_system_folders_have_links_that_go_unlisted() {
    let triage = triage_of(
        "mkdir -p broken/namespaces/dev sos/{sos_commands,sys}; echo x > sos/sos_commands/a
         ln -s nowhere broken/namespaces/dev/lost.yaml; ln -s nowhere sos/sys/device; tar cf input broken sos",
    );
    let paths: Vec<_> = triage["unreadable"].as_array().unwrap().iter().map(|part| &part["path"]).collect();
    assert_eq!(paths, ["broken/namespaces/dev/lost.yaml"]);
}

#[test]
fn an_input_without_logs_is_not_said_to_be_free_of_known_errors() {
    let scan =
        |text: &str| shell(&format!("echo '{text}' > input; $MUSTSEE known-errors input"), examples().path());
    assert!(scan("w1 NotReady worker 9d v1.29.1").contains("holds no logs"));
    assert!(scan("I0312 09:00:00.000000 1 a.go:1] started").contains("No log has a known error"));
}
