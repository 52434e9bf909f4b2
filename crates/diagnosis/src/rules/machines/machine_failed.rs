//! A Machine never became a node.

use mustsee_cluster::{Field, Object};

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "machine-failed",
    explanation: "Machines have failed, or have had no node for half an hour. The provider's error is \
                  quoted. Pending certificate requests, if there are any, are the better explanation for a \
                  machine that did boot.",
    needs: Needs::Kinds(&[kinds::MACHINE]),
    check,
};

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let has_requests = super::pending_csrs::pending(graph).next().is_some();
    let is_stuck = |machine: &Object<'_>| match machine.at("status.phase").str() {
        "Failed" => true,
        "Provisioned" if has_requests => false,
        "" | "Provisioning" | "Provisioned" => {
            machine.at("status.nodeRef").is_empty() && graph.has_lasted(machine.created(), Span::minutes(30))
        }
        _ => false,
    };
    let machines = graph.cluster.all(kinds::MACHINE).filter(is_stuck).collect_vec();
    let Some(first) = machines.iter().copied().min_by_key(|machine| error(*machine).is_none()) else {
        return Vec::new();
    };
    let clue = error(first)
        .map(Clue::Field)
        .or(graph.warnings_about(first.subject(), first.created()).next().map(Clue::Event));
    let said = clue.as_ref().map(|clue| format!(": {}", brief(clue.text()))).unwrap_or_default();
    let draft = Draft::new(
        Standing::Everyday,
        first.subject(),
        format!("{} did not become nodes{said}", count_of(machines.len(), "Machine")),
    )
    .detail(format!(
        "Without a node: {}. What needs those nodes cannot be scheduled.",
        some_of(machines.iter().map(|machine| machine.name()))
    ))
    .remedy(
        "Mend what the provider reports (quota, credentials, instance type), then delete the failed \
         Machines so that their MachineSet makes new ones. With no error, read the machine's console.",
        "Never delete a control-plane Machine this way.",
    )
    .since(first.created())
    .covering(
        machines.iter().map(|machine| machine.subject()).chain(super::pending_csrs::waiting_for_nodes(graph)),
    )
    .citing(clue.iter().map(Clue::cite))
    .citing(machines.iter().map(|machine| machine.at("status.phase").cite()));
    vec![draft.unproven_if(clue.is_none(), "oc adm inspect ns/openshift-machine-api")]
}

fn error(machine: Object<'_>) -> Option<Field<'_>> {
    let conditions = machine
        .at("status.providerStatus.conditions")
        .items()
        .filter(|condition| condition.get("reason").str().contains("Failed"));
    [machine.at("status.errorMessage")]
        .into_iter()
        .chain(conditions.map(|condition| condition.get("message")))
        .find(|message| !message.is_empty())
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    #[test]
    fn a_failed_machine_is_a_cause_and_a_new_one_is_not() {
        let with =
            |machine| healthy().add(object(kinds::MACHINE, "openshift-machine-api/w", machine)).clone();
        RULE.blames(
            &with(json!({"status": {"phase": "Failed", "errorMessage": "quota exceeded"}})),
            "Machine openshift-machine-api/w",
        );
        assert_eq!(
            RULE.roles(&with(
                json!({"metadata": {"creationTimestamp": ago(4)}, "status": {"phase": "Provisioning"}})
            )),
            []
        );
    }
}
