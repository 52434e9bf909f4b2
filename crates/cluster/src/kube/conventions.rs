//! What most custom resources mean by their status, for the kinds that nothing else here knows.

use lazy_regex::regex;

use super::Condition;
use crate::{Field, Kind, Object};

/// How far below `status` a state may stand.
const NESTED_LEVELS: usize = 3;

/// The parts of a status that show a failure.
pub struct Trouble<'c> {
    /// Those that give a reason come before a bare Ready.
    pub conditions: Vec<Condition<'c>>,
    /// Phases and states.
    pub fields: Vec<Field<'c>>,
}

impl Kind<'_> {
    /// A custom resource that is no part of OpenShift, Kubernetes or OLM.
    pub fn is_third_party(self) -> bool {
        let own = regex!(
            r"(?:^|\.)(?:openshift|operatorframework)\.io$|^operators\.coreos\.com$|^(?:api[a-z]+|certificates|events|discovery|rbac\.authorization)\.k8s\.io$"
        );
        self.group.contains('.') && !own.is_match(self.group)
    }
}

impl<'c> Object<'c> {
    pub fn is_suspended(self) -> bool {
        ["spec.suspend", "spec.suspended", "spec.paused"].iter().any(|path| self.at(path).is_true())
    }

    pub fn trouble(self) -> Option<Trouble<'c>> {
        let status = self.at("status");
        // Gateway API, for one, keeps conditions in each item of a list.
        let items = status.entries().flat_map(|(_, list)| list.items());
        let nested = items.flat_map(|item| item.get("conditions").items()).map(Condition);
        let is_ready = self.condition_is("Ready", "True").is_some();
        let mut conditions: Vec<_> =
            self.conditions().chain(nested).filter(|condition| shows_failure(*condition, is_ready)).collect();
        conditions.sort_by_key(|condition| (!condition.message().contains(' '), condition.name() == "Ready"));
        let fields = failed_states(status, if is_ready { 0 } else { NESTED_LEVELS });
        (!self.is_suspended() && conditions.len() + fields.len() > 0)
            .then_some(Trouble { conditions, fields })
    }
}

/// Lists are not entered, since they mostly hold the history of earlier attempts.
fn failed_states(part: Field<'_>, levels: usize) -> Vec<Field<'_>> {
    let failed = regex!(
        r"(?i-u)^(?:[a-z_]*(?:fail(?:ed|ure|ing)?|error(?:ed)?|degraded|unhealthy)|red|lost|rejected)(?:$|[,:])"
    );
    let current = part.entries().filter(|(key, _)| !regex!("^(?:previous|history)").is_match(key));
    let found = current.flat_map(|(key, value)| match key {
        "error" => {
            Vec::from_iter(Some(value.get("message").or(value)).filter(|error| error.text().is_some()))
        }
        "healthy" if value.to_string() == "false" => vec![value],
        _ if regex!("^(?:phase|state|status|health)$|(?:Phase|State|Status)$").is_match(key)
            && failed.is_match(value.str()) =>
        {
            vec![value]
        }
        _ if levels > 0 => failed_states(value, levels - 1),
        _ => Vec::new(),
    });
    found.collect()
}

/// An object that is Ready has parts that it does not need, so only a few conditions count against it then.
fn shows_failure(condition: Condition<'_>, is_ready: bool) -> bool {
    let name = condition.name();
    let is_negative = regex!("Degraded$|Fail(?:ed|ure|ing)$|^Failed|Error|Invalid|^Stalled$|Terminal$|NotReady$|Unhealthy$|Unavailable$").is_match(name);
    let is_positive = regex!("^(?:Ready|Available|Accepted|ResolvedRefs|Programmed|Succeeded|Reconciled|Valid|Installed|Deployed)$|Healthy$|Synced$|Synchronized$|Success$|Applied$").is_match(name);
    let is_denial = regex!("^No[A-Z]|Free$").is_match(name);
    let points_down = match condition.status() {
        "True" => is_negative && !is_denial,
        "False" => is_positive && !is_negative,
        _ => false,
    };
    // A condition that was set for an earlier generation says nothing of the spec as it is now.
    let generation = condition.0.object.at("metadata.generation").int();
    let is_stale = condition.0.get("observedGeneration").value.int().is_some_and(|seen| seen < generation);
    points_down && !is_stale && (!is_ready || matches!(name, "Synced" | "Degraded" | "Stalled"))
}

#[cfg(test)]
mod tests {
    use crate::Cluster;

    fn blamed(spec: &str, status: &str) -> Option<Vec<String>> {
        let text = format!(
            "apiVersion: a.example.com/v1\nkind: Thing\nmetadata:\n  name: one\nspec: {spec}\nstatus: {status}\n"
        );
        let cluster = Cluster::from_files([("thing.yaml".to_owned(), text)]);
        let trouble = cluster.objects().next().unwrap().trouble()?;
        let conditions = trouble.conditions.iter().map(|condition| condition.name().to_owned());
        Some(conditions.chain(trouble.fields.iter().map(ToString::to_string)).collect())
    }

    #[test]
    fn the_condition_with_the_reason_comes_before_ready() {
        let status = "{conditions: [{type: Ready, status: 'False', message: not ready}, {type: FetchFailed, status: 'True', message: no such chart}]}";
        assert_eq!(blamed("{}", status).unwrap(), ["FetchFailed", "Ready"]);
        assert_eq!(blamed("{suspend: true}", status), None);
    }

    #[test]
    fn phases_and_nested_conditions_count_and_an_unused_part_does_not() {
        assert_eq!(
            blamed("{}", "{of: {east: {state: Rejected}}, error: {message: no disk}}").unwrap(),
            ["Rejected", "no disk"]
        );
        assert_eq!(blamed("{}", "{previousState: Failed, attempts: [{state: Failed}]}"), None);
        assert_eq!(blamed("{}", "{syncState: UpdateFailed}").unwrap(), ["UpdateFailed"]);
        assert_eq!(
            blamed("{}", "{parents: [{conditions: [{type: Accepted, status: 'False'}]}]}").unwrap(),
            ["Accepted"]
        );
        assert_eq!(
            blamed(
                "{}",
                "{conditions: [{type: Ready, status: 'True'}, {type: CacheHealthy, status: 'False'}]}"
            ),
            None
        );
    }
}
