//! What a file's path says about it, in each layout that bundles come in.

use mustsee_base::tree_start;
use mustsee_bundle::MemberId;

use crate::kinds::{self, Kind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// No objects: logs, or what a gather left when it failed.
    #[default]
    Text,
    /// The tables that `oc get` prints.
    Pasted,
    /// Objects from `oc get -o yaml` or `kubectl cluster-info dump`, saved under any names.
    LooseFiles,
    /// What the installer gathers when bootstrap fails.
    LogBundle,
    SosReport,
    /// OpenShift CI's `gather-extra`, whose lists span all namespaces.
    CiArtifacts,
    Insights,
    SupportBundle,
    /// The tree of `oc adm inspect`, which a must-gather is made of.
    Inspect,
}

#[derive(Clone, Debug)]
pub struct PodLog {
    pub container: String,
    pub age: LogAge,
    pub member: MemberId,
}

/// Oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogAge {
    Rotated,
    Previous,
    Current,
}

/// What is known of a file of objects before it is read.
#[derive(Default)]
pub(crate) struct Location<'p> {
    pub layout: Layout,
    /// The kind of its objects, for those that do not state one.
    pub kind: Option<Kind<'static>>,
    pub namespace: Option<&'p str>,
}

impl Layout {
    pub fn name(self) -> &'static str {
        match self {
            Layout::Text => "text files",
            Layout::Pasted => "pasted output (partial)",
            Layout::LooseFiles => "loose files",
            Layout::LogBundle => "installer log bundle",
            Layout::SosReport => "sosreport",
            Layout::CiArtifacts => "CI artifacts",
            Layout::Insights => "Insights archive",
            Layout::SupportBundle => "support bundle",
            Layout::Inspect => "must-gather",
        }
    }
}

impl<'p> Location<'p> {
    pub fn of(path: &'p str) -> Location<'p> {
        let stem = path.trim_end_matches(".gz");
        let stem =
            [".yaml", ".yml", ".json"].iter().find_map(|ending| stem.strip_suffix(ending)).unwrap_or(stem);
        let parts: Vec<&str> = stem.split('/').collect();
        let located =
            |layout, kind: &str, namespace| Location { layout, kind: kind_of_folder(kind), namespace };
        let inspected = |group: &str, plural: &str, namespace| {
            let kind = kinds::KNOWN.iter().copied().find(|kind| {
                kind.group == if group == "core" { "" } else { group } && kind.plural() == plural
            });
            Location { layout: Layout::Inspect, kind, namespace }
        };
        match parts[..] {
            [.., "cluster-scoped-resources", group, plural]
            | [.., "cluster-scoped-resources", group, plural, _] => inspected(group, plural, None),
            [.., "conditional", "namespaces", namespace, kind, _]
            | [.., "conditional", "namespaces", namespace, kind, _, _] => {
                located(Layout::Insights, kind, Some(namespace))
            }
            [.., "namespaces", namespace, "pods", _, _] => inspected("core", "pods", Some(namespace)),
            [.., "namespaces", namespace, group, plural]
            | [.., "namespaces", namespace, group, plural, _] => inspected(group, plural, Some(namespace)),
            [.., "namespaces", namespace, name] if namespace == name => inspected("core", "namespaces", None),
            [.., "cluster-resources", kind] => located(Layout::SupportBundle, kind, None),
            [.., "cluster-resources", kind, namespace] => {
                located(Layout::SupportBundle, kind, Some(namespace))
            }
            [.., "config", "clusteroperator", _, _, namespace, _] => {
                located(Layout::Insights, "", Some(namespace))
            }
            [.., "config", "clusteroperator", _, _, _] => located(Layout::Insights, "", None),
            [.., "config", "storage", kind, _] | [.., "config", kind, _] | [.., "config", kind] => {
                located(Layout::Insights, kind, None)
            }
            [.., "config", kind, namespace, _] | [.., kind @ ("events" | "machinesets"), namespace] => {
                located(Layout::Insights, kind, Some(namespace))
            }
            [.., "gather-extra", "artifacts", name] => located(Layout::CiArtifacts, name, None),
            [.., name] => located(Layout::LooseFiles, name, None),
            [] => Location::default(),
        }
    }
}

/// The deepest folder that holds all `paths`, but none inside the tree of `oc adm inspect`.
pub(crate) fn common_folder<'p>(paths: impl Iterator<Item = &'p str>) -> &'p str {
    let folder = |path: &'p str| &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let common = paths.map(folder).reduce(|mut common, other| {
        while !other.starts_with(common) {
            common = folder(&common[..common.len() - 1]);
        }
        common
    });
    let common = common.unwrap_or_default();
    &common[..tree_start(common).unwrap_or(common.len())]
}

