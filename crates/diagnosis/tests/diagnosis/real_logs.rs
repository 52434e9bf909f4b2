//! The logs of healthy clusters, each opened alone.

use std::io::Write;
use std::rc::Rc;

use mustsee_api::Verdict;
use mustsee_bundle::{Input, SilentReporter};
use mustsee_cluster::Cluster;
use mustsee_cluster::openshift::log_sources::Writer;

fn open(bytes: mustsee_bundle::Bytes, size: u64) -> Cluster {
    pollster::block_on(Cluster::open(
        vec![Input { path: "input".into(), size, bytes, alone: true }],
        &SilentReporter,
    ))
}

#[test]
fn at_most_one_in_fifty_is_called_a_problem() {
    let Some(corpus) = std::env::var_os("MUSTSEE_CORPUS") else {
        // Written directly, because the test runner hides what `eprintln!` prints.
        return writeln!(std::io::stderr(), "skipped: ../shared is absent, so there are no real bundles")
            .unwrap();
    };
    let (mut count, mut problems) = (0, Vec::new());
    for name in ["azure-4.8", "vsphere-4.8", "gcp-4.18"] {
        let archive = std::fs::read(std::path::Path::new(&corpus).join(format!("{name}.tar.gz"))).unwrap();
        let size = archive.len() as u64;
        let cluster = open(Rc::new(archive), size);
        let journals = cluster
            .node_logs()
            .into_iter()
            .filter(|log| matches!(log.writer, Writer::Unit(_) | Writer::Journal));
        let mut logs: Vec<_> =
            cluster.logs().map(|(.., log)| log.member).chain(journals.map(|log| log.member.id)).collect();
        logs.sort();
        for member in logs.into_iter().map(|id| cluster.bundle().member(id)) {
            let triage = mustsee_diagnosis::triage(&open(member.stored(), member.size));
            count += 1;
            problems.extend(
                (triage.verdict == Verdict::Problem).then(|| format!("{}: {}", member.path, triage.headline)),
            );
        }
    }
    println!("{} of {count} logs are called a problem", problems.len());
    assert!(count > 1000 && problems.len() * 50 <= count, "{} of {count}: {problems:#?}", problems.len());
}
