//! Follows each Route, Ingress and address in an environment to a pod, and finds where that ends early.

use itertools::Itertools;
use mustsee_api::Subject;
use mustsee_cluster::kube::Pod;
use mustsee_cluster::openshift::namespaces::is_platform;
use mustsee_cluster::{Cluster, Field, Object, kinds};

use crate::entrances::{self, Use};
use crate::hop::Hop;
use crate::policies::{self, Client};
use crate::{addresses, services};

/// One client's way to a Service.
pub(crate) struct Path<'c> {
    pub entry: Hop<'c>,
    client: Client<'c>,
    port: Option<Field<'c>>,
}

/// A hop that names something to fix.
pub struct Break<'c> {
    pub hop: Hop<'c>,
    pub service: Subject,
    /// The Routes, Ingresses and workloads that depend on it. It may have none.
    pub users: Vec<Subject>,
}

impl<'c> Path<'c> {
    fn all(uses: Vec<Use<'c>>, client: Client<'c>) -> impl Iterator<Item = Path<'c>> {
        uses.into_iter().map(move |(entry, port)| Path { entry, client, port })
    }

    pub fn of_entrance(entrance: Object<'c>) -> impl Iterator<Item = Path<'c>> {
        Path::all(entrances::backends(entrance), Client::Routers)
    }

    pub fn of_caller(pod: Object<'c>) -> impl Iterator<Item = Path<'c>> {
        Path::all(addresses::calls(pod), Client::Pod(pod))
    }

    pub fn backends(&self, service: Object<'c>) -> Vec<Hop<'c>> {
        services::backends(service, self.port)
    }

    /// What the policies say of each pod of the Service.
    pub fn filters(&self, service: Object<'c>) -> Vec<Option<Hop<'c>>> {
        let ports = self.port.map_or_else(|| service.at("spec.ports").items().collect(), |port| vec![port]);
        // Replicas have the same labels, so one of each ReplicaSet stands for them all.
        let pods = services::selected_pods(service).into_iter().unique_by(|pod| owner_name(*pod));
        pods.map(|pod| policies::filter(self.client, pod, &ports)).collect()
    }
}

fn owner_name<'c>(pod: Object<'c>) -> (&'c str, &'c str) {
    let owner = pod.at("metadata.ownerReferences").items().next();
    (pod.namespace(), owner.map_or(pod.name(), |owner| owner.get("name").str()))
}

/// Every way into the Services of the namespaces that `is_wanted` picks. The environment of the platform's pods is not read.
pub(crate) fn paths<'c>(cluster: &'c Cluster, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Path<'c>> {
    let entrances =
        cluster.all(kinds::ROUTE).chain(cluster.all(kinds::INGRESS)).filter(|own| is_wanted(own.namespace()));
    // The Route that OpenShift makes of an Ingress says the same again.
    let entrances = entrances.filter(|own| own.owner().is_none_or(|owner| owner.kind() != kinds::INGRESS));
    let has_services = cluster.all(kinds::SERVICE).any(|service| !is_platform(service.namespace()));
    let callers = cluster
        .all(kinds::POD)
        .filter(|pod| has_services && !is_platform(pod.namespace()) && !Pod(*pod).is_finished());
    let calls = callers.unique_by(|pod| owner_name(*pod)).flat_map(Path::of_caller);
    let is_inside = |path: &Path<'c>| {
        path.entry.to.as_ref().and_then(|to| to.namespace.as_deref()).is_some_and(is_wanted)
    };
    entrances.flat_map(Path::of_entrance).chain(calls.filter(is_inside)).collect()
}

/// Each once, with all that depends on it.
pub fn breaks<'c>(cluster: &'c Cluster, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Break<'c>> {
    let mut found = Vec::new();
    let by_service = paths(cluster, is_wanted)
        .into_iter()
        .filter_map(|path| Some((path.entry.to.clone()?, path)))
        .into_group_map();
    let unused = cluster
        .all(kinds::SERVICE)
        .filter(|own| !is_platform(own.namespace()) && !by_service.contains_key(own.subject()));
    for service in unused {
        let Some(hop) = common_flaw(services::backends(service, None).into_iter().map(Some)) else {
            continue;
        };
        // Such a Service is there for clients outside the cluster, unless its workload was turned off.
        let is_exposed = matches!(service.at("spec.type").str(), "NodePort" | "LoadBalancer")
            && hop.fix.as_ref().is_some_and(|(subject, _)| subject == service.subject());
        let users = Vec::from_iter(is_exposed.then(|| service.subject().clone()));
        found.push(Break { hop, service: service.subject().clone(), users });
    }
    for (subject, paths) in by_service {
        let service = cluster.find(&subject);
        for (_, paths) in
            paths.into_iter().into_group_map_by(|path| path.port.map(|port| port.get("port").int()))
        {
            let (wrong, sound): (Vec<_>, Vec<_>) =
                paths.into_iter().partition(|path| path.entry.fix.is_some());
            let mut add = |hop, users| found.push(Break { hop, service: subject.clone(), users });
            for path in wrong {
                let users = vec![path.entry.from.clone()];
                add(path.entry, users);
            }
            let Some((service, first)) = service.zip(sound.first()) else { continue };
            if let Some(hop) = common_flaw(first.backends(service).into_iter().map(Some)) {
                add(hop, sound.iter().map(|path| path.entry.from.clone()).collect());
            }
            for path in sound.iter().filter(|_| cluster.has(kinds::NETWORK_POLICY)) {
                common_flaw(path.filters(service).into_iter())
                    .into_iter()
                    .for_each(|hop| add(hop, vec![path.entry.from.clone()]));
            }
        }
    }
    found.sort_by(|a, b| (&a.service, &a.hop.why, &a.users).cmp(&(&b.service, &b.hop.why, &b.users)));
    found
}

/// A flaw that every pod has. With one pod that can be reached, the Service works.
fn common_flaw<'c>(hops: impl Iterator<Item = Option<Hop<'c>>>) -> Option<Hop<'c>> {
    let flaws: Option<Vec<_>> = hops.map(|hop| hop.filter(|hop| hop.fix.is_some())).collect();
    flaws?.into_iter().min_by_key(|hop| hop.state)
}
