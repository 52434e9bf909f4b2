//! The sections of an object's page, which `mustsee describe` prints too.

mod node;
mod parts;
mod pod;
mod wiring;
mod workload;

use mustsee_api::{Section, Subject};
use mustsee_cluster::kube::{Node, Pod, Pool};
use mustsee_cluster::{Cluster, kinds};

use self::parts::pods;

pub fn details(cluster: &Cluster, subject: &Subject) -> Vec<Section> {
    let Some(object) = cluster.find(subject) else { return Vec::new() };
    match object.kind() {
        kinds::POD => wiring::nodes_for(Pod(object)).into_iter().chain(pod::sections(Pod(object))).collect(),
        kinds::POOL => wiring::origins_in(Pool(object)).into_iter().collect(),
        kinds::MACHINE_CONFIG => {
            let rendered_for = cluster.pools().filter(|pool| pool.target().str() == object.name());
            rendered_for.filter_map(wiring::origins_in).collect()
        }
        kinds::NODE => node::sections(Node(object)),
        kinds::DEPLOYMENT | kinds::STATEFUL_SET | kinds::DAEMON_SET => workload::sections(object),
        kinds::REPLICA_SET | kinds::REPLICATION_CONTROLLER | kinds::JOB | kinds::SERVICE | kinds::BUDGET => {
            vec![pods(object)]
        }
        _ => Vec::new(),
    }
}
