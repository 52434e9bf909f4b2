//! When the bundle was taken. Every age counts from then.

use mustsee_base::Time;

use crate::cluster::Cluster;
use crate::kinds;
use crate::timestamp::{Capture, stated_times};

impl Cluster {
    pub fn capture(&self) -> Option<Capture> {
        *self.capture.get_or_init(|| find(self))
    }

    /// The capture time. A bundle with no time in it has nothing to measure from it either.
    pub fn now(&self) -> Time {
        self.capture().map(|capture| capture.at).or(self.texts.now).unwrap_or_default()
    }

    /// Whether an age is what it seems. Otherwise it is the least that it can be.
    pub fn has_exact_ages(&self) -> bool {
        self.capture().map_or(self.texts.has_exact_ages(), |capture| !capture.is_estimated)
    }

    /// An input that does not state its capture time was taken no earlier than its latest write.
    pub fn latest_moment(&self) -> Time {
        // The dates of a pasted table are made up from its ages.
        if self.is_undated() {
            return Time(0);
        }
        if self.has_exact_ages() {
            return self.now();
        }
        let times = self
            .objects()
            .flat_map(|object| object.writes().into_iter().map(|write| write.at).chain(object.created()));
        times.fold(self.now(), Time::max)
    }
}

fn find(cluster: &Cluster) -> Option<Capture> {
    let bundle = cluster.bundle();
    if cluster.is_undated() {
        return None;
    }
    let files = cluster.files_at("timestamp");
    let stated = files.flat_map(|member| stated_times(bundle, member));
    match stated.max() {
        Some(at) => Some(Capture { at: at.whole_seconds(), is_estimated: false }),
        None => latest_in_objects(cluster).map(|at| Capture { at, is_estimated: true }),
    }
}

fn latest_in_objects(cluster: &Cluster) -> Option<Time> {
    let dated = [
        kinds::CLUSTER_VERSION,
        kinds::CLUSTER_OPERATOR,
        kinds::POOL,
        kinds::NODE,
        kinds::POD,
        kinds::DEPLOYMENT,
        kinds::CSR,
    ];
    let latest_of = |kind| {
        let times = cluster.all(kind).flat_map(|object| {
            let conditions = object.at("status.conditions").items();
            let times = conditions.flat_map(|condition| {
                ["lastTransitionTime", "lastHeartbeatTime"].map(|key| condition.get(key).time())
            });
            times.chain([object.created()])
        });
        times.flatten().max()
    };
    // Operators cannot have reported before any node or pool existed. Such files were saved at another
    // time, and would make every wait look longer than it is.
    let reported = latest_of(kinds::CLUSTER_OPERATOR);
    let is_foreign = |kind| {
        let first = cluster.all(kind).filter_map(|object| object.created()).min();
        [kinds::NODE, kinds::POOL].contains(&kind) && reported.is_some_and(|reported| first > Some(reported))
    };
    let in_objects = dated.into_iter().filter(|&kind| !is_foreign(kind)).map(latest_of);
    in_objects.chain(cluster.events().map(|event| event.last_seen())).flatten().max()
}
