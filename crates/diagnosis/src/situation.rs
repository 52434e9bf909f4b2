//! Where the cluster stands: its phase, who holds the update, and whether that is stuck or only slow.

use itertools::Itertools;
use mustsee_api::{Identity, Phase, Span, Time};
use mustsee_cluster::kube::{ClusterVersion, Operator, Pool};
use mustsee_cluster::{Cluster, kinds};

/// The cluster-version operator's own limits for a wait, and for an installation the installer's.
const OPERATOR_PATIENCE: Span = Span::minutes(30);
const MACHINE_CONFIG_PATIENCE: Span = Span::minutes(90);
const INSTALL_PATIENCE: Span = Span::minutes(45);

pub(crate) struct Situation<'c> {
    cluster: &'c Cluster,
    pub phase: Phase,
    /// When the installation or update under way began.
    pub started: Option<Time>,
    /// The operators of the lowest run level that has not passed. Later ones only wait.
    pub frontier: Vec<Operator<'c>>,
    /// The frontier has held for longer than is normal.
    pub is_overdue: bool,
}

impl<'c> Situation<'c> {
    pub fn of(cluster: &'c Cluster) -> Situation<'c> {
        let phase = phase(cluster);
        let is_under_way = matches!(phase, Phase::Installing | Phase::Updating | Phase::WorkersUpdating);
        let started =
            cluster.version().and_then(|version| version.latest()?.started()).filter(|_| is_under_way);
        let mut situation = Situation { cluster, phase, started, frontier: Vec::new(), is_overdue: false };
        let operators = cluster.operators().filter(|operator| operator.is_in_release());
        let (passed, held): (Vec<_>, Vec<_>) = operators
            .partition(|&operator| situation.is_updated(operator) && !operator.health().is_troubled());
        match phase {
            // An installation ignores run levels.
            Phase::Installing => {
                situation.frontier = held;
                situation.is_overdue =
                    started.is_some_and(|started| cluster.now() - started > INSTALL_PATIENCE);
            }
            Phase::Updating => {
                // An updated operator that falls ill later does not move the update back.
                let level = held
                    .iter()
                    .filter(|&&operator| !situation.is_updated(operator))
                    .map(|operator| operator.run_level())
                    .min();
                situation.frontier = held
                    .into_iter()
                    .filter(|operator| level.is_none_or(|level| operator.run_level() <= level))
                    .min_set_by_key(|operator| operator.run_level());
                let finishes = passed
                    .iter()
                    .filter_map(|operator| operator.0.condition_is("Progressing", "False")?.since());
                let patience = if level == Some(80) { MACHINE_CONFIG_PATIENCE } else { OPERATOR_PATIENCE };
                let is_called_slow = cluster.version().is_some_and(|version| {
                    version
                        .0
                        .condition("Failing")
                        .is_some_and(|failing| failing.reason() == "SlowClusterOperator")
                });
                situation.is_overdue = is_called_slow
                    || finishes.chain(started).max().is_some_and(|latest| cluster.now() - latest > patience);
            }
            _ => {}
        }
        situation
    }

    /// Whether the operator has reached the release being applied.
    pub fn is_updated(&self, operator: Operator<'_>) -> bool {
        let Some(version) = self.cluster.version() else {
            return mustsee_cluster::kube::Minor::parse(operator.version()) == self.cluster.release();
        };
        // A move to multi-architecture keeps the version; only machine-config's image shows its progress.
        let image = operator.operand_version("operator-image").map(|image| image.str());
        let deployment = self.cluster.get(
            kinds::DEPLOYMENT,
            "openshift-machine-config-operator",
            "machine-config-operator",
        );
        let wanted = deployment.and_then(|deployment| {
            deployment.at("spec.template.spec.containers").item_with("name", "machine-config-operator")
        });
        let has_old_image = operator.0.name() == "machine-config"
            && image.zip(wanted).is_some_and(|(image, wanted)| image != wanted.get("image").str());
        operator.version() == version.desired() && !has_old_image
    }

    pub fn is_changing(&self) -> bool {
        matches!(self.phase, Phase::Installing | Phase::Updating | Phase::WorkersUpdating)
    }

    pub fn identity(&self) -> Identity {
        let cluster = self.cluster;
        let version = cluster.version();
        let config = |kind, path| cluster.config(kind).and_then(|object| object.at(path).text());
        let target = version.and_then(|version| match self.phase {
            Phase::Installing | Phase::Updating => Some(version.desired()),
            Phase::UpdateRefused => version.0.at("spec.desiredUpdate.version").text(),
            _ => None,
        });
        let operators = || {
            cluster
                .operators()
                .map(Operator::version)
                .filter(|version| !version.is_empty())
                .all_equal_value()
                .ok()
        };
        let owned = |text: Option<&str>| text.filter(|text| !text.is_empty()).map(str::to_owned);
        Identity {
            id: owned(version.and_then(|version| version.0.at("spec.clusterID").text())),
            version: owned(
                version.map_or_else(operators, |version| {
                    version.last_completed().map(|update| update.version())
                }),
            ),
            target: owned(target),
            platform: owned(cluster.platform()),
            topology: owned(config(kinds::INFRASTRUCTURE, "status.controlPlaneTopology")),
            network_type: owned(
                config(kinds::NETWORK_CONFIG, "status.networkType")
                    .or(config(kinds::NETWORK_CONFIG, "spec.networkType")),
            ),
            captured_at: cluster.capture().map(|capture| capture.at),
            captured_at_is_estimated: cluster.capture().is_some_and(|capture| capture.is_estimated),
            phase: self.phase,
        }
    }

    /// The phase in a sentence or two.
    pub fn describe(&self) -> String {
        let version = self.cluster.version();
        let desired = version.map_or("a new release", ClusterVersion::desired);
        let age =
            self.started.map(|started| format!(" for {}", self.cluster.now() - started)).unwrap_or_default();
        let holders = crate::text::some_of(self.frontier.iter().map(|operator| operator.0.name()));
        match self.phase {
            Phase::Installing if holders.is_empty() => format!("Installing {desired}{age}."),
            Phase::Installing => format!("Installing {desired}{age}, and waiting for {holders}."),
            Phase::Updating => {
                let action = if version.is_some_and(ClusterVersion::is_rolling_back) {
                    "Rolling back"
                } else {
                    "Updating"
                };
                let Some(level) = self.frontier.first().map(|operator| operator.run_level()) else {
                    return format!("{action} to {desired}{age}. Every operator reports that version.");
                };
                let is_waiting = |operator: &Operator<'_>| {
                    operator.is_in_release() && operator.run_level() > level && !self.is_updated(*operator)
                };
                let waiting = crate::text::some_of(
                    self.cluster.operators().filter(is_waiting).map(|operator| operator.0.name()),
                );
                let rest = if waiting.is_empty() {
                    String::new()
                } else {
                    format!(" Only waiting their turn: {waiting}.")
                };
                let pace = if self.is_overdue { ", for longer than is normal" } else { "" };
                format!("{action} to {desired}{age}. Run level {level} is held by {holders}{pace}.{rest}")
            }
            Phase::UpdateRefused => format!(
                "An update was requested and refused. Nothing of it is applied, and the cluster stays at \
                 {desired}."
            ),
            Phase::WorkersUpdating => {
                let behind = |pool: Pool<'_>| {
                    format!(
                        "{} ({} of {} nodes updated)",
                        pool.0.name(),
                        pool.count("updatedMachineCount"),
                        pool.count("machineCount")
                    )
                };
                format!(
                    "The control plane is at {desired}. Still behind: pool {}.",
                    self.cluster.pools().filter(|pool| pool.is_behind()).map(behind).join(", ")
                )
            }
            Phase::Settled => format!("Settled at {desired}, with no update under way."),
            Phase::Unknown => "The input has no ClusterVersion history, so it does not show whether an \
                               update is under way."
                .to_owned(),
        }
    }
}

