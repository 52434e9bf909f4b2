//! The Services that the errors of each fault could not reach.

use itertools::Itertools;
use mustsee_api::Subject;
use mustsee_cluster::openshift::namespaces::is_platform;
use mustsee_cluster::{Cluster, kinds};
use mustsee_wiring::addresses::{hosts_in_error, service_named};
use rustc_hash::FxHashMap;

use super::logged::Unblamed;
use crate::model::{Clue, Fault, FaultId};
use crate::text::names_in;

/// An error of a workload or a pod that names a Service.
pub(crate) struct Complaint<'c> {
    /// The workload, where that is known.
    pub client: Subject,
    /// `None` if its log shows no failure by itself.
    pub fault: Option<FaultId>,
    pub clue: Clue<'c>,
}

/// By Service, which need not exist. The platform's Services have rules of their own.
pub(super) fn by_service<'c>(
    cluster: &'c Cluster,
    faults: &[Fault<'c>],
    unblamed: &[Unblamed<'c>],
) -> FxHashMap<Subject, Vec<Complaint<'c>>> {
    let services = cluster.all(kinds::SERVICE).filter(|service| !is_platform(service.namespace()));
    let by_address: FxHashMap<_, _> =
        services.map(|service| (service.at("spec.clusterIP").str(), service.subject())).collect();
    let workload = |subject: &Subject| {
        cluster.find(subject).map_or(subject, |object| object.workload().subject()).clone()
    };
    let blamed = faults.iter().flat_map(|fault| {
        fault.clues.iter().chain(&fault.nearby).map(|clue| (fault.subject(), Some(fault.id), clue))
    });
    let others = unblamed.iter().flat_map(|log| {
        log.clues.iter().filter(|clue| !clue.has_ended()).map(|clue| (log.subject, None, clue))
    });
    let mut complaints: FxHashMap<Subject, Vec<Complaint<'c>>> = FxHashMap::default();
    for (subject, fault, clue) in
        blamed.chain(others).filter(|(.., clue)| !by_address.is_empty() && clue.is_log())
    {
        let Some(namespace) = subject.namespace.as_deref().filter(|namespace| !is_platform(namespace)) else {
            continue;
        };
        let client = workload(subject);
        // A client that finds its backends through a registry names them with no port. A short name is also a plain word.
        let is_backend = |word: &&str| {
            word.contains('-')
                && *word != client.name
                && cluster.get(kinds::SERVICE, namespace, word).is_some()
        };
        let hosts = hosts_in_error(&clue.message).chain(names_in(&clue.message).filter(is_backend));
        let service =
            |host| by_address.get(host).copied().cloned().or_else(|| service_named(cluster, namespace, host));
        for service in hosts.filter_map(service).unique() {
            complaints.entry(service).or_default().push(Complaint {
                client: client.clone(),
                fault,
                clue: clue.clone(),
            });
        }
    }
    complaints
}