fn kind_of_folder(name: &str) -> Option<Kind<'static>> {
    match name {
        "version" => Some(kinds::CLUSTER_VERSION),
        "pdbs" => Some(kinds::BUDGET),
        "crd" => Some(kinds::CRD),
        "pvcs" => Some(kinds::CLAIM),
        "pvs" => Some(kinds::VOLUME),
        other => kinds::by_name(other),
    }
}

/// The namespace, pod, container and age of the container log at `path`.
pub(crate) fn pod_log(path: &str) -> Option<(&str, &str, &str, LogAge)> {
    if !path.contains(".log") && !path.ends_with("/logs.txt") {
        return None;
    }
    let age = |name: &str| if name.contains("previous") { LogAge::Previous } else { LogAge::Current };
    let parts: Vec<&str> = path.split('/').collect();
    match parts[..] {
        [.., "namespaces", namespace, "pods", pod, _, container, "logs", "rotated", _] => {
            Some((namespace, pod, container, LogAge::Rotated))
        }
        [.., "namespaces", namespace, "pods", pod, _, container, "logs", name] => {
            Some((namespace, pod, container, age(name)))
        }
        [.., "config", "pod", namespace, "logs", pod, name] | [.., "pods", "logs", namespace, pod, name] => {
            let container = name.split(['_', '.']).next()?.trim_end_matches("-previous");
            Some((namespace, pod, container, age(name)))
        }
        [.., "conditional", "namespaces", namespace, "pods", pod, "containers", container, age_folder, _] => {
            Some((namespace, pod, container, age(age_folder)))
        }
        [.., "namespaces", namespace, "pods", pod, container, name @ ("current.log" | "previous.log")] => {
            Some((namespace, pod, container, age(name)))
        }
        // `kubectl cluster-info dump` puts all of a pod's containers in one file.
        [.., namespace, pod, "logs.txt"] => Some((namespace, pod, "", LogAge::Current)),
        [.., "pods", name] => match name.split_once(".log")?.0.split('_').collect::<Vec<_>>()[..] {
            [namespace, pod, container] => Some((namespace, pod, container, LogAge::Current)),
            [namespace, pod, container, "previous"] => Some((namespace, pod, container, LogAge::Previous)),
            _ => None,
        },
        _ => None,
    }
}

/// Archives that a gather puts beside its objects. They hold node dumps or earlier states of the
/// cluster, which must not be mixed into the current one.
pub(crate) fn is_side_archive(path: &str) -> bool {
    let is_side_folder = |folder: &str| matches!(folder, "insights-data" | "network_logs" | "metrics");
    let folders = || path.rsplit('/').skip(1);
    folders().any(is_side_folder) || folders().skip(1).any(|folder| folder == "nodes")
}

/// A kubelet's own list of its pods, and the trace of the script that fetched it. Both print objects
/// that are no part of the collected cluster.
pub(crate) fn is_node_dump(path: &str) -> bool {
    path.ends_with("/pods_info.json") || path.ends_with("nodes/debug")
}
