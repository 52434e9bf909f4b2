//! The known errors in every log of the input. It runs after the verdict, and never changes it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use mustsee_api::{Health, KnownError, LogScan, Progress, SCHEMA, Time};
use mustsee_bundle::{Member, ProgressReporter};
use mustsee_cluster::log::unescaped;
use mustsee_cluster::openshift::log_sources::Writer;
use mustsee_cluster::{Cluster, LogLine};
use mustsee_history::LogCounts;
use mustsee_signatures::{Catalogue, Depth, Match, TextKind};

use crate::commands::expand;
use crate::observe::Ranker;

const NAMED_LOGS: usize = 8;

/// Each signature that matches, the user's own and the surest causes first. Noise and symptoms are left out.
/// The same reading gives the error lines and known errors over time.
pub async fn scan_logs(
    cluster: &Cluster,
    signatures: &Catalogue,
    reporter: &dyn ProgressReporter,
) -> (LogScan, LogCounts) {
    scan(cluster, signatures, logs(cluster), |_, _| true, reporter).await
}

/// The known errors in the journals and dmesg of one node.
pub async fn known_errors_of_node(
    cluster: &Cluster,
    signatures: &Catalogue,
    node: &str,
    reporter: &dyn ProgressReporter,
) -> LogScan {
    let logs = cluster.logs_of_node(node);
    let is_its = |member: &Member, line: &str| {
        logs.iter().any(|log| log.member.id == member.id && log.has_from(node, line))
    };
    scan(
        cluster,
        signatures,
        logs.iter().map(|log| (log.member, log.writer.name().to_owned(), None)).collect(),
        is_its,
        reporter,
    )
    .await
    .0
}

async fn scan(
    cluster: &Cluster,
    signatures: &Catalogue,
    logs: Vec<(&Member, String, Option<TextKind>)>,
    counts: impl Fn(&Member, &str) -> bool,
    reporter: &dyn ProgressReporter,
) -> (LogScan, LogCounts) {
    let mut over_time = LogCounts::default();
    let ranker = Ranker::new(cluster, signatures);
    let mut progress = Progress {
        stage: "Scanning logs".into(),
        total: logs.iter().map(|(member, ..)| member.size).sum(),
        ..Progress::default()
    };
    let mut found: BTreeMap<&str, KnownError> = BTreeMap::new();
    for (member, name, kind) in &logs {
        let mut text = cluster.bundle().text(member);
        while let Some(run) = text.next_run() {
            for line in run.lines() {
                let known = ranker.known(&unescaped(&line.text), *kind).filter(|(known, is_own)| {
                    known.signature.depth >= if *is_own { Depth::Symptom } else { Depth::Failure }
                });
                let line = LogLine { member, line };
                let time = || cluster.capture().map_or(line.time(), |capture| line.any_time(capture.at));
                if line.health() == Health::Bad {
                    over_time.add_error(name, time(), &line);
                }
                let Some((known, is_own)) = known.filter(|_| counts(member, &line.line.text)) else {
                    continue;
                };
                let at = time();
                over_time.add_known(&known.signature.id, at, &line);
                let error =
                    found.entry(&known.signature.id).or_insert_with(|| first_of(&known, is_own, &line));
                count(error, name, at, || {
                    line.cite(known.text.split(['"', '\\']).next().unwrap_or_default())
                });
            }
            reporter.report(progress.clone()).await;
        }
        progress.done += member.size;
    }
    let known_errors = found
        .into_values()
        .sorted_by_key(|error| {
            (!error.is_own, error.is_transient, !error.is_cause, Reverse(error.last_at), Reverse(error.count))
        })
        .collect();
    (LogScan { schema: SCHEMA, logs: logs.len(), known_errors }, over_time)
}

/// Each log with a name for it, in the order of the archive.
fn logs(cluster: &Cluster) -> Vec<(&Member, String, Option<TextKind>)> {
    let pods = cluster.logs().map(|(namespace, pod, log)| {
        (cluster.bundle().member(log.member), format!("{namespace}/{pod}"), Some(TextKind::Container))
    });
    let nodes = cluster.node_logs().into_iter().map(|log| {
        (log.member, log.name(), matches!(log.writer, Writer::Container(_)).then_some(TextKind::Container))
    });
    let texts = cluster
        .passages()
        .filter(|passage| !passage.ranges.is_empty())
        .map(|passage| (passage.member, passage.member.path.clone(), None));
    pods.chain(nodes)
        .chain(texts)
        .sorted_by_key(|(member, ..)| member.id)
        .dedup_by(|a, b| a.0.id == b.0.id)
        .collect()
}

fn first_of(known: &Match<'_>, is_own: bool, line: &LogLine<'_>) -> KnownError {
    let signature = known.signature;
    KnownError {
        id: signature.id.clone(),
        title: expand(&signature.title, |name| Some(known.group(name).unwrap_or(name).to_owned()))
            .unwrap_or_default(),
        meaning: signature.meaning.clone(),
        remedy: match &signature.risk {
            Some(risk) => format!("{} Risk: {risk}", signature.remedy),
            None => signature.remedy.clone(),
        },
        is_cause: signature.depth == Depth::Cause,
        is_transient: signature.transient,
        is_own,
        count: 0,
        logs: Vec::new(),
        has_more_logs: false,
        first_at: None,
        last_at: None,
        latest: line.cite(""),
    }
}

fn count(error: &mut KnownError, log: &str, at: Option<Time>, cite: impl Fn() -> mustsee_api::Source) {
    error.count += 1;
    match error.logs.iter().any(|known| known == log) {
        true => {}
        false if error.logs.len() < NAMED_LOGS => error.logs.push(log.to_owned()),
        false => error.has_more_logs = true,
    }
    error.first_at = error.first_at.into_iter().chain(at).min();
    if at >= error.last_at {
        (error.last_at, error.latest) = (at, cite());
    }
}