fn phase(cluster: &Cluster) -> Phase {
    let Some(version) = cluster.version() else {
        let releases = cluster
            .operators()
            .filter(|operator| operator.is_in_release())
            .filter_map(|operator| mustsee_cluster::kube::Minor::parse(operator.version()));
        return if releases.dedup().count() > 1 { Phase::Updating } else { Phase::Unknown };
    };
    let Some(latest) = version.latest() else { return Phase::Unknown };
    match () {
        _ if version.last_completed().is_none() && version.history().len() == 1 => Phase::Installing,
        _ if refusal(version).is_some()
            && (latest.is_completed() || version.0.condition("ReleaseAccepted").is_none()) =>
        {
            Phase::UpdateRefused
        }
        _ if !latest.is_completed() => Phase::Updating,
        _ if cluster.pools().any(|pool| pool.0.name() != "master" && pool.is_behind()) => {
            Phase::WorkersUpdating
        }
        _ => Phase::Settled,
    }
}

/// The condition that says why a requested release was not accepted. Before 4.10 that is `Failing`.
pub(crate) fn refusal(version: ClusterVersion<'_>) -> Option<mustsee_cluster::kube::Condition<'_>> {
    const REASONS: [&str; 3] =
        ["ImageVerificationFailed", "UpdatePayloadRetrievalFailed", "UpgradePreconditionCheckFailed"];
    let failing =
        version.0.condition_is("Failing", "True").filter(|failing| REASONS.contains(&failing.reason()));
    version.0.condition_is("ReleaseAccepted", "False").or(failing)
}
