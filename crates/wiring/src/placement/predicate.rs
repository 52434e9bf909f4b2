//! The scheduler's filters, and how a node fares in one.

use crate::hop::Cited;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Predicate {
    Cordon,
    NodeSelector,
    NodeAffinity,
    Taint,
    VolumeZone,
    HostPort,
    PodAntiAffinity,
    PodAffinity,
    TopologySpread,
    Resources,
}

#[derive(Clone)]
pub enum Check<'c> {
    Passes,
    /// The input does not show what the pod asks, or what the node has.
    Unknown,
    Fails {
        /// The taint or the resource, if it is about one.
        what: &'c str,
        /// A clause about the pod, with the values of both sides.
        why: String,
        /// How far the node is from passing. It is compared only between nodes that fail in the same way.
        distance: f64,
        cited: Vec<Cited<'c>>,
    },
}

impl Predicate {
    pub const ALL: [Predicate; 10] = [
        Predicate::Cordon,
        Predicate::NodeSelector,
        Predicate::NodeAffinity,
        Predicate::Taint,
        Predicate::VolumeZone,
        Predicate::HostPort,
        Predicate::PodAntiAffinity,
        Predicate::PodAffinity,
        Predicate::TopologySpread,
        Predicate::Resources,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Predicate::Cordon => "cordon",
            Predicate::NodeSelector => "node selector",
            Predicate::NodeAffinity => "node affinity",
            Predicate::Taint => "taints",
            Predicate::VolumeZone => "volume zone",
            Predicate::HostPort => "host ports",
            Predicate::PodAntiAffinity => "pod anti-affinity",
            Predicate::PodAffinity => "pod affinity",
            Predicate::TopologySpread => "topology spread",
            Predicate::Resources => "resources",
        }
    }

    /// To follow a count of nodes.
    pub(super) fn of_nodes(self, what: &str) -> String {
        match self {
            Predicate::Cordon => "NotReady or cordoned".to_owned(),
            Predicate::NodeSelector | Predicate::NodeAffinity => {
                "not matching its node selector or affinity".to_owned()
            }
            Predicate::Taint => format!("with the taint {what}"),
            Predicate::VolumeZone => "out of its volume's reach".to_owned(),
            Predicate::HostPort => "with its host port in use".to_owned(),
            Predicate::Resources => format!("with too little {what}"),
            _ => format!("ruled out by {}", self.name()),
        }
    }
}

impl<'c> Check<'c> {
    pub(super) fn fails(why: String, cited: impl Into<Vec<Cited<'c>>>) -> Check<'c> {
        Check::Fails { what: "", why, distance: 0.0, cited: cited.into() }
    }

    /// For a check that found nothing wrong in what the input shows.
    pub(super) fn passes_if(is_all_shown: bool) -> Check<'c> {
        if is_all_shown { Check::Passes } else { Check::Unknown }
    }

    pub fn is_failure(&self) -> bool {
        matches!(self, Check::Fails { .. })
    }
}
