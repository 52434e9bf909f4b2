pub use mustsee_api::LinkState::{Broken, Ok, Unknown};
pub use mustsee_api::{LinkKind, LinkState};
pub use mustsee_cluster::kinds;
use mustsee_cluster::{Cluster, Kind};
pub use mustsee_example::objects::object;
pub use mustsee_example::{Sketch, shop};
pub use serde_json::{Value, json};

pub const TILL: &str = "till-7c9d8f6b54-m4q7x";

/// The worst hop of a kind around an object of the namespace `shop`.
#[track_caller]
pub fn worst(cluster: &Cluster, kind: Kind<'_>, name: &str, hop: LinkKind) -> (LinkState, String) {
    let object = cluster.get(kind, "shop", name).or(cluster.get(kind, "", name)).unwrap();
    let links = mustsee_wiring::related(object).links.into_iter().filter(|link| link.kind == hop);
    let link = links.max_by_key(|link| link.state).unwrap();
    assert!(link.state != Broken || !link.evidence.is_empty(), "{}", link.why);
    (link.state, link.why)
}
