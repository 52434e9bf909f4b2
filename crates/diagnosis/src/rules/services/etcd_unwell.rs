//! etcd is too slow, or out of space.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "etcd-unwell",
    explanation: "etcd raises an alarm, or keeps logging disk syncs of over a second near capture time. \
                  Slow disks are the cause only of failures that are themselves etcd time-outs, and \
                  otherwise a risk. Scattered `took too long` lines do not count.",
    needs: Needs::Other(|cluster| {
        (!cluster.logs().any(|(namespace, ..)| namespace == "openshift-etcd")).then_some("etcd logs")
    }),
    check,
};

const RECENT: Span = Span::hours(1);
const MANY: usize = 5;

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let cluster = graph.cluster;
    let subject = kinds::ETCD.subject("", "cluster");
    let hits = graph.hits(pattern!(concat!(
        r"etcdserver: (?:request timed out|leader changed|no leader",
        r"|mvcc: database space exceeded|too many requests)"
    )));
    let alarm = cluster
        .files_at("etcd_info/alarm_list.json")
        .find(|member| cluster.json(member).is_some_and(|reply| !reply.get("alarms").is_empty()));
    let full = hits.iter().find(|hit| hit.part(0).contains("space"));
    if alarm.is_some() || full.is_some() {
        let draft = Draft::new(Standing::Cause, &subject, "etcd has raised an alarm, and refuses writes")
            .detail("That happens when its database reaches its quota, or is corrupt.")
            .remedy(
                "Take a backup. Delete what fills it, defragment one member at a time, then disarm the \
                 alarm.",
                "Defragmenting blocks a member while it runs.",
            );
        return vec![
            draft
                .covering(subjects(&hits).chain(graph.failing_operators(&["etcd"])))
                .citing(alarm.map(|member| cluster.cite_file(member, "alarm")))
                .citing(full.map(Hit::cite)),
        ];
    }
    let logs = cluster
        .logs()
        .filter(|(namespace, _, log)| *namespace == "openshift-etcd" && log.container == "etcd")
        .sorted_by_key(|(_, pod, log)| (log.age, *pod));
    let lines =
        logs.flat_map(|(_, pod, log)| cluster.tail(log, 3000).into_iter().map(move |line| (pod, line)));
    let slow = lines
        .filter(|(_, line)| {
            pattern!("slow fdatasync|wal: sync duration of").is_match(line.body())
                && line.time().is_some_and(|at| cluster.now() - at < RECENT)
        })
        .collect_vec();
    if slow.len() < MANY {
        return Vec::new();
    }
    let members = slow.iter().map(|(pod, _)| *pod).unique().collect_vec();
    let restarting = graph.hits(pattern!("leaderelection lost|leader election lost|failed to renew lease"));
    let own = graph
        .faults_of(kinds::POD)
        .filter(|pod| pod.object.namespace() == "openshift-etcd")
        .map(Fault::subject);
    let draft = Draft::new(
        Standing::Latent,
        &subject,
        format!(
            "etcd's disks are too slow: {} syncs took over a second in the hour before capture",
            slow.len()
        ),
    )
    .detail(format!(
        "Seen on {}. etcd needs 99% of its syncs under 10 ms; slower ones cost it its leader and make API \
         requests time out.",
        some_of(members)
    ))
    .remedy(
        "Give the control plane faster or dedicated disks, or take other load off them.",
        "Replace one member at a time, after a backup.",
    )
    .confidence(Confidence::Probable)
    .since(slow.iter().filter_map(|(_, line)| line.time()).min())
    .covering(subjects(&hits).chain(subjects(&restarting)).chain(own))
    .resting_on(
        graph
            .faults_of(kinds::NODE)
            .filter(|node| hits.is_empty() && node.state == "Not ready")
            .map(Fault::subject),
    );
    let etcd = graph
        .failing_operators(&["etcd"])
        .filter(|_| graph.faults_of(kinds::NODE).all(|node| node.state != "Not ready"));
    vec![
        draft
            .covering(etcd)
            .citing(slow.iter().rev().take(2).map(|(_, line)| line.cite("sync")))
            .citing(hits.iter().map(Hit::cite)),
    ]
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn slow_syncs_must_be_many_and_recent() {
        let with_syncs = |age| {
            let log = format!("{} {{\"msg\":\"slow fdatasync\",\"took\":\"3s\"}}\n", ago(age)).repeat(9);
            degraded("console", "etcdserver: request timed out")
                .file("namespaces/openshift-etcd/pods/etcd-0/etcd/etcd/logs/current.log", &log)
                .clone()
        };
        RULE.blames(&with_syncs(5), "Etcd cluster");
        assert_eq!(RULE.roles(&with_syncs(900)), []);
    }
}
