//! The certificates that will not be rotated in time.

use itertools::Itertools;
use mustsee_base::Span;

use crate::decode::{self, Certificate};
use crate::openshift::namespaces;
use crate::{Cluster, Object, kinds};
use lazy_regex::regex;

impl Cluster {
    /// Each `tls.crt` that had expired at capture time or was close to it, with its Secret.
    pub fn ending_certificates(&self) -> Vec<(Object<'_>, Certificate)> {
        let is_old_revision = |secret: Object<'_>| regex!("-[0-9]+$").is_match(secret.name());
        let secrets = self.all(kinds::SECRET).filter(|secret| {
            self.capture().is_some() && secret.text().contains("tls.crt") && !is_old_revision(*secret)
        });
        let ending = secrets.filter_map(|secret| {
            let leaf = decode::certificates(&decode::base64_text(secret.at("data").get("tls.crt").str())?)
                .into_iter()
                .next()?;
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
