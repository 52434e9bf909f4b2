//! Whether a cluster that pulls its releases from a mirror can verify the target.

use mustsee_cluster::Field;

use super::prelude::*;

pub fn check(plan: &Plan<'_>, found: &mut Found) {
    let Some((version, mirror)) = plan.cluster.version().zip(mirror_rule(plan)) else {
        return found.is_moot();
    };
    let to = plan.to.to_string();
    found.cannot_tell(
        format!("releases come from a mirror, and a capture cannot show whether it holds {to}"),
        None,
    );
    // Red Hat's signature stores are on the same network as its update service.
    let is_connected = version.0.at("spec.upstream").is_empty()
        && version.0.condition_is("RetrievedUpdates", "True").is_some();
    let has_own_store = !version.0.at("spec.signatureStores").is_empty();
    if is_connected
        || has_own_store
        || plan.cluster.complete_list(kinds::CONFIG_MAP, namespaces::CONFIG_MANAGED).is_none()
    {
        return;
    }
    let offers = ["status.availableUpdates.*", "status.conditionalUpdates.*.release"]
        .map(|path| version.0.root().select(path, |_| true));
    let offer = offers.iter().flatten().find(|offer| offer.get("version").str() == to);
    let Some((_, digest)) = offer.and_then(|offer| offer.get("image").str().split_once("@sha256:")) else {
        return;
    };
    let key = format!("sha256-{digest}");
    if !plan.cluster.within(kinds::CONFIG_MAP, namespaces::CONFIG_MANAGED).any(|map| map.mentions(&key)) {
        let item = Item::new(Warning, version.0.subject(), format!("The cluster holds no signature of {to}"))
            .detail("A cluster that cannot reach Red Hat's signature stores refuses a release without one.")
            .remedy("Apply the signature ConfigMap that oc-mirror wrote for this release. Do not force the update.")
            .confirm("List the signatures", oc!("oc -n openshift-config-managed get configmaps -l release.openshift.io/verification-signatures"));
        found.add(item.citing([mirror.cite()]));
    }
}

fn mirror_rule<'c>(plan: &Plan<'c>) -> Option<Field<'c>> {
    let image = plan.cluster.version()?.0.at("status.desired.image").text()?;
    let paths = [
        (kinds::DIGEST_MIRRORS, "spec.imageDigestMirrors.*.source"),
        (kinds::CONTENT_SOURCE_POLICY, "spec.repositoryDigestMirrors.*.source"),
    ];
    let mut sources = paths.into_iter().flat_map(|(kind, path)| {
        plan.cluster.all(kind).flat_map(move |set| set.root().select(path, |_| true))
    });
    sources.find(|source| source.text().is_some_and(|source| image.starts_with(source)))
}
