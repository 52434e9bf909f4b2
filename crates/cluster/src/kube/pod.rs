//! Pods, with their status derived as kubectl derives it.

use mustsee_base::Health;

use super::Container;
use crate::cluster::Cluster;
use crate::kinds;
use crate::object::{Field, Object};

#[derive(Clone, Copy, PartialEq)]
pub struct Pod<'c>(pub Object<'c>);

impl Cluster {
    pub fn pods(&self) -> impl Iterator<Item = Pod<'_>> + Clone {
        self.all(kinds::POD).map(Pod)
    }
}

impl<'c> Pod<'c> {
    pub fn phase(self) -> &'c str {
        self.0.at("status.phase").str()
    }

    pub fn node_name(self) -> &'c str {
        self.0.at("spec.nodeName").str()
    }

    pub fn is_ready(self) -> bool {
        self.0.condition_is("Ready", "True").is_some()
    }

    pub fn is_finished(self) -> bool {
        matches!(self.phase(), "Succeeded" | "Failed")
    }

    pub fn is_terminating(self) -> bool {
        !self.0.at("metadata.deletionTimestamp").is_empty()
    }

    /// A scheduling gate holds it back on purpose.
    pub fn is_gated(self) -> bool {
        self.0.at("status.reason").str() == "SchedulingGated"
            || self
                .0
                .condition_is("PodScheduled", "False")
                .is_some_and(|held| held.reason() == "SchedulingGated")
    }

    /// The STATUS column of `oc get pods`.
    pub fn status(self) -> String {
        let reason = self.0.at("status.reason").or(self.0.at("status.phase")).str();
        if self.is_terminating() && !self.is_finished() {
            return if reason == "NodeLost" { "Unknown" } else { "Terminating" }.to_owned();
        }
        if self.is_gated() {
            return "SchedulingGated".to_owned();
        }
        let is_done = |container: &Container<'_>| {
            container.exit().is_some_and(|exit| !exit.is_failure())
                || (container.status.get("started").is_true() && container.is_sidecar())
        };
        let mut init = self.containers().filter(|container| container.is_init).enumerate();
        let initialising = init.find(|(_, container)| !is_done(container)).map(|(index, container)| {
            let progress = || format!("{index}/{}", self.0.at("spec.initContainers").items().len());
            let reason = stop_reason(container.status).filter(|reason| reason != "PodInitializing");
            format!("Init:{}", reason.unwrap_or_else(progress))
        });
        // Once the pod is initialised, a stopped container is shown before a stopped sidecar.
        if let Some(status) =
            initialising.as_ref().filter(|_| self.0.condition_is("Initialized", "True").is_none())
        {
            return status.clone();
        }
        let mut statuses = self.0.at("status.containerStatuses").items();
        match statuses.clone().find_map(stop_reason) {
            Some(reason) if reason == "Completed" && statuses.any(|status| status.get("ready").is_true()) => {
                if self.is_ready() { "Running" } else { "NotReady" }.to_owned()
            }
            stopped => stopped.or(initialising).unwrap_or_else(|| reason.to_owned()),
        }
    }

    pub fn health(self) -> Health {
        match self.phase() {
            "Succeeded" => Health::Neutral,
            "Pending" if self.is_gated() => Health::Neutral,
            "Failed" => Health::Warning,
            "" | "Unknown" => Health::Unknown,
            _ if self.is_ready() => Health::Good,
            _ => Health::Bad,
        }
    }
}

fn stop_reason(status: Field<'_>) -> Option<String> {
    let (waiting, exit) = (status.at("state.waiting"), status.at("state.terminated"));
    match waiting.get("reason").or(exit.get("reason")).text() {
        Some(reason) => Some(reason.to_owned()),
        None if exit.is_empty() => None,
        None if exit.get("signal").int() != 0 => Some(format!("Signal:{}", exit.get("signal"))),
        None => Some(format!("ExitCode:{}", exit.get("exitCode").int())),
    }
}

impl<'c> Pod<'c> {
    /// Init containers first.
    pub fn containers(self) -> impl Iterator<Item = Container<'c>> + Clone + use<'c> {
        let of = |path, is_init| self.0.at(path).items().map(move |status| Container { status, is_init });
        of("status.initContainerStatuses", true).chain(of("status.containerStatuses", false))
    }
}
