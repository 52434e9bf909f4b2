//! The last transition of each condition, which the objects themselves keep.

use mustsee_api::{Health, Interval, LaneGroup, Span, Transition};
use mustsee_cluster::kube::Condition;
use mustsee_cluster::{Cluster, Object, kinds};

use crate::records::{Records, Sighting};
use crate::track::instant;

/// Every sub-condition is first set within this long of the installation, which says nothing.
const SETTLING: Span = Span::hours(1);

pub(super) fn read(cluster: &Cluster, records: &mut Records) {
    sightings(cluster).for_each(|sighting| records.saw(sighting));
    for operator in cluster.operators() {
        let settled = operator.0.created().map(|created| created + SETTLING);
        let finer = operator
            .resources()
            .flat_map(Object::conditions)
            .filter(|condition| operator.0.condition(condition.name()).is_none());
        for condition in
            finer.filter(|condition| condition.health() > Health::Good || condition.since() > settled)
        {
            let Some(Sighting { change, held_at, .. }) = sighting(condition) else { continue };
            let state = instant(
                change.at,
                condition.health(),
                &format!("{}={}", change.condition, change.status),
                &change.message,
                change.source,
            );
            records.happened(
                LaneGroup::Operators,
                operator.0.subject(),
                condition.name(),
                Interval { end: held_at, reason: change.reason, message_at: Some(held_at), ..state },
            );
        }
    }
}

pub(super) fn sightings(cluster: &Cluster) -> impl Iterator<Item = Sighting> {
    let dated = [kinds::CLUSTER_VERSION, kinds::CLUSTER_OPERATOR, kinds::POOL, kinds::NODE];
    dated.into_iter().flat_map(|kind| cluster.all(kind)).flat_map(Object::conditions).filter_map(sighting)
}

fn sighting(condition: Condition<'_>) -> Option<Sighting> {
    let change = Transition {
        subject: condition.0.object.subject().clone(),
        condition: condition.name().to_owned(),
        status: condition.status().to_owned(),
        at: condition.since()?,
        reason: condition.reason().to_owned(),
        message: condition.message().to_owned(),
        source: condition.0.get("lastTransitionTime").cite(),
        message_at: None,
        other_sources: Vec::new(),
    };
    Some(Sighting { change, previous: None, held_at: condition.0.object.cluster().now(), is_exact: true })
}
