//! etcd is too slow, or out of space.

use mustsee_cluster::openshift::etcd_log::Operation;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "etcd-unwell",
    explanation: "etcd raises an alarm, or keeps logging disk syncs of over a second near capture time. \
                  Slow disks are the cause only of failures that are themselves etcd time-outs, and \
                  otherwise a risk. Scattered `took too long` lines do not count.",
    needs: Needs::Other(|cluster| {
        (!cluster.logs().any(|(namespace, ..)| namespace == namespaces::ETCD)).then_some("etcd logs")
    }),
    check,
};

const RECENT: Span = Span::hours(1);
const MANY: usize = 5;

fn check(context: &Context<'_>) -> Vec<Hypothesis> {
    let hits = context.hits(regex!(r"etcdserver: (?:request timed out|leader changed|no leader|mvcc: database space exceeded|too many requests)"));
    alarm(context, &hits).or_else(|| slow_disks(context, &hits)).into_iter().collect()
}

fn etcdctl(context: &Context<'_>, arguments: &str) -> Option<String> {
    let member =
        context.cluster.within(kinds::POD, namespaces::ETCD).find(|pod| pod.label("app").str() == "etcd")?;
    commands::on(member.subject(), "exec", &format!("-c etcdctl -- etcdctl {arguments}"))
}

fn alarm(context: &Context<'_>, hits: &[Hit<'_, '_>]) -> Option<Hypothesis> {
    let listed = context.cluster.etcd_alarm();
    let full = hits.iter().find(|hit| hit.part(0).contains("space"));
    let said = full.map(|hit| format!(": {}", hit.part(0))).unwrap_or_default();
    let hypothesis = Hypothesis::new(
        Impact::Outage,
        Proof::Stated,
        Specificity::Exact,
        &kinds::ETCD.subject("", "cluster"),
        format!("etcd has raised an alarm, and refuses writes{said}"),
    )
    .identified_by("alarm")
    .permanent()
    .detail("That happens when its database reaches its quota, or is corrupt.")
    .remedy(
        "Take a backup. Delete what fills it, defragment one member at a time, then disarm the alarm.",
        "Defragmenting blocks a member while it runs.",
    )
    .confirm(
        "See each member's size",
        etcdctl(context, "endpoint status -w table").or(oc!("oc -n {} get pods", namespaces::ETCD)),
    )
    .fix("Once there is room, disarm the alarm", etcdctl(context, "alarm disarm"))
    .verify("Check that no alarm is left", etcdctl(context, "alarm list"))
    .explaining(faults(hits).chain(context.failing_operator("etcd")))
    .citing(listed.clone())
    .citing(full.map(Hit::cite));
    (listed.is_some() || full.is_some()).then_some(hypothesis)
}

fn slow_disks(context: &Context<'_>, hits: &[Hit<'_, '_>]) -> Option<Hypothesis> {
    let (cluster, mut slow) = (context.cluster, Vec::new());
    let logs = cluster
        .logs()
        .filter(|(namespace, _, log)| *namespace == namespaces::ETCD && log.container == "etcd");
    for (_, pod, log) in logs.sorted_by_key(|(_, pod, log)| (log.age, *pod, log.member)) {
        let wanted = (Operation::DiskSync, Some(cluster.now() - RECENT));
        cluster.each_slow_in_etcd(cluster.bundle().member(log.member), wanted, |line| slow.push((pod, line)));
    }
    if slow.len() < MANY {
        return None;
    }
    let restarting = context.hits(regex!("leaderelection lost|leader election lost|failed to renew lease"));
    let own = context.faults_of(kinds::POD).filter(|pod| pod.object.namespace() == namespaces::ETCD);
    let down = context
        .faults_of(kinds::NODE)
        .filter(|node| {
            node.state == FaultState::NotReady && mustsee_cluster::kube::Node(node.object).has_etcd_member()
        })
        .collect_vec();
    let title = format!(
        "etcd's disks are too slow: {} syncs took over a second in the hour before capture",
        slow.len()
    );
    let hypothesis = Hypothesis::new(Impact::Contributing, Proof::Inferred, Specificity::Exact, &kinds::ETCD.subject("", "cluster"), title)
        .identified_by("slow-disks")
        .permanent()
        .detail(format!(
            "Seen on {}. etcd needs 99% of its syncs under 10 ms; slower ones cost it its leader and make API requests time out.",
            some_of(slow.iter().map(|(pod, _)| *pod))
        ))
        .remedy("Give the control plane faster or dedicated disks, or take other load off them.", "Replace one member at a time, after a backup.")
        .confirm("See whether it goes on", oc!("oc -n {} logs {} -c etcd --since=1h | grep -c 'slow fdatasync'", namespaces::ETCD, slow[0].0))
        .since(slow.iter().filter_map(|(_, line)| line.time()).min())
        .explaining(faults(hits).chain(faults(&restarting)).chain(own).chain(context.failing_operator("etcd").filter(|_| down.is_empty())))
        .resting_on(down.iter().copied().filter(|_| hits.is_empty()))
        .citing(slow.iter().rev().take(2).map(|(_, line)| line.cite("sync")))
        .citing(hits.iter().map(Hit::cite));
    Some(hypothesis)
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

    #[test]
    fn a_flood_of_later_lines_hides_no_slow_sync() {
        let line = |age, message| format!("{} {{\"msg\":\"{message}\",\"took\":\"3s\"}}\n", ago(age));
        let log = line(300, "started").repeat(9000)
            + &line(30, "slow fdatasync").repeat(9)
            + &line(9, "apply request took too long").repeat(9000);
        let path = "namespaces/openshift-etcd/pods/etcd-master-0/etcd/etcd/logs/current.log";
        assert_eq!(RULE.roles(healthy().file(path, &log)), [Role::Risk]);
    }
}
