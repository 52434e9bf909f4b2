//! The one definition of how an object fares, for tables, comparisons and the diagnosis alike.

use mustsee_base::Health;

use super::{Condition, Node, Operator, Pod, Pool};
use crate::kinds;
use crate::object::{Field, Object};

/// How many pods a workload should have, and how many serve.
#[derive(Clone, Copy)]
pub struct Replicas<'c> {
    pub wanted: Field<'c>,
    pub ready: Field<'c>,
}

impl<'c> Object<'c> {
    pub fn health(self) -> Health {
        let phase = || self.at("status.phase").str();
        match self.kind() {
            kinds::CLUSTER_OPERATOR => Operator(self).health(),
            kinds::NODE => Node(self).health(),
            kinds::POOL => Pool(self).health(),
            kinds::POD => Pod(self).health(),
            // They are large, and say nothing of health.
            kinds::CRD | kinds::CONFIG_MAP | kinds::SECRET | kinds::API_REQUEST_COUNT => Health::Neutral,
            kinds::CSR if self.conditions().next().is_none() => Health::Warning,
            kind if kind.is_third_party() && self.is_suspended() => Health::Neutral,
            kind if kind.is_third_party() && self.trouble().is_some() => Health::Bad,
            _ if matches!(phase(), "Failed" | "Lost" | "Error") => Health::Bad,
            _ => {
                let counted = match self.replicas() {
                    Some(replicas) if replicas.is_short() && replicas.ready.int() == 0 => Health::Bad,
                    Some(replicas) if replicas.is_short() => Health::Warning,
                    _ if matches!(phase(), "Pending" | "Terminating") => Health::Warning,
                    _ => Health::Neutral,
                };
                self.conditions().map(Condition::health).fold(counted, Health::max)
            }
        }
    }

    /// `None` for anything but a Deployment, DaemonSet or StatefulSet with a status.
    pub fn replicas(self) -> Option<Replicas<'c>> {
        let status = [kinds::DEPLOYMENT, kinds::DAEMON_SET, kinds::STATEFUL_SET]
            .contains(&self.kind())
            .then(|| self.at("status"))
            .filter(|status| !status.is_empty())?;
        Some(match self.kind() {
            kinds::DAEMON_SET => {
                Replicas { wanted: status.get("desiredNumberScheduled"), ready: status.get("numberReady") }
            }
            _ => Replicas {
                wanted: self.at("spec.replicas"),
                ready: status.get("availableReplicas").or(status.get("readyReplicas")),
            },
        })
    }
}

impl Replicas<'_> {
    pub fn is_short(self) -> bool {
        self.ready.int() < self.wanted.int()
    }
}
