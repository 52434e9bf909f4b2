//! Every hop of each chain through one object.

use std::cell::OnceCell;

use itertools::Itertools;
use mustsee_api::{LinkKind, Related, SCHEMA, Span};
use mustsee_cluster::kube::{Node, Pod, Pool};
use mustsee_cluster::{Field, Object, kinds};

use crate::hop::Hop;
use crate::placement::Scheduler;
use crate::reachability::{Path, paths};
use crate::{access, claims, creation, machine_configs, policies, probes, services};

/// The kubelet repeats the event of a failing probe well within this long.
const PROBE_REPEATS: Span = Span::minutes(10);

struct Walk<'c> {
    hops: Vec<Hop<'c>>,
    scheduler: OnceCell<Scheduler<'c>>,
}

pub fn related(object: Object<'_>) -> Related {
    Related { schema: SCHEMA, links: hops(object).iter().map(Hop::link).collect() }
}

pub(crate) fn hops(object: Object<'_>) -> Vec<Hop<'_>> {
    let mut walk = Walk { hops: Vec::new(), scheduler: OnceCell::new() };
    walk.through(object);
    let key = |hop: &Hop<'_>| (hop.from.clone(), hop.to.clone(), hop.kind, hop.state, hop.why.clone());
    let is_explained = |hop: &Hop<'_>| hop.kind == LinkKind::Filters && !hop.why.is_empty();
    let explained = walk.hops.iter().filter(|hop| is_explained(hop)).map(|hop| hop.from.clone()).counts();
    // A policy's verdict on a client says more than that it applies.
    walk.hops.retain(|hop| {
        hop.kind != LinkKind::Filters || is_explained(hop) || !explained.contains_key(&hop.from)
    });
    walk.hops.into_iter().unique_by(key).collect()
}

impl<'c> Walk<'c> {
    fn through(&mut self, object: Object<'c>) {
        let (cluster, namespace) = (object.cluster(), object.namespace());
        let pods = || cluster.within(kinds::POD, namespace);
        match object.kind() {
            kinds::ROUTE | kinds::INGRESS => {
                Path::of_entrance(object).for_each(|path| self.follow(path, object))
            }
            kinds::SERVICE => self.around_services(object, &[object]),
            kinds::ENDPOINTS => cluster
                .get(kinds::SERVICE, namespace, object.name())
                .into_iter()
                .for_each(|own| self.through(own)),
            kinds::NETWORK_POLICY => {
                let selected = cluster.pods_matching(namespace, object.at("spec.podSelector"));
                self.hops.extend(selected.iter().map(|pod| Hop::between(object, LinkKind::Filters, *pod)));
                self.around_services(object, &services_of(&selected));
            }
            kinds::POD => self.around_pods(object, &[object]),
            _ if !object.at("spec.template.spec").is_empty() || object.replicas().is_some() => {
                self.hops.extend(creation::admission(object));
                self.around_pods(object, &pods().filter(|pod| owners(*pod).contains(&object)).collect_vec());
            }
            kinds::QUOTA | kinds::LIMIT_RANGE => {
                let workloads = [kinds::DEPLOYMENT, kinds::STATEFUL_SET, kinds::DAEMON_SET]
                    .into_iter()
                    .flat_map(|kind| cluster.within(kind, namespace));
                self.hops.extend(
                    workloads.flat_map(creation::admission).filter(|hop| hop.from == *object.subject()),
                );
            }
            kinds::CLAIM | kinds::SECRET | kinds::CONFIG_MAP => {
                self.hops
                    .extend(pods().flat_map(mounts).filter(|hop| hop.to.as_ref() == Some(object.subject())));
                self.below_claim(object);
            }
            kinds::VOLUME => {
                let owner = object.at("spec.claimRef");
                let claim = cluster.get(kinds::CLAIM, owner.get("namespace").str(), owner.get("name").str());
                claim
                    .filter(|claim| claim.at("spec.volumeName").str() == object.name())
                    .into_iter()
                    .for_each(|claim| self.through(claim));
                self.hops.extend(claims::class(object).into_iter().chain(claims::attachments(object)));
            }
            kinds::VOLUME_ATTACHMENT => cluster
                .get(kinds::VOLUME, "", object.at("spec.source.persistentVolumeName").str())
                .into_iter()
                .for_each(|own| self.through(own)),
            kinds::STORAGE_CLASS => {
                let users =
                    cluster.all(kinds::CLAIM).chain(cluster.all(kinds::VOLUME)).filter_map(claims::class);
                self.hops.extend(users.filter(|hop| hop.to.as_ref() == Some(object.subject())));
            }
            kinds::SERVICE_ACCOUNT => {
                let own = pods()
                    .filter(|pod| pod.at("spec.serviceAccountName").str() == object.name())
                    .collect_vec();
                self.identities(&own);
                self.hops.extend(access::of_account(object));
            }
            kinds::SCC => self.identities(
                &cluster
                    .all(kinds::POD)
                    .filter(|pod| pod.annotation("openshift.io/scc").str() == object.name())
                    .collect_vec(),
            ),
            kinds::ROLE_BINDING | kinds::CLUSTER_ROLE_BINDING => self.hops.push(access::to_role(object)),
            kinds::NODE => {
                self.hops.extend(
                    cluster
                        .pods()
                        .filter(|pod| !pod.is_finished() && pod.node_name() == object.name())
                        .filter_map(runs_on),
                );
                let of_pool = Node(object).pool().into_iter().flat_map(machine_configs::of_pool);
                self.hops.extend(of_pool.filter(|hop| {
                    hop.kind == LinkKind::RendersInto || hop.to.as_ref() == Some(object.subject())
                }));
            }
            kinds::POOL => self.hops.extend(machine_configs::of_pool(Pool(object))),
            kinds::MACHINE_CONFIG => {
                for pool in machine_configs::pools_of(object) {
                    let is_shown = |hop: &Hop<'c>| {
                        hop.kind == LinkKind::Configures
                            || hop.from == *object.subject()
                            || pool.target().str() == object.name()
                    };
                    self.hops.extend(machine_configs::of_pool(pool).into_iter().filter(is_shown));
                }
            }
            _ => {}
        }
        self.hops.extend(ownership(object));
    }

    /// `near` is any object of the same cluster.
    fn follow(&mut self, path: Path<'c>, near: Object<'c>) {
        if let Some(service) = path.entry.to.as_ref().and_then(|to| near.cluster().find(to)) {
            self.hops.extend(
                path.backends(service).into_iter().chain(path.filters(service).into_iter().flatten()),
            );
        }
        self.hops.push(path.entry);
    }

    fn around_services(&mut self, near: Object<'c>, all: &[Object<'c>]) {
        let mut paths = paths(near.cluster(), &|namespace| namespace == near.namespace() && !all.is_empty());
        for service in all {
            let own =
                paths.extract_if(.., |path| path.entry.to.as_ref() == Some(service.subject())).collect_vec();
            if own.is_empty() {
                self.hops.extend(services::backends(*service, None));
            }
            own.into_iter().for_each(|path| self.follow(path, near));
            self.policies(&services::selected_pods(*service));
        }
    }

    /// `object` is one of `pods`, or their workload.
    fn around_pods(&mut self, object: Object<'c>, pods: &[Object<'c>]) {
        let mut services = services_of(pods);
        services.extend(object.cluster().selecting(
            kinds::SERVICE,
            object.namespace(),
            object.at("spec.template.metadata.labels"),
        ));
        self.around_services(object, &services.into_iter().unique_by(|service| service.name()).collect_vec());
        let own = pods.iter().map(|pod| pod.subject()).counts();
        self.hops.retain(|hop| {
            hop.to.as_ref().is_none_or(|to| {
                to.kind != kinds::POD.name || own.contains_key(to) || hop.kind == LinkKind::Filters
            })
        });
        self.policies(pods);
        self.identities(pods);
        self.hops.extend(pods.iter().take(1).flat_map(|pod| Path::of_caller(*pod)).map(|path| path.entry));
        for &pod in pods {
            self.hops.extend(ownership(pod).chain(runs_on(Pod(pod))).chain(failing_probes(Pod(pod))));
            for hop in mounts(pod) {
                hop.to
                    .iter()
                    .filter_map(|to| pod.cluster().find(to))
                    .for_each(|claim| self.below_claim(claim));
                self.hops.push(hop);
            }
        }
        // The replicas that wait do so for one reason.
        if let Some(pod) = pods.iter().map(|pod| Pod(*pod)).find(|pod| crate::placement::is_waiting(*pod)) {
            let scheduler = self.scheduler.get_or_init(|| Scheduler::new(pod.0.cluster()));
            self.hops.extend(scheduler.fits(pod, crate::placement::refusal(pod)).hops());
        }
    }

    fn policies(&mut self, pods: &[Object<'c>]) {
        for &pod in pods {
            self.hops.extend(
                policies::of_pod(pod).into_iter().map(|policy| Hop::between(policy, LinkKind::Filters, pod)),
            );
        }
    }

    /// Bindings are searched once for each ServiceAccount and SCC.
    fn identities(&mut self, pods: &[Object<'c>]) {
        let identity = |pod: &&Object<'c>| {
            (
                pod.namespace(),
                pod.at("spec.serviceAccountName").str(),
                pod.annotation("openshift.io/scc").str(),
            )
        };
        self.hops.extend(pods.iter().filter_map(|pod| access::runs_as(*pod)));
        self.hops.extend(pods.iter().unique_by(identity).flat_map(|pod| access::to_scc(*pod)));
    }

    fn below_claim(&mut self, claim: Object<'c>) {
        if claim.kind() != kinds::CLAIM {
            return;
        }
        let hops = claims::volumes(claim);
        match hops
            .iter()
            .find(|hop| hop.kind == LinkKind::BoundTo)
            .and_then(|hop| claim.cluster().find(hop.to.as_ref()?))
        {
            Some(volume) => {
                self.hops.extend(claims::class(volume).into_iter().chain(claims::attachments(volume)))
            }
            None => self.hops.extend(claims::class(claim)),
        }
        self.hops.extend(hops);
    }
}

