//! What an input holds and lacks, and finding lines in one of its files.

use mustsee_api::{Contents, FindLines, Progress, Source};
use mustsee_bundle::Pace;
use mustsee_cluster::{Cluster, LogLine, kinds, pattern};

const LISTED_FILES: usize = 200;
const LISTED_LINES: usize = 200;
const GATHER_LOG_LINES: usize = 100_000;

pub fn contents(cluster: &Cluster, filter: &str) -> Contents {
    let bundle = cluster.bundle();
    let usual = [
        kinds::CLUSTER_VERSION,
        kinds::CLUSTER_OPERATOR,
        kinds::NODE,
        kinds::POOL,
        kinds::MACHINE_CONFIG,
        kinds::POD,
        kinds::EVENT,
        kinds::CONFIG_MAP,
        kinds::SECRET,
    ];
    let others =
        [("container logs", cluster.logs().next().is_some()), ("alerts", cluster.alerts().is_some())];
    let lacking = usual.into_iter().filter(|&kind| !cluster.has(kind)).map(|kind| kind.plural());
    let lines = cluster.gather_logs().flat_map(|member| {
        bundle.text(member).lines(1, GATHER_LOG_LINES).into_iter().map(move |line| LogLine { member, line })
    });
    let errors = lines.filter(|line| {
        pattern!(r"(?i)\berror\b|skipping gathering|unable to|Disk usage exceeds").is_match(&line.line.text)
    });
    let matching = bundle.members().iter().filter(|member| member.path.contains(filter));
    Contents {
        kinds: cluster
            .kinds()
            .map(|kind| {
                (
                    format!("{}.{}", kind.plural(), kind.group).trim_end_matches('.').to_owned(),
                    cluster.all(kind).len(),
                )
            })
            .collect(),
        lacking: lacking
            .chain(others.into_iter().filter(|(_, is_there)| !is_there).map(|(name, _)| name.to_owned()))
            .collect(),
        gather_errors: errors.take(LISTED_LINES).map(|line| line.cite("")).collect(),
        matching_files: matching.clone().count(),
        files: matching.take(LISTED_FILES).map(|member| (member.path.clone(), member.size)).collect(),
    }
}

pub async fn find_lines(
    cluster: &Cluster,
    query: &FindLines,
    pace: &dyn Pace,
) -> Result<Vec<Source>, String> {
    let member = cluster.bundle().find(&query.path).ok_or("This bundle lists no such file.")?;
    let wanted = regex::bytes::RegexBuilder::new(&regex::escape(&query.text))
        .case_insensitive(true)
        .build()
        .map_err(|_| "That text is too long.")?;
    let (mut text, mut hits) = (cluster.bundle().text(member), Vec::new());
    while hits.len() < LISTED_LINES
        && let Some(run) = text.next_run()
    {
        let lines = run.lines_where(|rest| wanted.find(rest).map(|found| found.start()));
        hits.extend(
            lines.take(LISTED_LINES - hits.len()).map(|line| LogLine { member, line }.cite(&query.text)),
        );
        pace.tick(Progress { stage: "Searching".into(), done: run.offset, total: member.size, files: 1 })
            .await;
    }
    Ok(hits)
}
