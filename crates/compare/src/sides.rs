//! The two clusters, and how they relate as wholes.

use mustsee_api::{Time, count_of};
use mustsee_cluster::Cluster;

use crate::names::Names;

/// Index 0 is the working cluster, and 1 the broken one.
pub(crate) struct Sides<'c> {
    pub clusters: [&'c Cluster; 2],
    pub names: [Names; 2],
    pub is_same_cluster: bool,
    /// Both values, when they differ.
    pub releases: Option<[&'c str; 2]>,
    pub platforms: Option<[&'c str; 2]>,
}

impl<'c> Sides<'c> {
    pub fn new(clusters: [&'c Cluster; 2]) -> Sides<'c> {
        let both = |fact: fn(&'c Cluster) -> Option<&'c str>| Some([fact(clusters[0])?, fact(clusters[1])?]);
        let differ = |[working, broken]: &[&str; 2]| working != broken;
        Sides {
            clusters,
            names: clusters.map(Names::learn),
            is_same_cluster: both(|cluster| cluster.version()?.0.at("spec.clusterID").text())
                .is_some_and(|ids| !differ(&ids)),
            releases: both(|cluster| Some(cluster.version()?.desired())).filter(differ),
            platforms: both(Cluster::platform).filter(differ),
        }
    }

    /// When a side finished installing.
    pub fn installed(&self, side: usize) -> Option<Time> {
        self.clusters[side].version()?.history().next_back()?.ended()
    }

    pub fn notes(&self, working_count: usize) -> Vec<String> {
        let [before, after] = self.clusters.map(Cluster::now);
        let captures = self.is_same_cluster.then(|| match after - before {
            gap if gap.0 < 0 => format!(
                "These are two captures of one cluster, but the working one is {} later. Swap sides to read \
                 them as before and after.",
                gap.abs()
            ),
            gap => {
                format!("These are two captures of one cluster, {gap} apart: read them as before and after.")
            }
        });
        let releases = self.releases.map(|[working, broken]| {
            format!(
                "The releases differ ({working} and {broken}), so most of what the release ships is \
                 expected to differ, and real drift can hide in it."
            )
        });
        let platforms = self.platforms.map(|[working, broken]| {
            format!(
                "The platforms differ ({working} and {broken}), so what concerns the platform is expected \
                 to differ."
            )
        });
        let peers = (working_count > 1).then(|| {
            format!(
                "What varies among the {} counts as expected.",
                count_of(working_count, "working cluster")
            )
        });
        [captures, releases, platforms, peers].into_iter().flatten().collect()
    }
}
