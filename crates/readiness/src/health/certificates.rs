//! The certificates that a person must renew.

use super::prelude::*;

const SOON: Span = Span::days(60);
const URGENT: Span = Span::days(14);

pub fn part(cluster: &Cluster) -> Part {
    let mut part = Part::new("Certificates");
    let own = cluster.own_certificates();
    if own.is_empty() && !cluster.has(kinds::INGRESS_CONTROLLER) {
        return part.without(
            "The IngressControllers, which name the certificate of the routes, were not collected.",
        );
    }
    let mut rows = Vec::new();
    for own in
        own.iter().sorted_by_key(|own| own.certificate.as_ref().map(|certificate| certificate.not_after))
    {
        let Some(certificate) = &own.certificate else {
            part.lacks(format!("{} was not collected, so its end is unknown.", own.holder));
            continue;
        };
        let (left, end) = (certificate.not_after - cluster.now(), certificate.not_after.format("%Y-%m-%d"));
        let severity = if left < URGENT { High } else { Medium };
        let shown =
            if left.0 < 0 { "expired".to_owned() } else { format!("{} days", left.0 / Span::days(1).0) };
        let health = if left < SOON { severity.health() } else { Health::Good };
        rows.push(row(
            LinkTarget::Object(own.holder.clone()),
            health,
            [own.holder.to_string(), own.purpose.to_owned(), end.clone(), shown],
        ));
        let item = match () {
            _ if left < SOON => Item::new(severity, &own.holder, format!("The certificate in {} {} on {end}", own.holder, if left.0 < 0 { "expired" } else { "expires" }))
                .detail("No operator renews it, and clients refuse it once it has expired.")
                .remedy("Get a new one from its issuer, and replace it in that object. Changing a CA bundle can reboot the nodes."),
            _ if own.holder.name == "router-certs-default" => Item::new(Low, &own.holder, "Routes are served with the certificate that the installation generated")
                .detail(format!("Browsers do not trust it, and it ends on {end} without being renewed."))
                .remedy("Put a wildcard certificate from your own CA in a Secret in openshift-ingress, and name it in the IngressController's `spec.defaultCertificate`."),
            _ => continue,
        };
        let dates =
            commands::certificate_dates(&own.holder).filter(|_| own.holder.kind == kinds::SECRET.name);
        part.add(item.confirm("Read its dates", dates).citing([own.named_by.cite()]));
    }
    if let Some(first) = rows.first() {
        part.summarise(format!(
            "You must renew {} yourself, next by {}.",
            count_of(rows.len(), "certificate"),
            first.cells[2]
        ));
    }
    part.table("Certificates that no operator renews", &["OBJECT", "USED FOR", "EXPIRES", "LEFT"], rows);
    let is_rotated = |secret: &Object<'_>| {
        is_platform(secret.namespace()) && own.iter().all(|own| own.holder != *secret.subject())
    };
    let rotated =
        cluster.all(kinds::SECRET).filter(is_rotated).filter(|secret| secret.mentions("tls.crt")).count();
    part.fact(
        "Other certificates in the platform's Secrets, which its operators manage",
        if rotated > 0 { rotated.to_string() } else { String::new() },
    );
    part.lacks("The certificates of your own routes and applications are not checked.");
    part
}
