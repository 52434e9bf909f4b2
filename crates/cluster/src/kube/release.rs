//! ClusterVersion and its history of updates.

use std::fmt;

use mustsee_base::Time;

use crate::cluster::Cluster;
use crate::kinds;
use crate::object::{Field, Object};

/// The major and minor number of an OpenShift or Kubernetes version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Minor(pub u32, pub u32);

#[derive(Clone, Copy)]
pub struct ClusterVersion<'c>(pub Object<'c>);

/// An entry of the history: the installation, or an update.
#[derive(Clone, Copy)]
pub struct Update<'c>(pub Field<'c>);

impl Cluster {
    /// Whether both are captures of one cluster. An administrator can change the cluster ID, but not the UID.
    pub fn is_same_cluster(&self, other: &Cluster) -> bool {
        let Some((own, others)) = self.version().zip(other.version()) else { return false };
        let agree = |path| own.0.at(path).text().is_some_and(|id| id == others.0.at(path).str());
        agree("spec.clusterID") || agree("metadata.uid")
    }

    pub fn version(&self) -> Option<ClusterVersion<'_>> {
        self.get(kinds::CLUSTER_VERSION, "", "version")
            .or_else(|| self.all(kinds::CLUSTER_VERSION).next())
            .map(ClusterVersion)
    }

    /// The release being applied or, without a ClusterVersion, the newest that an operator reports.
    pub fn release(&self) -> Option<Minor> {
        let desired = self.version().and_then(|version| Minor::parse(version.desired()));
        desired.or_else(|| self.operators().filter_map(|operator| Minor::parse(operator.version())).max())
    }

    /// A cluster-wide configuration object, which is always named `cluster`.
    pub fn config(&self, kind: kinds::Kind<'_>) -> Option<Object<'_>> {
        self.get(kind, "", "cluster")
    }

    pub fn platform(&self) -> Option<&str> {
        let status = self.config(kinds::INFRASTRUCTURE)?.at("status");
        status.at("platformStatus.type").or(status.get("platform")).text()
    }
}

impl Minor {
    pub fn parse(version: &str) -> Option<Minor> {
        let mut numbers =
            version.trim_start_matches('v').split(|character: char| !character.is_ascii_digit());
        Some(Minor(numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
    }

    pub fn previous(self) -> Minor {
        Minor(self.0, self.1.saturating_sub(1))
    }
}

impl fmt::Display for Minor {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.0, self.1)
    }
}

impl<'c> ClusterVersion<'c> {
    /// Newest first.
    pub fn history(self) -> impl DoubleEndedIterator<Item = Update<'c>> + ExactSizeIterator + use<'c> {
        self.0.at("status.history").items().map(Update)
    }

    pub fn latest(self) -> Option<Update<'c>> {
        self.history().next()
    }

    pub fn last_completed(self) -> Option<Update<'c>> {
        self.history().find(|update| update.is_completed())
    }

    /// The version that the cluster-version operator is applying, or keeping applied.
    pub fn desired(self) -> &'c str {
        self.0.at("status.desired.version").text().or(self.latest().map(Update::version)).unwrap_or_default()
    }

    /// Whether the latest entry returns to an older release after one that never completed.
    pub fn is_rolling_back(self) -> bool {
        let mut history = self.history();
        let (Some(latest), Some(before)) = (history.next(), history.next()) else { return false };
        !before.is_completed()
            && latest.version() != before.version()
            && history.any(|older| older.version() == latest.version())
    }
}

impl<'c> Update<'c> {
    pub fn version(self) -> &'c str {
        self.0.get("version").str()
    }

    pub fn is_completed(self) -> bool {
        self.0.get("state").str() == "Completed"
    }

    pub fn started(self) -> Option<Time> {
        self.0.get("startedTime").time()
    }

    /// When it completed, or when another target replaced it.
    pub fn ended(self) -> Option<Time> {
        self.0.get("completionTime").time()
    }
}
