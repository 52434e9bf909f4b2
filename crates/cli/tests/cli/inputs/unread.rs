//! Whatever the user names is read, or listed as not read.

use serde_json::Value;

use super::{examples, findings, shell, triage_of};

const CRASHING: &str = "echo 'shop   till-0   0/1   CrashLoopBackOff   9 (1m ago)   3h'";

fn triage(script: &str) -> Value {
    serde_json::from_str(&shell(script, examples().path())).unwrap()
}

fn status(script: &str) -> String {
    shell(&format!("status=0; {script} 2>reason || status=$?; echo $status; cat reason"), examples().path())
}

#[test]
fn text_beside_a_gather_is_read_whatever_its_name() {
    let scripts = [
        format!("tar czf a.tgz working; {CRASHING} | $MUSTSEE triage --json a.tgz -"),
        format!("mkdir notes; {CRASHING} > notes/pods; $MUSTSEE triage --json working notes"),
        format!("{CRASHING} > working/from-gather-day; $MUSTSEE triage --json working"),
    ];
    for script in scripts {
        assert_eq!(triage(&script)["findings"][0]["subject"]["name"], "till-0", "{script}");
    }
}

#[test]
fn a_picture_beside_a_gather_is_listed_and_a_word_file_is_named() {
    let listed = triage(r"printf '\x89PNG\0\0\0\0' > shot; $MUSTSEE triage --json working shot");
    assert_eq!(
        (&listed["verdict"], &listed["unreadable"][0]["reason"]),
        (&"undetermined".into(), &"it is a PNG image".into())
    );
    let word = status(
        "mkdir word; echo 'error: a' > word/document.xml; zip -qD case word/*; $MUSTSEE triage case.zip",
    );
    assert!(word.starts_with('2') && word.contains("Word"), "{word}");
}

#[test]
fn a_gather_is_found_in_a_folder_named_nodes_and_in_any_complete_parts() {
    let whole = findings(&triage_of("mv broken input"));
    let scripts = [
        "mkdir -p input/nodes/a; zip -qr input/nodes/a/gather.zip broken",
        "mkdir input; tar czf a.tgz broken; split -n 3 a.tgz input/a.tgz.",
        "mkdir input; tar czf a.tgz broken; split -d -b 2000 a.tgz input/a.tgz.; sha256sum a.tgz > input/a.tgz.sha256",
        "tar cf input -b 2048 broken",
    ];
    for script in scripts {
        let triage = triage_of(script);
        assert_eq!(
            (findings(&triage), &triage["unreadable"]),
            (whole.clone(), &Value::Array(Vec::new())),
            "{script}"
        );
    }
}

#[test]
fn a_tar_that_ends_in_zeros_is_damaged_and_fails_a_script_that_asks_for_problems() {
    let cut = "tar cf a.tar working; size=$(stat -c%s a.tar); truncate -s $((size / 2)) a.tar; truncate -s $size a.tar";
    let failed = status(&format!("{cut}; $MUSTSEE triage --fail-on-problem a.tar >/dev/null"));
    assert!(failed.starts_with('2') && failed.contains("only zeros"), "{failed}");
    assert_eq!(status(&format!("{cut}; $MUSTSEE triage a.tar >/dev/null")), "0\n");
    assert_eq!(status("$MUSTSEE triage --fail-on-problem working >/dev/null"), "0\n");
}

#[test]
fn grep_names_the_side_archives_that_it_skips() {
    let said = status(
        "mkdir -p working/nodes/a; tar czf working/nodes/a/sysinfo.tgz broken; $MUSTSEE grep zzz working",
    );
    assert!(said.starts_with('0') && said.contains("nodes/a/sysinfo.tgz: it is an archive"), "{said}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_an_error_and_a_closed_pipe_is_not() {
    for command in ["grep kind broken", "triage broken"] {
        assert!(
            status(&format!("$MUSTSEE {command} >/dev/full")).starts_with("2\nmustsee: cannot write"),
            "{command}"
        );
    }
    assert_eq!(status("set -o pipefail; $MUSTSEE grep . broken | true"), "0\n");
}

#[test]
fn a_sosreports_container_logs_and_earlier_boots_are_read() {
    let with = |path: &str, line: &str| {
        let write = format!("mkdir -p $(dirname input/{path}); echo '{line}' > input/{path}");
        triage_of(&format!(
            "mkdir -p input/sos_commands/host; echo w-1 > input/sos_commands/host/hostname; {write}"
        ))
    };
    let died = "2025-03-12T10:00:00.1+00:00 stderr F panic: the shelf is upside down";
    for path in
        ["var/log/pods/shop_till-0_1/main/0.log", "sos_commands/crio/containers/logs/crictl_logs_-t_4f2a"]
    {
        assert!(with(path, died)["headline"].as_str().unwrap().contains("upside down"), "{path}");
    }
    let earlier = with(
        "sos_commands/logs/journalctl_--no-pager_--boot_-1",
        "Mar 12 10:00:00 w-1 kernel: Unmount and run xfs_repair",
    );
    assert_eq!(earlier["verdict"], "undetermined");
    assert!(earlier["headline"].as_str().unwrap().contains("Before a reboot, Node w-1 logged: Unmount"));
}
