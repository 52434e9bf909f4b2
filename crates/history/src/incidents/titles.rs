//! An incident in one line.

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_api::{IncidentKind, Source, Span, count_of};
use mustsee_cluster::kube::{Exit, Pod};
use mustsee_cluster::wording::some_of;
use mustsee_cluster::{Cluster, LogAge};

use super::signs::Sign;

/// Of a larger storm, the rest are not asked why they ended.
const READ_EXITS: usize = 200;
const LAST_LINES: usize = 200;

/// With the lines that show what it says beyond the signs themselves.
pub(super) fn title(cluster: &Cluster, signs: &[Sign]) -> (String, Vec<Source>) {
    let nodes = || some_of(signs.iter().map(|sign| cluster.short_node_name(&sign.moment.subject.name)));
    let times = if signs.len() > 1 { format!(", {} times", signs.len()) } else { String::new() };
    let title = match signs[0].kind {
        IncidentKind::RestartStorm => {
            let leases =
                signs.iter().take(READ_EXITS).filter_map(|sign| lost_lease(cluster, sign)).collect_vec();
            let why = if leases.is_empty() {
                String::new()
            } else {
                format!(", {} of them over lost leases", leases.len())
            };
            let span = signs[signs.len() - 1].to - signs[0].moment.at;
            return (
                format!("{} restarted within {span}{why}", count_of(signs.len(), "container")),
                leases.into_iter().take(2).collect(),
            );
        }
        IncidentKind::ApiOutage => {
            let total = Span(signs.iter().map(|sign| (sign.to - sign.moment.at).0).sum());
            format!(
                "No API server was ready{times}, for {total}{}",
                if signs.len() > 1 { " in all" } else { "" }
            )
        }
        IncidentKind::EtcdElection if let Some(lost) = signs.iter().find(|sign| sign.to > sign.moment.at) => {
            lost.moment.text.clone()
        }
        // The same member may win, and a term that nobody won leaves no such line.
        IncidentKind::EtcdElection => match signs.iter().map(|sign| sign.amount as u64).unique().count() {
            1 => "etcd elected a leader".to_owned(),
            terms => format!("etcd elected a leader {terms} times"),
        },
        IncidentKind::EtcdSlow => {
            let worst = signs.iter().map(|sign| sign.amount).fold(0.0, f64::max);
            format!(
                "etcd was slow: {} took over a second, up to {worst:.1} s",
                count_of(signs.len(), "operation")
            )
        }
        IncidentKind::Reboot => format!("{} rebooted", nodes()),
        IncidentKind::NodeFlap | IncidentKind::OomKill if signs.len() == 1 => signs[0].moment.text.clone(),
        IncidentKind::NodeFlap => format!("{} became NotReady{times}", nodes()),
        IncidentKind::OomKill => format!("{} OOM kills, in {}", signs.len(), nodes()),
        IncidentKind::ConnectivityOutage => match signs.iter().map(|sign| &sign.part).unique().count() {
            1 => signs
                .iter()
                .max_by_key(|sign| sign.to - sign.moment.at)
                .unwrap_or(&signs[0])
                .moment
                .text
                .clone(),
            targets => format!("Connectivity checks of {targets} targets failed"),
        },
    };
    (title, Vec::new())
}

/// Where a container says so: in its termination message, or at the end of its previous log.
fn lost_lease(cluster: &Cluster, sign: &Sign) -> Option<Source> {
    let (pod, said) = (
        Pod(cluster.find(&sign.moment.subject)?),
        regex!("(?i-u)leader ?election lost|failed to renew lease|lost leader"),
    );
    let container = pod.containers().find(|container| container.name() == sign.part)?;
    let message = Exit(container.status.at("lastState.terminated")).message();
    said.find(message.str()).map(|found| message.cite_words(found.as_str())).or_else(|| {
        let mut logs = cluster.logs_of(pod.0.namespace(), pod.0.name()).iter();
        let previous = logs.find(|log| log.container == sign.part && log.age == LogAge::Previous)?;
        cluster
            .tail(previous, LAST_LINES)
            .iter()
            .rev()
            .find_map(|line| Some(line.cite(said.find(&line.line.text)?.as_str())))
    })
}
