//! How many objects of a resource the API server stores. A resource that is served has a series, even at zero.

use mustsee_api::Source;
use mustsee_cluster::{Cluster, Kind, Presence, kinds};

use super::series::{Metric, Origin, Series};
use super::vector::Bounds;

const EGRESS_IPS: &str = "egressips.k8s.ovn.org";

/// `resources` are those that the selector names. If it `has_matcher` and names none, it may mean any.
pub fn storage_objects<'c>(
    cluster: &'c Cluster,
    resources: Option<Vec<String>>,
    has_matcher: bool,
) -> Option<Metric<'c>> {
    let mut metric = Metric::default();
    let Some(resources) = resources else {
        // Queries use the bare metric only to have a series at all.
        let version = cluster.version().filter(|_| !has_matcher)?.0.at("metadata.name");
        metric.series.push(Series::new(
            [("resource", "clusterversions.config.openshift.io")],
            Bounds::exactly(1.0),
            Origin::Field(version),
        ));
        return Some(Metric { unseen: Some(Bounds::at_least(0)), ..metric });
    };
    for resource in resources {
        match count(cluster, &resource) {
            Count::Served(count, source) => {
                metric.series.push(Series::new([("resource", &*resource)], count, Origin::File(source)))
            }
            Count::NotServed(list) => metric.list = Some(list),
            Count::Unknown => metric.unseen = Some(Bounds::at_least(0)),
        }
    }
    Some(metric)
}

pub fn egress_ips(cluster: &Cluster) -> Option<Metric<'_>> {
    let Count::Served(count, source) = count(cluster, EGRESS_IPS) else { return None };
    Some(Metric { series: vec![Series::new([], count, Origin::File(source))], ..Metric::default() })
}

enum Count {
    Served(Bounds, Source),
    NotServed(Source),
    Unknown,
}

fn count(cluster: &Cluster, resource: &str) -> Count {
    let (plural, group) = resource.split_once('.').unwrap_or((resource, ""));
    let is_it = |kind: &Kind<'_>| kind.group == group && kind.plural() == plural;
    let definition = cluster.presence(kinds::CRD, "", resource);
    let defined = match &definition {
        Presence::Present(crd) => Some(Kind::new(group, crd.at("spec.names.kind").str())),
        _ => None,
    };
    let kind = defined.or_else(|| cluster.kinds().chain(cluster.listed_kinds()).find(is_it));
    let objects = kind.map_or(0, |kind| cluster.all(kind).len());
    let first = kind.and_then(|kind| cluster.all(kind).next());
    let is_cluster_scoped = match &definition {
        Presence::Present(crd) => crd.at("spec.scope").str() == "Cluster",
        _ => kind.is_some_and(Kind::is_cluster_scoped),
    };
    let list = kind.filter(|_| is_cluster_scoped).and_then(|kind| cluster.complete_list(kind, ""));
    let exactly = Bounds::exactly(objects as f64);
    if let Some((count, source)) = list
        .map(|list| (exactly, first.map_or(list, |first| first.cite())))
        .or_else(|| from_text_files(cluster, resource))
    {
        return Count::Served(count, source);
    }
    // Only a group of Kubernetes' own is served without a CRD.
    let needs_definition = group.contains('.') && !group.ends_with(".k8s.io");
    match (definition, first) {
        (Presence::Present(crd), _)
            if kind.is_some_and(|kind| is_cluster_scoped && cluster.asked_for_all(kind, "")) =>
        {
            Count::Served(exactly, crd.cite())
        }
        (_, Some(first)) => Count::Served(Bounds::at_least(objects), first.cite()),
        (Presence::Present(crd), None) => group_is_empty(cluster, group)
            .map_or(Count::Served(Bounds::at_least(0), crd.cite()), |source| Count::Served(exactly, source)),
        (Presence::Absent(list), None) if needs_definition => Count::NotServed(list),
        _ if needs_definition && cluster.asked_for_all(kinds::CRD, "") => cluster
            .all(kinds::CRD)
            .next()
            .map_or(Count::Unknown, |crd| Count::NotServed(Source::file(crd.path()))),
        _ => Count::Unknown,
    }
}

/// The gather counts etcd's keys by API group, and leaves out a group that has none.
fn group_is_empty(cluster: &Cluster, group: &str) -> Option<Source> {
    let file = cluster.files_at("etcd_info/object_count.json").next()?;
    let counts = cluster.json(file).filter(|counts| !counts.get("config.openshift.io").is_null())?;
    counts.get(group).is_null().then(|| Source::file(&file.path))
}

fn from_text_files(cluster: &Cluster, resource: &str) -> Option<(Bounds, Source)> {
    let line_of = |path, words| {
        Some(cluster.cite_file(cluster.files_at(path).next()?, words)).filter(|line| line.text.is_some())
    };
    match resource {
        "networkpolicies.networking.k8s.io" => {
            let line = line_of("network_logs/cluster_scale", "network policies amount:")?;
            Some((Bounds::exactly(line.text.as_ref()?.rsplit(' ').next()?.parse().ok()?), line))
        }
        "network-attachment-definitions.k8s.cni.cncf.io" => {
            let none = line_of("network_logs/net-attach-def", "No resources found")
                .map(|line| (Bounds::exactly(0.0), line));
            none.or_else(|| {
                line_of("network_logs/net-attach-def", "NetworkAttachmentDefinition")
                    .map(|line| (Bounds::at_least(1), line))
            })
        }
        _ => None,
    }
}
