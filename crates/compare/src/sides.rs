//! The two clusters, and how they relate as wholes.

use mustsee_api::{Span, Time, count_of};
use mustsee_cluster::kube::Minor;
use mustsee_cluster::{Cluster, find_in_any_case, kinds};

use crate::delta::ComparedTexts;
use crate::names::Names;

/// Installation keeps creating objects for a while after it is called complete.
const SETTLING: Span = Span::minutes(10);

/// The words by which a platform goes, besides its own name.
const PLATFORM_WORDS: [(&str, &[&str]); 6] = [
    ("aws", &["amazon", "ebs.csi"]),
    ("gcp", &["gce", "gcs", "google", "gke.io"]),
    ("vsphere", &["vmware", "vcenter"]),
    ("openstack", &["cinder", "manila"]),
    ("baremetal", &["metal3", "kni-infra"]),
    ("ibmcloud", &["ibm"]),
];

/// Index 0 is the working cluster, and 1 the broken one.
pub(crate) struct Sides<'c> {
    pub clusters: [&'c Cluster; 2],
    /// What may differ between the two for a reason.
    pub names: [Names; 2],
    pub is_same_cluster: bool,
    /// Both values, when they differ.
    pub releases: Option<[&'c str; 2]>,
    pub platforms: Option<[&'c str; 2]>,
    /// Within one minor version, releases differ in little but their images.
    pub has_other_minor: bool,
    pub compared_texts: ComparedTexts,
    platform_words: Vec<String>,
}

impl<'c> Sides<'c> {
    pub fn new(clusters: [&'c Cluster; 2]) -> Sides<'c> {
        let both = |fact: fn(&'c Cluster) -> Option<&'c str>| Some([fact(clusters[0])?, fact(clusters[1])?]);
        let differ = |[working, broken]: &[&str; 2]| working != broken;
        let is_same_cluster = clusters[0].is_same_cluster(clusters[1]);
        let releases = both(|cluster| Some(cluster.version()?.desired())).filter(differ);
        let platforms = both(Cluster::platform).filter(|pair| differ(pair) && !is_same_cluster);
        let names = platforms.iter().flatten().map(|name| name.to_lowercase());
        let platform_words = names.filter(|name| name != "none" && name != "external").flat_map(|name| {
            let others = PLATFORM_WORDS.iter().filter(|(platform, _)| *platform == name);
            let others: Vec<_> =
                others.flat_map(|(_, words)| *words).map(|word| (*word).to_owned()).collect();
            others.into_iter().chain([name])
        });
        Sides {
            clusters,
            names: clusters.map(|cluster| Names::learn(cluster, !is_same_cluster, releases.is_some())),
            is_same_cluster,
            has_other_minor: releases
                .is_some_and(|[working, broken]| Minor::parse(working) != Minor::parse(broken)),
            releases,
            platforms,
            compared_texts: ComparedTexts::default(),
            platform_words: platform_words.collect(),
        }
    }

    /// Whether the platforms differ, and `text` names one of the two.
    pub fn names_platform(&self, text: &str) -> bool {
        self.platform_words.iter().any(|word| find_in_any_case(text.as_bytes(), word.as_bytes()).is_some())
    }

    pub fn is_after_install(&self, side: usize, at: Option<Time>) -> bool {
        at.zip(self.clusters[side].installed_at()).is_some_and(|(at, installed)| at >= installed + SETTLING)
    }

    /// A side in a sentence.
    pub fn name(&self, side: usize) -> &'static str {
        side_names(self.is_same_cluster)[side]
    }

    pub fn notes(&self, working_count: usize) -> Vec<String> {
        let [before, after] = self.clusters.map(Cluster::now);
        let captures = self.is_same_cluster.then(|| match after - before {
            gap if gap.0 < 0 => format!(
                "These are two captures of one cluster, but Before was taken {} later than After. Swap \
                 the two to read them in order.",
                gap.abs()
            ),
            gap => format!("These are two captures of one cluster, {gap} apart."),
        });
        let releases = self.releases.map(|[working, broken]| {
            let rest = if self.has_other_minor { " Other differences in the platform's own objects rank low, unless someone made them." } else { "" };
            format!("The releases differ ({working} and {broken}), so images and versions are expected to differ.{rest}")
        });
        let platforms = self.platforms.map(|[working, broken]| {
            format!(
                "The platforms differ ({working} and {broken}), so differences that come with a platform rank low."
            )
        });
        let peers = (working_count > 1).then(|| {
            format!(
                "A value that any of the {} has counts as expected.",
                count_of(working_count, "working cluster")
            )
        });
        [captures, releases, platforms, peers].into_iter().flatten().collect()
    }

    /// Why a short list of differences would be no all-clear. `paired` objects stand on both sides.
    pub fn warnings(&self, paired: usize) -> Vec<String> {
        let counts = self.clusters.map(|cluster| {
            cluster.objects().filter(|object| object.kind().name != kinds::EVENT.name).count()
        });
        let damage = [0, 1].map(|side| {
            let (cluster, name) = (self.clusters[side], self.name(side));
            match cluster.unreadable().len() {
                _ if counts[side] == 0 => {
                    Some(format!("Nothing was compared: {name} holds no cluster's objects."))
                }
                _ if cluster.is_cut_short() => {
                    Some(format!("Differences may be missing: {name} is cut short."))
                }
                0 => None,
                files => Some(format!(
                    "Differences may be missing: {} of {name} could not be read in full.",
                    count_of(files, "file")
                )),
            }
        });
        let thin = (!counts.contains(&0) && paired * 2 < counts[1]).then(|| {
            format!(
                "Only {paired} of the {} in {} have a counterpart in {}.",
                count_of(counts[1], "object"),
                self.name(1),
                self.name(0)
            )
        });
        damage.into_iter().chain([thin]).flatten().collect()
    }
}

pub(crate) fn side_names(is_same_cluster: bool) -> [&'static str; 2] {
    if is_same_cluster {
        ["the Before capture", "the After capture"]
    } else {
        ["the working input", "the broken input"]
    }
}
