//! What refuses or stalls an update. The diagnosis and the readiness checks both read it here.

use mustsee_base::{Source, Subject};

use crate::kube::{ClusterVersion, Condition};
use crate::openshift::namespaces;
use crate::{Cluster, Field, Presence, commands, kinds, oc};
use lazy_regex::regex;

/// A requested update of which nothing is applied.
#[derive(Clone, Copy)]
pub struct Refusal<'c> {
    pub step: Step,
    pub condition: Condition<'c>,
}

/// The step of accepting a release that failed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    InvalidSpec,
    Signature,
    Download,
    Load,
    VersionCheck,
    Preconditions,
}

/// One failed precondition, as the refusal words it.
pub struct Precondition<'m> {
    pub name: &'m str,
    pub reason: &'m str,
    pub message: &'m str,
}

/// The ConfigMap `kube-system/bootstrap`, when the input does not show it to say `status: complete`.
pub struct UnfinishedBootstrap {
    pub subject: Subject,
    /// What is wrong with it, to follow its name.
    pub state: &'static str,
    /// `None` if it was not collected.
    pub proof: Option<Source>,
    pub fix: Option<mustsee_base::Fix>,
}

impl<'c> ClusterVersion<'c> {
    pub fn refusal(self) -> Option<Refusal<'c>> {
        // Before 4.10 a refusal is in `Failing`.
        const OLD_REASONS: [&str; 3] =
            ["ImageVerificationFailed", "UpdatePayloadRetrievalFailed", "UpgradePreconditionCheckFailed"];
        let failing =
            self.0.condition_is("Failing", "True").filter(|failing| OLD_REASONS.contains(&failing.reason()));
        let condition = self
            .0
            .condition_is("Invalid", "True")
            .or(self.0.condition_is("ReleaseAccepted", "False"))
            .or(failing)?;
        let step = match condition.reason() {
            _ if condition.name() == "Invalid" => Step::InvalidSpec,
            reason if reason.contains("Precondition") => Step::Preconditions,
            "VerifyPayloadVersion" => Step::VersionCheck,
            "LoadPayload" => Step::Load,
            "ImageVerificationFailed" => Step::Signature,
            _ if condition.message().contains("cannot be verified") => Step::Signature,
            _ => Step::Download,
        };
        Some(Refusal { step, condition })
    }

    /// A release was requested, and is still being fetched and verified.
    pub fn retrieval(self) -> Option<Condition<'c>> {
        self.0
            .condition_is("ReleaseAccepted", "Unknown")
            .filter(|accepted| accepted.reason() != "PayloadLoaded")
    }

    /// The entries of `spec.overrides` that take an object out of the release.
    pub fn overrides(self) -> impl Iterator<Item = Field<'c>> + use<'c> {
        self.0.at("spec.overrides").items().filter(|entry| entry.get("unmanaged").is_true())
    }
}

impl<'c> Refusal<'c> {
    /// Those that block. The message also lists warnings, which do not.
    pub fn preconditions(self) -> Vec<Precondition<'c>> {
        let message = self.condition.message();
        let heads: Vec<_> =
            regex!(r#"Precondition "(\w+)" failed because of "([^"]*)": "#).captures_iter(message).collect();
        let read = |(index, head): (usize, &regex::Captures<'c>)| {
            let end = heads.get(index + 1).map_or(message.len(), |next| next.get_match().start());
            let (_, [name, reason]) = head.extract();
            Precondition {
                name,
                reason,
                message: message[head.get_match().end()..end].trim_end_matches(['*', ' ', '\n']),
            }
        };
        let blocks = |failed: &Precondition<'_>| {
            failed.name != "ClusterVersionRecommendedUpdate"
                && failed.reason != "InvalidCurrentVersion"
                && !failed.reason.ends_with("ClusterUpdateInProgress")
        };
        heads.iter().enumerate().map(read).filter(blocks).collect()
    }
}

impl Cluster {
    pub fn unfinished_bootstrap(&self) -> Option<UnfinishedBootstrap> {
        let subject = kinds::CONFIG_MAP.subject("kube-system", "bootstrap");
        let create = oc!("oc -n kube-system create configmap bootstrap --from-literal=status=complete");
        let (state, proof, fix) = match self.presence(kinds::CONFIG_MAP, "kube-system", "bootstrap") {
            Presence::Present(map) if map.at("data.status").str() == "complete" => return None,
            Presence::Present(map) => {
                let patch = commands::merge_patch(&subject, r#"{"data":{"status":"complete"}}"#);
                ("does not say status: complete", Some(map.at("data.status").cite()), patch)
            }
            Presence::Absent(list) => ("is missing", Some(list), create),
            Presence::NotCollected => ("is probably missing or incomplete", None, create),
        };
        let fix = mustsee_base::Fix::of(
            fix,
            "The etcd and network operators take it to mean that the bootstrap machine is gone.",
            "Put the ConfigMap back as it was. An etcd member that was removed meanwhile stays removed.",
        );
        Some(UnfinishedBootstrap { subject, state, proof, fix })
    }

    /// The gates of this release that no administrator has acknowledged, by key.
    pub fn open_admin_gates(&self) -> Vec<(&str, Field<'_>)> {
        let gates = self.get(kinds::CONFIG_MAP, namespaces::CONFIG_MANAGED, "admin-gates");
        let acks = self.get(kinds::CONFIG_MAP, namespaces::CONFIG, "admin-acks");
        let prefix = self.release().map(|release| format!("ack-{release}-")).unwrap_or_default();
        let is_open = |key: &str| {
            key.starts_with(&prefix) && acks.is_none_or(|acks| acks.at("data").get(key).str() != "true")
        };
        gates.iter().flat_map(|gates| gates.at("data").entries()).filter(|(key, _)| is_open(key)).collect()
    }
}
