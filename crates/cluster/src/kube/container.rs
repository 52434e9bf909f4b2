//! The status of one container of a pod.

use mustsee_base::Time;

use crate::object::Field;

#[derive(Clone, Copy)]
pub struct Container<'c> {
    pub status: Field<'c>,
    pub is_init: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Waiting {
    /// For its sandbox, its volumes, its image or the init containers.
    Starting,
    CrashLoop,
    ImagePull,
    /// The kubelet or the runtime refuses to create or start it.
    CreateError,
}

/// How a run of a container ended.
#[derive(Clone, Copy)]
pub struct Exit<'c>(pub Field<'c>);

impl<'c> Container<'c> {
    pub fn name(self) -> &'c str {
        self.status.get("name").str()
    }

    pub fn spec(self) -> Option<Field<'c>> {
        let list = if self.is_init { "spec.initContainers" } else { "spec.containers" };
        self.status.object.at(list).item_with("name", self.name())
    }

    /// An init container that keeps running beside the others.
    pub fn is_sidecar(self) -> bool {
        self.is_init && self.spec().is_some_and(|spec| spec.get("restartPolicy").str() == "Always")
    }

    pub fn is_ready(self) -> bool {
        self.status.get("ready").is_true()
    }

    pub fn restarts(self) -> i64 {
        self.status.get("restartCount").int()
    }

    pub fn waiting(self) -> Option<Waiting> {
        Some(match self.status.at("state.waiting.reason").text()? {
            "CrashLoopBackOff" => Waiting::CrashLoop,
            reason if reason.contains("Image") || reason == "SignatureValidationFailed" => Waiting::ImagePull,
            reason if reason.ends_with("Error") => Waiting::CreateError,
            _ => Waiting::Starting,
        })
    }

    /// The exit of this run, if it is over.
    pub fn exit(self) -> Option<Exit<'c>> {
        Some(self.status.at("state.terminated")).filter(|exit| !exit.is_empty()).map(Exit)
    }

    /// The latest exit, of this run or the one before.
    pub fn last_exit(self) -> Option<Exit<'c>> {
        self.exit().or(Some(self.status.at("lastState.terminated")).filter(|exit| !exit.is_empty()).map(Exit))
    }
}

impl<'c> Exit<'c> {
    pub fn code(self) -> i64 {
        self.0.get("exitCode").int()
    }

    pub fn is_failure(self) -> bool {
        self.code() != 0 || self.0.get("reason").text().is_some_and(|reason| reason != "Completed")
    }

    pub fn is_out_of_memory(self) -> bool {
        self.0.get("reason").str() == "OOMKilled"
    }

    pub fn message(self) -> Field<'c> {
        self.0.get("message")
    }

    pub fn time(self) -> Option<Time> {
        self.0.get("finishedAt").time()
    }
}
