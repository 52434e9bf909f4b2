#![cfg(test)]

use mustsee_cluster::kube::Minor;
use mustsee_signatures::{Catalogue, TextKind, draft};

const ENTRY: &str = "- id: a\n  pattern: broke\n  title: It broke\n  remedy: Fix it\n";

fn refusal(text: &str) -> String {
    Catalogue::parse(text).err().unwrap()
}

#[test]
fn version_1_opens_whole() {
    let catalogue = Catalogue::parse(include_str!("samples/signatures-v1.yaml")).unwrap();
    let found = &catalogue.matches("F0312 licence gold has expired")[0];
    assert_eq!((catalogue.signatures().len(), found.group("licence")), (2, Some("gold")));
    let signature = found.signature;
    assert!(signature.commands[0].changes_cluster && signature.references.len() == 1);
    assert!(
        signature.applies(Some(TextKind::Container), Some(Minor(4, 12))) && signature.applies(None, None)
    );
    assert!(
        !signature.applies(Some(TextKind::Journal), None) && !signature.applies(None, Some(Minor(4, 11)))
    );
}

#[test]
fn a_plain_list_is_read_however_it_was_saved() {
    let saved = format!("\u{feff}{}", ENTRY.replace('\n', "\r\n"));
    assert!(mustsee_base::is_signature_file(&saved));
    assert_eq!(Catalogue::parse(&saved).unwrap().matches("it broke").len(), 1);
}

#[test]
fn a_bad_entry_gets_its_line_and_reason() {
    for (from, to, reason) in [
        ("pattern: broke", "pattern: (", "unclosed group"),
        ("pattern: broke", "pattern: x*", "matches every line"),
        ("pattern: broke", "pattern: (x{999}){999}", "size limit"),
        ("pattern: broke", &format!("pattern: {}", "x".repeat(1001)), "at most 1000"),
        ("  remedy: Fix it\n", "", "remedy"),
        ("Fix it", "Fix it\n  sample: fine", "does not match its sample"),
        ("id: b", "id: a", "used again"),
    ] {
        let refusal = refusal(&format!("{ENTRY}{}", ENTRY.replace("id: a", "id: b").replace(from, to)));
        assert!(refusal.contains(reason) && refusal.contains("line 5"), "{refusal}");
    }
    assert!(refusal("version: 3\nsignatures: []").contains("version 3"));
}

const PACK: &str = include_str!("samples/pack-v2.yaml");

#[test]
fn version_2_opens_whole() {
    let catalogue = Catalogue::parse(PACK).unwrap();
    assert!(mustsee_base::is_signature_file(PACK));
    assert_eq!((catalogue.entry_count(), catalogue.alert("OvenCold").is_some()), (3, true));
}

#[test]
fn a_bad_pack_gets_its_line_and_reason() {
    let deep = format!("{}true{}", "(".repeat(400), ")".repeat(400));
    for (from, to, reason) in [
        ("== 'Hot'", "== == 'Hot'", "Oven at line 7: `status.state == == 'Hot'` is not valid CEL"),
        ("status.state == 'Hot'", &*deep, "is not valid CEL"),
        ("state: Cold }", "state: Hot }", "sample 1 should be failing, and it is healthy"),
        ("reason: [status.fault], ", "", "needs a `reason`"),
        (
            "purpose: Read its events",
            "purpose: Stop it\n        changes_cluster: true",
            "needs `risk` and `undo`",
        ),
        ("columns:", "colums:", "unknown field `colums`"),
    ] {
        let refusal = refusal(&PACK.replace(from, to));
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_draft_is_valid_and_matches_the_same_error_elsewhere() {
    let line = |pod| format!("can't reach {pod} (port 80): it's [gone]");
    let catalogue = Catalogue::parse(&draft(&line("cart"), &line("masked-host-A"))).unwrap();
    assert_eq!(
        (catalogue.matches(&line("till-22")).len(), catalogue.matches("can't reach it").len()),
        (1, 0)
    );
}
