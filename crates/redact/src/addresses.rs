//! Host names, and mail, IP and MAC addresses, told by their form.

use std::net::IpAddr;

use mustsee_cluster::pattern;
use regex::{Captures, Match};

use crate::names::Placeholders;
use crate::spans::{replaced, stands_alone};

pub fn mask_mail(text: &str, placeholders: &mut Placeholders) -> String {
    let mask = |found: &Captures<'_>| match &found[1] {
        // A systemd unit, such as `getty@tty1.service`.
        "service" | "socket" | "slice" | "timer" => found[0].to_owned(),
        _ => placeholders.of("mail", &found[0]),
    };
    pattern!(r"[A-Za-z0-9][A-Za-z0-9._+-]*@(?:[A-Za-z0-9-]+\.)+([A-Za-z]{2,})")
        .replace_all(text, mask)
        .into_owned()
}

/// `domains` are the clusters' own, longest first.
pub fn mask_hosts(text: &str, domains: &[String], placeholders: &mut Placeholders) -> String {
    let mask = |found: Match<'_>| {
        // The `n` of an escaped newline is no part of the name.
        let start = found.start() + usize::from(text[..found.start()].ends_with('\\'));
        let name = text[start..found.end()].to_lowercase();
        let own = domains.iter().find_map(|domain| Some((domain, name.find(domain)?)));
        let (length, placeholder) = match own {
            Some((domain, at)) if is_platform_prefix(&name[..at]) => {
                (at + domain.len(), name[..at].to_owned() + &placeholders.of("domain", domain))
            }
            Some((domain, at)) => (at + domain.len(), placeholders.of("host", &name[..at + domain.len()])),
            None => {
                let host =
                    host_in(&name, &text[..start], &text[found.end()..]).filter(|host| !is_public(host))?;
                (host.len(), placeholders.of("host", host))
            }
        };
        Some((start..start + length, placeholder))
    };
    let names = pattern!(r"[A-Za-z0-9][A-Za-z0-9-]*(?:\.[A-Za-z0-9][A-Za-z0-9-]*)+");
    replaced(text, names.find_iter(text).filter_map(mask))
}

pub fn mask_numeric(text: &str, placeholders: &mut Placeholders) -> String {
    let forms = pattern!(concat!(
        r"(?-u)(?<mac>\b(?:[[:xdigit:]]{2}:){5}[[:xdigit:]]{2}\b)|\d{1,3}(?:\.\d{1,3}){3}|ip-\d{1,3}(?:-\d{1,3}){3}",
        r"|(?:\b[[:xdigit:]]{1,4})?(?:::?[[:xdigit:]]{1,4}){2,7}\b(?:::)?",
        r"|\b[[:xdigit:]]{4}(?::[[:xdigit:]]{1,4})?::(?:[[:xdigit:]]{1,4}\b)?"
    ));
    let mask = |found: Captures<'_>| {
        let span = found.get(0)?.range();
        if found.name("mac").is_some() {
            return Some((span, placeholders.of("mac", &found[0])));
        }
        let address: IpAddr = found[0].trim_start_matches("ip-").replace('-', ".").parse().ok()?;
        let is_telling = !address.is_loopback() && !address.is_unspecified() && stands_alone(text, &span);
        is_telling.then(|| (span, placeholders.of("ip", &address.to_string())))
    };
    replaced(text, forms.captures_iter(text).filter_map(mask))
}

/// The part of a dotted name that is a host's. Fields and files have dots too.
fn host_in<'n>(name: &'n str, before: &str, after: &str) -> Option<&'n str> {
    let last = name.rsplit('.').next()?;
    if !last.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let is_file =
        pattern!(r"^(?:go|sh|py|md|gz|xz|rs|js|ts|so|db|id|ip|os|rc|el|cc|ca|up|to|is|in|ok|v\d.*)$")
            .is_match(last);
    let is_addressed = before.ends_with("://")
        || before.ends_with("lookup ")
        || (pattern!(r"^:\d{2,5}\b").is_match(after)
            && !is_file
            && !pattern!(r"^(?:ya?ml|json|log|txt|java)$").is_match(last));
    let is_country = last.len() == 2
        && (!is_file || (matches!(last, "ca" | "in" | "id" | "is") && name.split('.').count() > 3));
    let is_generic = pattern!(concat!(
        r"^(?:com|net|org|edu|gov|mil|int|biz|cloud|dev|tech|xyz|arpa|local|internal|lan|corp|home|intra|intranet",
        r"|localdomain|lab|test|testing|example|invalid)$"
    ));
    if is_addressed || is_country || is_generic.is_match(last) {
        return Some(name);
    }
    // With a file's ending or a generated suffix after it.
    pattern!(r"^(.+\.(?:com|net|org|io|internal|local))[.-]").captures(name)?.get(1).map(|host| host.as_str())
}

/// API groups, public registries and documentation, and names inside any cluster.
fn is_public(host: &str) -> bool {
    pattern!(concat!(
        r"(?:^|\.)(?:k8s\.io|x-k8s\.io|kubernetes\.io|openshift\.io|coreos\.com|metal3\.io|ovn\.org|cncf\.io|okd\.io",
        r"|operatorframework\.io|quay\.io|docker\.io|redhat\.io|github\.com|golang\.org|etcd\.io|svc|cluster\.local",
        r"|csi\.aws\.com|csi\.azure\.com|csi\.vsphere\.vmware\.com|storage\.gke\.io|csi\.openstack\.org",
        r"|(?:access|connect|console|cloud|docs|issues|bugzilla)\.redhat\.com|^(?:api|docs|mirror)\.openshift\.com)$"
    ))
    .is_match(host)
}

/// What every cluster puts before its domain.
fn is_platform_prefix(prefix: &str) -> bool {
    pattern!(r"^(?:api\.|api-int\.|(?:[a-z0-9-]*openshift[a-z-]*\.)?apps\.)?$").is_match(prefix)
}
