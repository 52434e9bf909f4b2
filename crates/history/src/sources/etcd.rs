//! etcd's own log: slow requests and syncs, elections and size. It is JSON from 3.4 on, and plain text before.

use itertools::Itertools;
use lazy_regex::regex;
use mustsee_api::{Health, IncidentKind, Interval, LaneGroup, Progress, Span, Subject, Time};
use mustsee_bundle::ProgressReporter;
use mustsee_cluster::openshift::etcd_log::{Operation, SlowOperation};
use mustsee_cluster::openshift::namespaces::ETCD;
use mustsee_cluster::{Cluster, LogLine, kinds};

use crate::incidents::Sign;
use crate::numbers::Measure;
use crate::records::Records;
use crate::track::{instant, lane_subject};

/// etcd logs requests from 100 or 200 ms on, and healthy clusters have some of those.
const VERY_SLOW_SECONDS: f64 = 1.0;
/// A member that is shutting down loses its leader too, and then falls silent.
const LEADERLESS: Span = Span::seconds(30);

struct Member<'c> {
    pod: Subject,
    name: &'c str,
    /// The term and leader that its current log last showed.
    term: Option<(u64, Interval)>,
    /// Since it lost its leader, if it has found none.
    leaderless: Option<Sign>,
}

pub(super) async fn read(cluster: &Cluster, records: &mut Records, reporter: &dyn ProgressReporter) {
    let names = member_names(cluster);
    let logs = cluster.logs().filter(|(namespace, _, log)| {
        *namespace == ETCD && matches!(&*log.container, "etcd" | "etcd-member")
    });
    let logs = logs.sorted_by_key(|(_, pod, log)| (*pod, log.age, log.member)).collect_vec();
    for (done, (_, pod, log)) in logs.iter().enumerate() {
        let name = cluster.short_node_name(pod.trim_start_matches("etcd-").trim_start_matches("member-"));
        let (mut member, file) = (
            Member { pod: kinds::POD.subject(ETCD, pod), name, term: None, leaderless: None },
            cluster.bundle().member(log.member),
        );
        let mut text = cluster.bundle().text(file);
        while let Some(run) = text.next_run() {
            for line in run.lines().map(|line| LogLine { member: file, line }) {
                if let Some(at) = line.any_time(cluster.now()) {
                    member.term.iter_mut().for_each(|(_, term)| term.end = term.end.max(at));
                    member.leaderless.iter_mut().for_each(|lost| lost.to = lost.to.max(at));
                    member.read(&line, at, &names, records);
                }
            }
            reporter.report(Progress::counting("Reading etcd's logs", done, logs.len())).await;
        }
        member.end_log(records);
    }
    object_counts(cluster, records);
}

