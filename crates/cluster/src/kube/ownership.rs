//! Which workload an object belongs to.

use lazy_regex::regex;
use mustsee_base::Subject;

use crate::kinds::{self, Kind};
use crate::object::Object;

impl<'c> Object<'c> {
    /// The object that controls this one, if it was collected.
    pub fn owner(self) -> Option<Object<'c>> {
        let owners = self.at("metadata.ownerReferences").items();
        let owner = owners.min_by_key(|owner| !owner.get("controller").is_true())?;
        let stated = Kind::from_api(owner.get("apiVersion").str(), owner.get("kind").str());
        let kind = if stated.group == "extensions" { kinds::by_name(stated.name)? } else { stated };
        self.cluster().get(kind, self.namespace(), owner.get("name").str())
    }

    /// The Deployment, DaemonSet, StatefulSet or Job behind a pod or a ReplicaSet; else the object itself.
    pub fn workload(self) -> Object<'c> {
        let owners = std::iter::successors(Some(self), |object| {
            object.owner().filter(|owner| matches!(owner.kind().group, "apps" | "batch"))
        });
        // Ownership can be made circular.
        owners.take(4).last().unwrap_or(self)
    }
}

/// The workloads that would generate exactly this name. It stands in for the owner references that tables and
/// events lack: `web-admin-6d8f7c9b54-x7k2m` can be of `web-admin`, and never of `web`.
pub fn owners_by_name(subject: &Subject) -> Vec<Subject> {
    let (name, namespace) = (&*subject.name, subject.namespace.as_deref().unwrap_or_default());
    let before = |name, ending: &regex::Regex| str::get(name, ..ending.find(name)?.start());
    let deployment = |set| before(set, regex!("-(?:[bcdfghjklmnpqrstvwxz2456789]{5,10}|[0-9a-f]{8,10})$"));
    let owners = match Kind::of(subject) {
        kinds::REPLICA_SET => vec![(kinds::DEPLOYMENT, deployment(name))],
        kinds::POD => {
            let set = before(name, regex!("-[0-9a-z]{5}$"));
            let ordered = before(name, regex!("-[0-9]{1,4}$"));
            vec![
                (kinds::DEPLOYMENT, set.and_then(deployment)),
                (kinds::DAEMON_SET, set),
                (kinds::STATEFUL_SET, ordered),
            ]
        }
        _ => Vec::new(),
    };
    owners.into_iter().filter_map(|(kind, name)| Some(kind.subject(namespace, name?))).collect()
}

/// A pod's or a ReplicaSet's name without the parts that its controllers drew at random.
pub fn without_generated_suffix(name: &str) -> &str {
    let generated =
        regex!("(?:-[bcdfghjklmnpqrstvwxz2456789]{6,10})?(?:-[bcdfghjklmnpqrstvwxz2456789]{5})?$");
    &name[..generated.find(name).map_or(name.len(), |suffix| suffix.start())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_only_the_workloads_that_would_generate_it() {
        let owners = |name| owners_by_name(&kinds::POD.subject("shop", name));
        let is_of = |name, kind: Kind<'_>, owner| owners(name).contains(&kind.subject("shop", owner));
        assert!(is_of("till-backup-7c9d8f6b54-m4q7x", kinds::DEPLOYMENT, "till-backup"));
        assert!(!is_of("till-backup-7c9d8f6b54-m4q7x", kinds::DEPLOYMENT, "till"));
        assert!(!is_of("till-exporter-m4q7x", kinds::DEPLOYMENT, "till"));
        assert!(is_of("till-0", kinds::STATEFUL_SET, "till"));
    }
}
