//! The resources and host ports that a pod needs, and that a node has free.

use std::collections::BTreeMap;

use itertools::Itertools;
use mustsee_cluster::Field;
use mustsee_cluster::kube::{Node, Pod, amount, quantity};

use super::predicate::Check;
use crate::hop::Cited;

/// What one pod needs, or several together.
#[derive(Default)]
pub(super) struct Needs<'c> {
    amounts: BTreeMap<&'c str, f64>,
    host_ports: Vec<Field<'c>>,
    /// The containers of the one pod, unless the input hides them.
    containers: Option<Field<'c>>,
}

pub(super) struct Room<'c> {
    pub node: Node<'c>,
    taken: Needs<'c>,
}

impl<'c> Needs<'c> {
    pub fn of(pod: Pod<'c>) -> Needs<'c> {
        let (own, init) = (pod.0.at("spec.containers"), pod.0.at("spec.initContainers"));
        let requests = own
            .items()
            .chain(init.items())
            .flat_map(|container| container.at("resources.requests").entries());
        let names = requests.chain(pod.0.at("spec.overhead").entries()).map(|(name, _)| name).unique();
        let sidecars = init.items().filter(|container| container.get("restartPolicy").str() == "Always");
        let ports = own.items().chain(sidecars).flat_map(|container| container.get("ports").items());
        Needs {
            amounts: names.map(|name| (name, pod.requested(name))).chain([("pods", 1.0)]).collect(),
            host_ports: ports.filter(|port| port.get("hostPort").int() > 0).collect(),
            containers: Some(own).filter(|own| !own.is_empty()),
        }
    }

    pub fn add(&mut self, other: &Needs<'c>) {
        other.amounts.iter().for_each(|(name, amount)| *self.amounts.entry(name).or_default() += amount);
        self.host_ports.extend(&other.host_ports);
    }
}

impl<'c> Room<'c> {
    pub fn of(node: Node<'c>, pods: &[Pod<'c>]) -> Room<'c> {
        let mut taken = Needs::default();
        pods.iter().for_each(|pod| taken.add(&Needs::of(*pod)));
        // `oc describe` sums up all of a node's pods, also those that the input lacks.
        taken
            .amounts
            .extend(node.0.at("status.requested").entries().map(|(name, sum)| (name, quantity(sum.value))));
        Room { node, taken }
    }

    /// `moved` is what the pods that a drain has put here need.
    pub fn has_resources(
        &self,
        needs: &Needs<'c>,
        moved: Option<&Needs<'c>>,
        sees_all_pods: bool,
    ) -> Check<'c> {
        let (node, allocatable) = (self.node.0, self.node.0.at("status.allocatable"));
        let Some(containers) = needs.containers.filter(|_| !allocatable.is_empty()) else {
            return Check::Unknown;
        };
        for (&name, &wanted) in needs.amounts.iter().filter(|(_, wanted)| **wanted > 0.0) {
            let taken: f64 =
                [Some(&self.taken), moved].into_iter().filter_map(|taken| taken?.amounts.get(name)).sum();
            let all = quantity(allocatable.get(name).value);
            if all - taken < wanted - 1e-9 {
                let [asked, free, all] =
                    [wanted, (all - taken).max(0.0), all].map(|count| amount(name, count));
                let why = match name {
                    "pods" => format!("node {} already runs all the {all} pods that it may", node.name()),
                    _ => format!(
                        "it requests {asked} of {name}, and node {} has {free} of its {all} free",
                        node.name()
                    ),
                };
                let mut requests =
                    containers.items().map(|container| container.at("resources.requests").get(name));
                let request =
                    requests.find(|request| !request.is_empty()).map(|request| Cited(request, "Requests:"));
                let cited =
                    request.into_iter().chain([Cited(allocatable.get(name), "Allocatable:")]).collect();
                return Check::Fails {
                    what: name,
                    why,
                    distance: taken - quantity(allocatable.get(name).value),
                    cited,
                };
            }
        }
        Check::passes_if(sees_all_pods || node.is_partial() || needs.amounts.len() == 1)
    }

    pub fn has_ports(&self, needs: &Needs<'c>, moved: Option<&Needs<'c>>) -> Check<'c> {
        let clashes = |(own, other): &(&Field<'c>, &Field<'c>)| {
            let [protocols, addresses] = [("protocol", "TCP"), ("hostIP", "0.0.0.0")]
                .map(|(key, default)| [own, other].map(|port| port.get(key).text().unwrap_or(default)));
            own.get("hostPort").int() == other.get("hostPort").int()
                && protocols[0] == protocols[1]
                && (addresses[0] == addresses[1] || addresses.contains(&"0.0.0.0"))
        };
        let taken = self.taken.host_ports.iter().chain(moved.into_iter().flat_map(|moved| &moved.host_ports));
        match needs.host_ports.iter().cartesian_product(taken).find(clashes) {
            Some((own, other)) => Check::fails(
                format!(
                    "its host port {} is used on node {} by {}",
                    own.get("hostPort"),
                    self.node.0.name(),
                    other.object.subject()
                ),
                [own, other].map(|port| Cited(port.get("hostPort"), "Host Port")),
            ),
            None => Check::passes_if(
                needs.containers.is_some() && (needs.host_ports.is_empty() || !self.node.0.is_partial()),
            ),
        }
    }
}
