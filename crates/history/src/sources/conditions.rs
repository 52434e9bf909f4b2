//! The last transition of each condition, which the objects themselves keep.

use mustsee_api::{Subject, Transition};
use mustsee_cluster::kube::Condition;
use mustsee_cluster::{Cluster, kinds};

use crate::records::{Records, Sighting};

pub(super) fn read(cluster: &Cluster, records: &mut Records) {
    let dated = [kinds::CLUSTER_VERSION, kinds::CLUSTER_OPERATOR, kinds::POOL, kinds::NODE];
    for object in dated.into_iter().flat_map(|kind| cluster.all(kind)) {
        object
            .conditions()
            .filter_map(|condition| sighting(object.subject(), condition))
            .for_each(|sighting| records.saw(sighting));
    }
}

pub(super) fn sighting(subject: &Subject, condition: Condition<'_>) -> Option<Sighting> {
    let change = Transition {
        subject: subject.clone(),
        condition: condition.name().to_owned(),
        status: condition.status().to_owned(),
        at: condition.since()?,
        reason: condition.reason().to_owned(),
        message: condition.message().to_owned(),
        source: condition.0.get("lastTransitionTime").cite(),
        other_sources: Vec::new(),
    };
    Some(Sighting { change, previous: None, held_at: condition.0.object.cluster().now(), is_exact: true })
}
