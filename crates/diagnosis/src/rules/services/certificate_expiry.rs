//! A certificate has expired, or is about to.

use mustsee_api::Time;
use mustsee_cluster::decode;

use crate::rules::prelude::*;

pub(crate) const RULE: Rule = Rule {
    id: "certificate-expiry",
    explanation: "Judged at capture time. An expired `tls.crt` is a cause when a failing object complains \
                  of that expiry, and otherwise a risk, as is one in the last twentieth of its life. Old \
                  revisions of secrets, CA bundles and short-lived certificates that rotate by themselves \
                  do not count.",
    needs: Needs::Kinds(&[kinds::SECRET]),
    check,
};

const WARNING: Span = Span::days(14);

fn check(graph: &Graph<'_>) -> Vec<Draft> {
    let (cluster, now) = (graph.cluster, graph.cluster.now());
    let mut hits = graph.hits(pattern!(r"certificate has expired(?:[^\n]*? is after ([0-9TZ:+-]+))?"));
    hits.retain(|hit| !hit.clue.text().contains(" is before "));
    let secrets = cluster
        .all(kinds::SECRET)
        .filter(|secret| secret.text().contains("tls.crt") && !pattern!(r"-\d+$").is_match(secret.name()));
    let ending = secrets.filter_map(|secret| {
        let field = secret.at("data").get("tls.crt");
        let leaf = decode::certificates(&decode::base64_text(field.str())?).into_iter().next()?;
        let (life, left) = (leaf.not_after - leaf.not_before, leaf.not_after - now);
        (left.0 < 0 || (life > Span::days(31) && left < WARNING && left.0 * 20 < life.0))
            .then_some((field, leaf))
    });
    let mut drafts = Vec::new();
    let remedy = "Replace a certificate of your own. For one that an operator issues, check that the \
                  operator runs, then delete the Secret so that it is issued again.";
    for copies in grouped(ending, |(_, leaf)| leaf.not_after) {
        // A custom certificate is copied from where its owner put it.
        let Some((field, leaf)) = copies.iter().min_by_key(|(field, _)| {
            !matches!(field.object.namespace(), "openshift-config" | "openshift-ingress")
        }) else {
            continue;
        };
        let has_expired = leaf.not_after < now;
        let complaints = hits
            .extract_if(.., |hit| {
                has_expired && Time::parse(hit.part(1)).is_none_or(|end| end == leaf.not_after)
            })
            .collect_vec();
        let when = if has_expired {
            format!("expired {} before capture", now - leaf.not_after)
        } else {
            format!("expires {} after capture", leaf.not_after - now)
        };
        let draft = Draft::new(
            if complaints.is_empty() { Standing::Risk } else { Standing::Cause },
            field.object.subject(),
            format!("The certificate in {} {when}", field.object.subject()),
        )
        .detail(format!("It is for {}, and ends at {}.", leaf.subject, leaf.not_after.readable()))
        .remedy(remedy, "Clients reconnect when it is replaced.");
        drafts.push(
            draft
                .since(has_expired.then_some(leaf.not_after))
                .covering(subjects(&complaints))
                .citing([field.object.cite()])
                .citing(complaints.iter().map(Hit::cite)),
        );
    }
    if let Some(hit) = hits.last() {
        let draft = Draft::new(
            Standing::Latent,
            hit.subject(),
            format!("{} meets an expired certificate", hit.subject()),
        )
        .detail(format!("No collected Secret holds it, or a clock is ahead. {}", innermost(hit.clue.text())))
        .remedy(remedy, "Clients reconnect when it is replaced.");
        drafts.push(
            draft
                .since(hit.fault.since)
                .covering(subjects(&hits))
                .citing(hits.iter().map(Hit::cite))
                .unproven("oc adm inspect clusteroperators"),
        );
    }
    drafts
}

#[cfg(test)]
mod tests {
    use super::RULE;
    use crate::rules::testing::*;

    fn with_certificate(message: &str) -> Sketch {
        // Self-signed, and valid for the year 2024.
        let secret = json!({"data": {"tls.crt": include_str!("certificate_2024.base64").trim()}});
        degraded("console", message).add(object(kinds::SECRET, "openshift-ingress/apps", secret)).clone()
    }

    #[test]
    fn an_expired_certificate_is_a_cause_only_when_something_complains() {
        RULE.blames(
            &with_certificate("x509: certificate has expired or is not yet valid"),
            "Secret openshift-ingress/apps",
        );
        assert_eq!(RULE.roles(&with_certificate("something else")), [Role::Risk]);
    }
}
