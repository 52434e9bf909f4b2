//! The certificates that a person must renew, and those that will not be rotated in time.

use itertools::Itertools;
use mustsee_base::{Span, Subject};

use crate::decode::{self, Certificate};
use crate::openshift::namespaces;
use crate::{Cluster, Field, Kind, Object, kinds};
use lazy_regex::regex;

/// A certificate that no operator rotates.
pub struct OwnCertificate<'c> {
    pub purpose: &'static str,
    /// The Secret or ConfigMap, which need not have been collected.
    pub holder: Subject,
    pub named_by: Field<'c>,
    /// Of a CA bundle, the one that lasts longest: a bundle keeps old ones on purpose.
    pub certificate: Option<Certificate>,
}

/// The fields of the cluster's configuration that name a Secret or ConfigMap in openshift-config. `*` is every item.
const NAMED: [(Kind<'static>, &str, Kind<'static>, &str); 9] = [
    (
        kinds::API_SERVER_CONFIG,
        "spec.servingCerts.namedCertificates.*.servingCertificate",
        kinds::SECRET,
        "The API server",
    ),
    (kinds::API_SERVER_CONFIG, "spec.clientCA", kinds::CONFIG_MAP, "The CA of API clients"),
    (
        kinds::INGRESS_CONFIG,
        "spec.componentRoutes.*.servingCertKeyPairSecret",
        kinds::SECRET,
        "A route of the platform",
    ),
    (kinds::INGRESS_CONTROLLER, "spec.clientTLS.clientCA", kinds::CONFIG_MAP, "The CA of router clients"),
    (kinds::PROXY, "spec.trustedCA", kinds::CONFIG_MAP, "The cluster's trusted CAs"),
    (kinds::IMAGE_CONFIG, "spec.additionalTrustedCA", kinds::CONFIG_MAP, "The CAs of registries"),
    (kinds::OAUTH, "spec.identityProviders.*.*.ca", kinds::CONFIG_MAP, "The CA of an identity provider"),
    (
        kinds::OAUTH,
        "spec.identityProviders.*.*.tlsClientCert",
        kinds::SECRET,
        "The client of an identity provider",
    ),
    (
        kinds::AUTHENTICATION_CONFIG,
        "spec.oidcProviders.*.issuer.issuerCertificateAuthority",
        kinds::CONFIG_MAP,
        "The CA of an identity provider",
    ),
];

fn certificate_in(holder: Object<'_>) -> Option<Certificate> {
    match holder.kind() {
        kinds::SECRET => decode::certificates(&decode::base64_text(holder.at("data").get("tls.crt").str())?)
            .into_iter()
            .next(),
        _ => {
            let all = holder.at("data").entries().flat_map(|(_, text)| decode::certificates(text.str()));
            all.max_by_key(|certificate| certificate.not_after)
        }
    }
}

impl Cluster {
    pub fn own_certificates<'c>(&'c self) -> Vec<OwnCertificate<'c>> {
        let own = |purpose, holder: Subject, named_by| OwnCertificate {
            certificate: self.find(&holder).and_then(certificate_in),
            purpose,
            holder,
            named_by,
        };
        // The ingress operator makes a default certificate once, and never renews it.
        let routers = self.all(kinds::INGRESS_CONTROLLER).map(|controller| {
            let named = controller.at("spec.defaultCertificate.name");
            let (purpose, name) = match named.text() {
                Some(name) => ("Routes", name.to_owned()),
                None => ("Routes (generated)", format!("router-certs-{}", controller.name())),
            };
            own(
                purpose,
                kinds::SECRET.subject(namespaces::INGRESS, &name),
                named.or(controller.at("metadata.name")),
            )
        });
        let named = NAMED.into_iter().flat_map(|(kind, path, holder, purpose)| {
            let names = self
                .all(kind)
                .flat_map(move |object| object.root().select(path, |_| true))
                .map(|field| field.get("name"));
            names.filter_map(move |name| {
                Some(own(purpose, holder.subject(namespaces::CONFIG, name.text()?), name))
            })
        });
        routers.chain(named).unique_by(|own| own.holder.clone()).collect()
    }

    /// Each `tls.crt` that had expired at capture time or was close to it, with its Secret.
    pub fn ending_certificates(&self) -> Vec<(Object<'_>, Certificate)> {
        let is_old_revision = |secret: Object<'_>| regex!("-[0-9]+$").is_match(secret.name());
        let secrets = self.all(kinds::SECRET).filter(|secret| {
            self.capture().is_some() && secret.mentions("tls.crt") && !is_old_revision(*secret)
        });
        let ending = secrets.filter_map(|secret| {
            let leaf = certificate_in(secret)?;
            let (life, left) = (leaf.not_after - leaf.not_before, leaf.not_after - self.now());
            // Operators rotate theirs before the last fifth of its life.
            let is_overdue = life > Span::days(7) && left < Span::days(14) && left.0 * 20 < life.0;
            (left.0 < 0 || is_overdue).then_some((secret, leaf))
        });
        // A custom certificate is copied from where its owner put it.
        let is_copy =
            |secret: &Object<'_>| ![namespaces::CONFIG, namespaces::INGRESS].contains(&secret.namespace());
        ending
            .sorted_by_key(|(secret, leaf)| (leaf.not_after, is_copy(secret)))
            .unique_by(|(_, leaf)| leaf.not_after.0)
            .collect()
    }
}
