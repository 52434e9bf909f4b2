//! The cloud credential operator's demands before a minor update.

use mustsee_cluster::{Cluster, Field};

use super::prelude::*;

const PREPARED_FOR: &str = "cloudcredential.openshift.io/upgradeable-to";
/// In `kube-system`, by platform. Other platforms have manual credentials, or none.
const ROOT_SECRETS: [(&str, &str); 7] = [
    ("AWS", "aws-creds"),
    ("Azure", "azure-credentials"),
    ("GCP", "gcp-credentials"),
    ("KubeVirt", "kubevirt-credentials"),
    ("OpenStack", "openstack-credentials"),
    ("VSphere", "vsphere-creds"),
    ("oVirt", "ovirt-credentials"),
];

fn root_secret(cluster: &Cluster) -> Option<&'static str> {
    ROOT_SECRETS.iter().find(|(platform, _)| Some(*platform) == cluster.platform()).map(|(_, name)| *name)
}

/// The mode as the operator's metric names it, and the field that shows it.
pub fn mode(cluster: &Cluster) -> Option<(&'static str, Field<'_>)> {
    let stated = cluster.config(kinds::CLOUD_CREDENTIAL)?.at("spec.credentialsMode");
    if stated.str() == "Manual" {
        let has_issuer =
            !cluster.config(kinds::AUTHENTICATION_CONFIG)?.at("spec.serviceAccountIssuer").is_empty();
        return Some((if has_issuer { "manualpodidentity" } else { "manual" }, stated));
    }
    let Some(name) = root_secret(cluster) else { return cluster.platform().map(|_| ("unknown", stated)) };
    let annotation = match cluster.presence(kinds::SECRET, "kube-system", name) {
        Presence::Present(secret) => secret.annotation("cloudcredential.openshift.io/mode"),
        Presence::Absent(_) => return Some(("credsremoved", stated)),
        Presence::NotCollected => return None,
    };
    let mode = [("mint", "mint"), ("passthrough", "passthrough"), ("insufficient", "degraded")]
        .into_iter()
        .find(|(word, _)| *word == annotation.str());
    Some((mode.map_or("unknown", |(_, mode)| mode), annotation))
}

pub fn check(plan: &Plan<'_>, found: &mut Found) {
    let cluster = plan.cluster;
    if cluster.platform().is_none() {
        return found.lacks("Infrastructure", "oc get infrastructure cluster -o yaml");
    }
    let is_manual = cluster
        .config(kinds::CLOUD_CREDENTIAL)
        .is_some_and(|config| config.at("spec.credentialsMode").str() == "Manual");
    let secret = root_secret(cluster);
    if cluster.topology() == Topology::Hosted || (secret.is_none() && !is_manual) {
        return found.is_moot();
    }
    let Some(config) = cluster.config(kinds::CLOUD_CREDENTIAL) else {
        return found.lacks("CloudCredential", "oc get cloudcredential cluster -o yaml");
    };
    let (mode, prepared) = (config.at("spec.credentialsMode"), config.annotation(PREPARED_FOR));
    let Some(minor) = plan.minors.iter().find(|&&minor| Minor::parse(&prepared.to_string()) < Some(minor))
    else {
        return;
    };
    let annotate = commands::on(config.subject(), "annotate", &format!("--overwrite {PREPARED_FOR}={minor}"));
    if mode.str() == "Manual" {
        let state = prepared.text().map_or(format!("The annotation `{PREPARED_FOR}` is not set."), |old| {
            format!("They are marked as prepared for {}.", brief(old))
        });
        // Only on the platforms that it manages does the operator refuse the update.
        let item = Item::new(
            if secret.is_some() { Blocker } else { Warning },
            config.subject(),
            format!("The manual cloud credentials are not prepared for {minor}"),
        )
        .detail(state);
        let item = item.remedy(format!("Update the cloud's roles and the Secrets for the CredentialsRequests of {minor}, then set the annotation."));
        return found.add(
            item.fix("Mark them as prepared", Fix::of(annotate, "An update that waits on this starts at once, and operators fail if their roles lack a permission.", "Remove the annotation. That does not stop an update that has started."))
                .citing([mode.cite()])
                .citing(prepared.text().map(|_| prepared.cite())),
        );
    }
    let Some(secret) = secret else { return };
    let has_word = cluster
        .operator("cloud-credential")
        .is_some_and(|operator| operator.0.condition("Upgradeable").is_some());
    match cluster.presence(kinds::SECRET, "kube-system", secret) {
        Presence::Absent(list) => {
            let item = Item::new(
                Blocker,
                &kinds::SECRET.subject("kube-system", secret),
                format!("The root credential kube-system/{secret} was removed, and {minor} needs it"),
            );
            let item = item
                .detail("Outside manual mode, the operator makes the credentials of a new release from it.")
                .remedy("Create the Secret again for the update.");
            found.add(
                item.confirm(
                    "Read the operator's message",
                    oc!("oc describe clusteroperator/cloud-credential"),
                )
                .citing([list, mode.cite()]),
            );
        }
        Presence::NotCollected if !has_word => {
            found.lacks("list of kube-system's Secrets", "oc adm inspect ns/kube-system")
        }
        _ => {}
    }
}