/// By ID, in hexadecimal as the log has it.
fn member_names(cluster: &Cluster) -> Vec<(String, String)> {
    let Some(list) = cluster.files_at("etcd_info/member_list.json").next() else { return Vec::new() };
    // The IDs take all 64 bits, so they are read from the text.
    let text = cluster.bundle().text(list).lines(1, 1000).iter().map(|line| &line.text).join("");
    let members = regex!(r#""ID":\s*([0-9]+),\s*"name":\s*"([^"]+)""#).captures_iter(&text);
    members
        .filter_map(|found| {
            Some((
                format!("{:x}", found[1].parse::<u64>().ok()?),
                cluster.short_node_name(&found[2]).to_owned(),
            ))
        })
        .collect()
}

impl Member<'_> {
    fn read(
        &mut self,
        line: &LogLine<'_>,
        at: Time,
        names: &[(String, String)],
        records: &mut Records,
    ) -> Option<()> {
        let body = line.body();
        if let Some(slow) = SlowOperation::of(body) {
            return self.slow(line, slow, at, records);
        }
        let keyword = regex!("raft.node: |current-db-size-bytes").find(body)?.as_str();
        let cite = || line.cite(keyword);
        match keyword {
            "raft.node: "
                if let Some(found) = regex!("lost leader [0-9a-f]+ at term ([0-9]+)").captures(body) =>
            {
                let lost = Sign::new(IncidentKind::EtcdElection, at, &self.pod, String::new(), cite());
                self.leaderless = Some(Sign { amount: found[1].parse().ok()?, ..lost });
                self.end_term(records);
            }
            "raft.node: " => self.elected(line, at, names, records)?,
            _ => {
                let bytes = regex!(r#"current-db-size-bytes":([0-9]+)"#).captures(body)?[1].parse().ok()?;
                records.numbers.add(Measure::EtcdSize, self.name, at, bytes, cite);
            }
        }
        Some(())
    }

    fn slow(&self, line: &LogLine<'_>, slow: SlowOperation, at: Time, records: &mut Records) -> Option<()> {
        let (took, cite) = (slow.took?.0 as f64 / 1000.0, || line.cite(slow.words));
        let (measure, what) = match slow.operation {
            Operation::Request => (Measure::EtcdSlowRequests, "request"),
            Operation::DiskSync => (Measure::EtcdSlowSyncs, "disk sync"),
        };
        records.numbers.add(measure, self.name, at, took, cite);
        if took >= VERY_SLOW_SECONDS {
            let text = format!("A {what} on {} took {took:.1} s", self.name);
            records.sign(Sign {
                amount: took,
                ..Sign::new(IncidentKind::EtcdSlow, at, &self.pod, text, cite())
            });
        }
        Some(())
    }

    fn elected(
        &mut self,
        line: &LogLine<'_>,
        at: Time,
        names: &[(String, String)],
        records: &mut Records,
    ) -> Option<()> {
        let found =
            regex!(r"(?:elected leader|changed leader from [0-9a-f]+ to) ([0-9a-f]+) at term ([0-9]+)")
                .captures(line.body())?;
        let leader = names.iter().find(|(id, _)| *id == found[1]).map_or(&found[1], |(_, name)| name);
        let (term, source) = (found[2].parse().ok()?, line.cite("raft.node"));
        // A member that has just started learns of the leader in the same words.
        let had_leader = self.leaderless.take().is_some() || found[0].starts_with("changed");
        if had_leader || self.term.as_ref().is_some_and(|(known, _)| *known < term) {
            let sign = Sign::new(
                IncidentKind::EtcdElection,
                at,
                &self.pod,
                format!("{leader} became etcd's leader, in term {term}"),
                source.clone(),
            );
            records.sign(Sign { amount: term as f64, ..sign });
        }
        self.end_term(records);
        self.term =
            Some((term, instant(at, Health::Neutral, &format!("Term {term}, led by {leader}"), "", source)));
        Some(())
    }

    fn end_log(&mut self, records: &mut Records) {
        self.end_term(records);
        if let Some(mut lost) = self.leaderless.take().filter(|lost| lost.to - lost.moment.at >= LEADERLESS) {
            lost.moment.text = format!(
                "etcd on {} had no leader for the last {} of its log",
                self.name,
                lost.to - lost.moment.at
            );
            records.sign(lost);
        }
    }

    fn end_term(&mut self, records: &mut Records) {
        if let Some((_, term)) = self.term.take() {
            records.happened(
                LaneGroup::ControlPlane,
                &lane_subject("Track", "etcd leader"),
                self.name,
                term.clone(),
            );
            records.terms.push(term);
        }
    }
}

/// The gather counts them once, so they are a mark at capture time.
fn object_counts(cluster: &Cluster, records: &mut Records) -> Option<()> {
    let file = cluster.files_at("etcd_info/object_count.json").next()?;
    let counts = cluster.json(file)?;
    let counts = counts
        .entries()
        .iter()
        .filter_map(|(resource, count)| Some((count.to_string().parse::<u64>().ok()?, resource)))
        .sorted()
        .rev()
        .collect_vec();
    let largest = counts.iter().take(10).map(|(count, resource)| format!("{resource}: {count}")).join("\n");
    let label =
        format!("{} objects", counts.iter().fold(0_u64, |sum, (count, _)| sum.saturating_add(*count)));
    let mark =
        instant(cluster.now(), Health::Neutral, &label, &largest, cluster.cite_file(file, counts.first()?.1));
    records.happened(LaneGroup::ControlPlane, &lane_subject("Track", "etcd objects"), "", mark);
    Some(())
}

/// Every member logs each term, and the main lane shows it once.
pub(crate) fn merge_terms(records: &mut Records) {
    let terms = std::mem::take(&mut records.terms)
        .into_iter()
        .sorted_by_key(|term| term.start)
        .into_group_map_by(|term| term.label.clone());
    for sightings in terms.into_values() {
        let end = sightings.iter().map(|term| term.end).fold(sightings[0].end, Time::max);
        records.happened(
            LaneGroup::ControlPlane,
            &lane_subject("Track", "etcd leader"),
            "",
            Interval { end, ..sightings[0].clone() },
        );
    }
}
