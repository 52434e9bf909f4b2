//! A container keeps exiting.

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "crash-loop",
    explanation: "Pods of one workload are in a crash loop that nothing deeper explains. The last fatal \
                  line of the log is quoted. Restarts of a pod that is ready again do not count.",
    needs: Needs::Kinds(&[kinds::POD]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let is_crashing = |pod: &Fault<'_>| {
        ["CrashLoopBackOff", "Error", "RunContainerError"].contains(&pod.state.trim_start_matches("Init:"))
            || (pod.state == "Not ready" && restarts(pod) >= 5 && pod.is_lasting)
    };
    let draft = |pods: Vec<&Fault<'_>>| {
        let logged = pods.iter().flat_map(|pod| &pod.clues).find(|clue| matches!(clue, Clue::Log(_)));
        let clue = logged.unwrap_or(&pods[0].clues[0]);
        let quote = if clue.text().contains(' ') && !clue.text().starts_with("back-off") {
            format!(": {}", innermost(clue.text()))
        } else {
            String::new()
        };
        let pod = pods[0].object;
        workload_draft(&pods, &format!("keeps crashing{quote}"))
            .detail(format!(
                "{} failing, with up to {} restarts. It last said: {}",
                count_of(pods.len(), "pod"),
                pods.iter().map(|pod| restarts(pod)).max().unwrap_or(0),
                brief(clue.text())
            ))
            .remedy(
                "Mend what the error names. If it began with a change or an update, compare the workload \
                 with a working one.",
                "None: this changes nothing.",
            )
            .citing([clue.cite_phrase(&innermost(clue.text()))])
            .citing(pods[0].clues.last().map(Clue::cite))
            .unproven_if(
                logged.is_none(),
                format!("oc -n {} logs {} --all-containers --previous", pod.namespace(), pod.name()),
            )
    };
    pods_by_workload(graph, is_crashing).map(draft).collect()
}

fn restarts(fault: &Fault<'_>) -> i64 {
    fault
        .pod()
        .into_iter()
        .flat_map(|pod| pod.containers())
        .map(|status| status.get("restartCount").int())
        .max()
        .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn the_fatal_line_is_quoted() {
        let mut sketch = crashing("console", "Error");
        sketch.log(
            "openshift-console",
            "console-b4xzq",
            &[(3, "F0312 09:57:00.0 1 main.go:9] flux capacitor is inverted"), (3, "goroutine 1")],
        );
        assert!(
            RULE.blames(&sketch, "Deployment openshift-console/console").title.contains("flux capacitor")
        );
    }

    #[test]
    fn old_restarts_are_no_loop() {
        assert_eq!(
            RULE.roles(healthy().patch(
                "Pod",
                "console",
                json!({"status": {"containerStatuses": [{"ready": true, "restartCount": 40}]}})
            )),
            []
        );
    }
}