/// The object and its owners, the nearest first.
fn owners(object: Object<'_>) -> impl Iterator<Item = Object<'_>> {
    // Ownership can be made circular.
    std::iter::successors(Some(object), |object| object.owner()).take(5)
}

fn ownership(object: Object<'_>) -> impl Iterator<Item = Hop<'_>> {
    let pairs = owners(object).tuple_windows();
    pairs.map(|(owned, owner)| {
        Hop::between(owner, LinkKind::Owns, owned)
            .citing(owned.at("metadata.ownerReferences"), "Controlled By")
    })
}

fn services_of<'c>(pods: &[Object<'c>]) -> Vec<Object<'c>> {
    let services = pods
        .iter()
        .flat_map(|pod| pod.cluster().selecting(kinds::SERVICE, pod.namespace(), pod.at("metadata.labels")));
    services.unique_by(|service| service.name()).collect()
}

fn runs_on(pod: Pod<'_>) -> Option<Hop<'_>> {
    let name = pod.0.at("spec.nodeName");
    let hop = Hop::naming(pod.0, LinkKind::RunsOn, &kinds::NODE.subject("", name.text()?), name);
    let is_down = pod.0.cluster().node(name.str()).is_some_and(|node| node.not_ready().is_some());
    Some(if is_down { hop.broken(format!("Node {name} is NotReady")) } else { hop })
}

fn mounts<'c>(pod: Object<'c>) -> impl Iterator<Item = Hop<'c>> {
    let sources = [
        (kinds::CLAIM, "persistentVolumeClaim", "claimName"),
        (kinds::SECRET, "secret", "secretName"),
        (kinds::CONFIG_MAP, "configMap", "name"),
    ];
    pod.at("spec.volumes").items().cartesian_product(sources).filter_map(
        move |(volume, (kind, source, key)): (Field<'c>, _)| {
            let name = volume.get(source).get(key);
            let subject = kind.subject(pod.namespace(), name.text()?);
            let hop = Hop::naming(pod, LinkKind::Mounts, &subject, name);
            match pod.cluster().find(&subject).map(|found| found.at("status.phase")) {
                None if volume.get(source).get("optional").is_true() => None,
                // A gather leaves out some Secrets and ConfigMaps, and a pod that runs has got them.
                None if Pod(pod).phase() != "Pending" => {
                    Some(hop.unknown(format!("{subject} is not in the input")))
                }
                Some(phase) if matches!(phase.str(), "Pending" | "Lost") => {
                    Some(hop.broken(format!("{subject} is {phase}")).citing(phase, ""))
                }
                _ => Some(hop),
            }
        },
    )
}

fn failing_probes(pod: Pod<'_>) -> Vec<Hop<'_>> {
    if pod.is_ready() && pod.containers().all(|container| container.restarts() == 0) {
        return Vec::new();
    }
    let cluster = pod.0.cluster();
    let events = cluster.events_in(pod.0.namespace()).filter(|event| {
        event.reason() == "Unhealthy"
            && event.about().as_ref() == Some(pod.0.subject())
            && (!pod.is_ready() || event.last_seen().is_none_or(|seen| cluster.now() - seen < PROBE_REPEATS))
    });
    let failures = events.map(|event| event.message()).collect_vec();
    let flaws = (!pod.is_ready() || !failures.is_empty()).then(|| probes::flaws(pod, &failures));
    flaws.into_iter().flatten().map(|(hop, _)| hop).collect()
}
