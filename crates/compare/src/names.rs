//! Learns what a cluster calls itself, so that texts from two clusters can be compared without it.

use std::borrow::Cow;

use aho_corasick::{AhoCorasick, MatchKind};
use mustsee_cluster::{Cluster, Object, kinds, pattern};
use regex::Captures;

/// A shorter name, such as a node called `a`, would match inside ordinary words.
const SHORTEST_NAME: usize = 4;

pub(crate) struct Names {
    matcher: Option<AhoCorasick>,
    placeholders: Vec<String>,
}

impl Names {
    pub fn learn(cluster: &Cluster) -> Names {
        let config = |kind, path| cluster.config(kind).map_or("", |object| object.at(path).str());
        let api_host =
            config(kinds::INFRASTRUCTURE, "status.apiServerURL").trim_start_matches("https://api.");
        let infrastructure = config(kinds::INFRASTRUCTURE, "status.infrastructureName");
        let domain = config(kinds::DNS_CONFIG, "spec.baseDomain");
        let mut known: Vec<(&str, String)> = vec![
            (infrastructure, "<infrastructure>".into()),
            (domain, "<domain>".into()),
            (api_host.split(':').next().unwrap_or_default(), "<domain>".into()),
            (
                domain
                    .split('.')
                    .next()
                    .filter(|name| name.contains(['-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9']))
                    .unwrap_or_default(),
                "<cluster>".into(),
            ),
        ];
        for node in cluster.nodes() {
            let role = node
                .pool()
                .map_or(if node.is_control_plane() { "master" } else { "worker" }, |pool| pool.0.name());
            let machine = node
                .0
                .annotation("machine.openshift.io/machine")
                .str()
                .rsplit('/')
                .next()
                .unwrap_or_default();
            // The host name alone stands for the node too, unless it is an ordinary word.
            let host = node
                .0
                .name()
                .split('.')
                .next()
                .filter(|host| host.contains(|character: char| character.is_ascii_digit()));
            known.extend(
                [node.0.name(), host.unwrap_or_default(), machine]
                    .map(|name| (name, format!("<{role}-node>"))),
            );
        }
        known.extend(cluster.all(kinds::MACHINE_SET).map(|set| (set.name(), "<machine-set>".into())));
        let history = cluster.version().into_iter().flat_map(|version| version.history());
        known.extend(history.map(|update| (update.version(), "<release>".into())));
        known.retain(|(name, _)| name.len() >= SHORTEST_NAME);
        let matcher = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(known.iter().map(|(name, _)| name))
            .ok();
        Names { matcher, placeholders: known.into_iter().map(|(_, placeholder)| placeholder).collect() }
    }

    /// `text` with this cluster's names, and all that is generated or dated, replaced by placeholders.
    pub fn neutral(&self, text: &str) -> String {
        let text = self
            .matcher
            .as_ref()
            .map_or(Cow::Borrowed(text), |matcher| matcher.replace_all(text, &self.placeholders).into());
        let generated = pattern!(concat!(
            r"(?-u)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
            r"|\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?|\b\d{10}\b",
            r"|\b(?:\d{1,3}\.){3}\d{1,3}(?:/\d\d?\b)?|\b(?:[0-9a-f]{2}:){5}[0-9a-f]{2}\b|x-(?:ipv4|ipv6|mac)-\d+-x",
            r"|[0-9a-f]{16,}|[A-Za-z0-9_-]{6}==",
            // The alphabet of Kubernetes' random suffixes has no vowels.
            r"|-(?:[bcdfghjklmnpqrstvwxz2456789]{6,10}|[bcdfghjklmnpqrstvwxz2456789]{5})\b",
        ));
        let placeholder = |found: &Captures<'_>| match &found[0] {
            word @ ("-https" | "-certs" | "-nfsv4") => word.to_owned(),
            // A network's size and place are configuration; a host's address is not.
            network if network.contains('/') && network.contains(".0.0/") => network.to_owned(),
            _ => "<generated>".to_owned(),
        };
        generated.replace_all(&text, placeholder).into_owned()
    }

    /// The name by which an object is paired: neutral, and without revision or ordinal numbers.
    pub fn pairing_name(&self, object: Object<'_>) -> String {
        let name = self.neutral(object.name());
        let is_numbered = matches!(
            object.kind(),
            kinds::POD | kinds::JOB | kinds::CONFIG_MAP | kinds::SECRET | kinds::MACHINE
        );
        if is_numbered && object.namespace() != "openshift-config" {
            return pattern!(r"(?-u)-(?:\d+(?:-retry-\d+)?|[0-9a-z]{13})\b")
                .replace_all(&name, "-<number>")
                .into_owned();
        }
        name
    }
}
