//! The names that a kind goes by: singular, plural, short, and with its group.

use mustsee_cluster::{Cluster, Kind, kinds};

const SHORT: &str = "po=pods no=nodes ns=namespaces svc=services ep=endpoints cm=configmaps ev=events pv=persistentvolumes \
     pvc=persistentvolumeclaims sa=serviceaccounts rc=replicationcontrollers deploy=deployments \
     rs=replicasets ds=daemonsets sts=statefulsets cj=cronjobs hpa=horizontalpodautoscalers \
     pdb=poddisruptionbudgets netpol=networkpolicies sc=storageclasses csr=certificatesigningrequests \
     crd=customresourcedefinitions crds=customresourcedefinitions co=clusteroperators mc=machineconfigs \
     mcp=machineconfigpools scc=securitycontextconstraints is=imagestreams dc=deploymentconfigs \
     bc=buildconfigs csv=clusterserviceversions sub=subscriptions ip=installplans quota=resourcequotas";

/// `pods`, or `networks.config.openshift.io`.
pub(crate) fn topic_name(kind: Kind<'_>) -> String {
    if kind.group.is_empty() { kind.plural() } else { format!("{}.{}", kind.plural(), kind.group) }
}

/// Of kinds with one name, the core group's wins, then the one that analysis knows. A known kind that
/// the input lacks is still found, so that its table can say that it was not collected.
pub(crate) fn kind_named<'c>(cluster: &'c Cluster, name: &str) -> Option<Kind<'c>> {
    let name = name.to_lowercase();
    let (name, group) = name.split_once('.').unwrap_or((&name, ""));
    let name =
        SHORT.split_whitespace().find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).unwrap_or(name);
    let all =
        cluster.kinds().chain(kinds::KNOWN.iter().copied()).filter(|kind| kind.group.starts_with(group));
    let named = all.filter(|kind| kind.name.eq_ignore_ascii_case(name) || kind.plural() == name);
    named
        .min_by_key(|&kind| (!cluster.has(kind), !kind.group.is_empty(), !kinds::KNOWN.contains(&kind)))
        .or_else(|| {
            let is_its = |kind: &Kind<'_>| {
                cluster.get(kinds::CRD, "", &topic_name(*kind)).is_some_and(|crd| {
                    crd.at("spec.names.shortNames").items().any(|short| short.str() == name)
                })
            };
            cluster.kinds().find(is_its)
        })
}
