//! Holds the fast YAML path equal to the full parser on real bundles.

use std::io::Write;

use mustsee_cluster::syntax::{Keep, Syntax, yaml};

#[test]
fn the_fast_path_reads_real_files_as_the_full_parser_does() {
    let Some(corpus) = std::env::var_os("MUSTSEE_CORPUS") else {
        // Written directly, because the test runner hides what `eprintln!` prints.
        return writeln!(std::io::stderr(), "skipped: ../shared is absent, so there are no real bundles")
            .unwrap();
    };
    let names = [
        "azure-4.8",
        "vsphere-4.8",
        "gcp-4.18",
        "inspect-product",
        "support-bundle",
        "update-early",
        "update-drain-blocked",
        "update-multi-arch",
    ];
    let entries = names
        .iter()
        .flat_map(|name| walkdir::WalkDir::new(std::path::Path::new(&corpus).join(name)))
        .map(Result::unwrap);
    let (mut all, mut quick) = (0, 0);
    for entry in entries.filter(|entry| {
        entry.file_type().is_file() && entry.path().extension().is_some_and(|ending| ending == "yaml")
    }) {
        let text = std::fs::read_to_string(entry.path()).unwrap();
        for found in Syntax::Yaml.documents(&text).into_iter().flat_map(|document| document.objects) {
            all += 1;
            if let Some(value) = yaml::parse_quickly(&found.text, Keep::Whole) {
                quick += 1;
                assert!(
                    Ok(value) == yaml::parse_in_full(&found.text),
                    "{} at byte {}",
                    entry.path().display(),
                    found.offset
                );
            }
        }
    }
    assert!(all > 10_000 && quick * 100 > all * 99, "{quick} of {all} objects took the fast path");
}
