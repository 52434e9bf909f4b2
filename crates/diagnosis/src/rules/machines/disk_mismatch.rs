//! A node's files are not what its configuration says.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "disk-mismatch",
    explanation: "The machine-config daemon fails its on-disk validation over a file, a unit or kernel \
                  arguments. The path and the logged difference are shown. An OS image mismatch belongs to \
                  `os-update-failed`, and a record of an SSH login alone does not count.",
    needs: Needs::Kinds(&[kinds::NODE]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let mismatch = pattern!(concat!(
        r#"(?:(?:content|mode) mismatch for file:?|could not stat file) \\*"?([^"\\\s;]+)"#,
        r#"|(?i:missing expected kernel arguments)|state mismatch for unit"#
    ));
    let draft = |reports: Vec<Report<'_, '_>>| {
        let what = Some(reports[0].hit.part(1))
            .filter(|path| !path.is_empty())
            .unwrap_or("its units or kernel arguments");
        let log = graph
            .cluster
            .node(&reports[0].node.name)
            .map(|node| machine_config_log(graph, "machine-config-daemon", Some(node)))
            .unwrap_or_default();
        let after = log.iter().skip_while(|line| !mismatch.is_match(line.body())).take(40);
        let difference =
            after.filter(|line| line.body().starts_with(['+', '-']) && line.body().trim().len() > 1).take(3);
        let culprit = if reports.len() > 2 {
            "The same change on many nodes suggests an agent or the product, not a person."
        } else {
            "Someone or something changed it on the node."
        };
        node_draft(&reports, &format!("failed on-disk validation of {what}"))
            .detail(format!(
                "The daemon does not update a node that differs from its current configuration. {culprit}"
            ))
            .remedy(
                "Restore what the rendered MachineConfig holds, and put any wanted change in a \
                 MachineConfig.",
                "Creating /run/machine-config-daemon-force instead skips validation, overwrites the change \
                 and reboots the node.",
            )
            .citing(difference.map(|line| line.cite("")))
    };
    grouped(node_reports(graph, mismatch), |report| report.hit.part(0).to_owned()).map(draft).collect()
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn an_edited_file_counts_and_a_login_does_not() {
        let edited = node_reporting(
            "unexpected on-disk state validating against rendered-worker-1: content mismatch for file \
             \"/etc/chrony.conf\"",
        );
        assert!(RULE.blames(&edited, "Node worker-1").title.contains("/etc/chrony.conf"));
        assert_eq!(RULE.roles(healthy().patch("Node", "worker-1", daemon_says(&[("ssh", "accessed")]))), []);
    }
}
