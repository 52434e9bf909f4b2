//! Known errors in a log that comes with no objects.

use mustsee_cluster::LogLine;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "log-signature",
    explanation: "An installer log, an Ansible log or an installer log bundle holds a known error. Without \
                  objects nothing shows whether the error is still current, so the most basic one is a \
                  possible cause and the rest are notes.",
    needs: Needs::Other(|cluster| (cluster.objects().len() > 0).then_some("log that stands alone")),
    check,
};

/// A phrase, what it means and what to do; the most basic first.
const SIGNATURES: [(&str, &str, &str); 14] = [
    (
        "cni-server.sock: connect",
        "The network plug-in's socket does not answer",
        "Read the log of the network plug-in's pod on that node, and restart it.",
    ),
    ("no space left on device", "A disk is full", "Free or enlarge that disk."),
    (
        "certificate has expired or is not yet valid",
        "A certificate is expired, or a clock is wrong",
        "Check the clocks. Ignition files last 24 hours: make new ones in an empty directory.",
    ),
    (
        "QuotaExceeded|LimitExceeded|exceed.{0,40}[Qq]uota",
        "A cloud quota is used up",
        "Raise the quota that the line names.",
    ),
    (
        "UnauthorizedOperation|AuthorizationFailed|AccessDenied",
        "The cloud credentials lack a permission",
        "Grant the permission that the line names.",
    ),
    (
        "unauthorized: |invalid username/password",
        "A registry refuses the pull secret",
        "Correct the pull secret.",
    ),
    ("manifest unknown", "An image is missing from its registry or mirror", "Mirror the release again."),
    (
        "is too small for specified overlay MTU",
        "The overlay MTU does not fit the interface",
        "Lower the overlay's MTU, or raise the interface's.",
    ),
    (
        "slow fdatasync|etcdserver: request timed out",
        "etcd is too slow",
        "Give the control plane faster disks.",
    ),
    (
        "certificate signed by unknown authority",
        "A certificate is not trusted",
        "Add its CA to `additionalTrustBundle`.",
    ),
    (
        "no such host|Could not resolve host",
        "A name does not resolve",
        "Check the `api`, `api-int` and `*.apps` records, or the endpoints of the Service that it names.",
    ),
    (
        "Got 0 worker nodes",
        "No worker has joined",
        "Check the Machines, and approve pending certificate requests.",
    ),
    (
        "Bootstrap failed to complete|Failed waiting for Kubernetes API",
        "Bootstrap did not finish",
        "Read bootkube's journal in the installer's log bundle.",
    ),
    (
        "[Ff]ailed to initialize the cluster|FAILED! =>",
        "The installation or playbook failed",
        "Collect a must-gather, and open that.",
    ),
];
/// Of each file, only the last lines are read.
const LAST_LINES: usize = 50_000;
const MOST_FILES: usize = 2000;

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let bundle = graph.cluster.bundle();
    if graph.cluster.objects().len() > 0 {
        return Vec::new();
    }
    let any = pattern!(&SIGNATURES.iter().map(|(phrase, ..)| format!("({phrase})")).join("|"));
    let mut latest = std::collections::BTreeMap::new();
    for member in bundle.members().iter().filter(|member| !member.is_binary).take(MOST_FILES) {
        for line in bundle.text(member).tail(LAST_LINES).into_iter().filter(|line| any.is_match(&line.text)) {
            let line = LogLine { member, line };
            for found in any.captures_iter(&line.line.text) {
                latest.extend(
                    found
                        .iter()
                        .skip(1)
                        .position(|group| group.is_some())
                        .map(|signature| (signature, line.cite(&found[0]))),
                );
            }
        }
    }
    let draft = |(rank, (signature, source)): (usize, (usize, mustsee_api::Source))| {
        let (_, title, remedy) = SIGNATURES[signature];
        Draft::new(
            if rank == 0 { Standing::Cause } else { Standing::Note },
            &kinds::Kind::new("", "File").subject("", &source.path),
            title,
        )
        .detail("This is the last line with a known error. A log alone does not show whether it passed.")
        .remedy(remedy, "Check first that the error is still current.")
        .confidence(Confidence::Possible)
        .unproven("oc adm must-gather")
        .citing([source])
    };
    latest.into_iter().enumerate().map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn the_most_basic_signature_leads_and_an_ordinary_log_has_none() {
        let log = |text| Sketch::default().file("install.log", text).clone();
        let cause = RULE.blames(
            &log("level=error msg=Bootstrap failed to complete\nlookup api.x: no such host\n"),
            "File install.log",
        );
        assert_eq!(cause.evidence[0].line, Some(2));
        assert_eq!(RULE.roles(&log("level=info msg=Install complete!\n")), []);
    }
}
