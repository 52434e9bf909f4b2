//! Learns from a bundle which names, addresses and digests are its own, so that texts compare without them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use lazy_regex::regex;
use mustsee_cluster::{Cluster, Field, kinds};
use regex::Captures;
use rustc_hash::FxHashSet;

use crate::origin::{generated_suffix, is_shipped};

/// A shorter name, such as a node called `a`, would match inside ordinary words.
const SHORTEST_NAME: usize = 4;
/// A DFA searches about twice as fast, but takes about 2 kB for each name.
const MOST_NAMES_IN_DFA: usize = 4000;
pub(crate) const RELEASE: &str = "<release>";

#[derive(Clone, Default)]
pub(crate) struct Names {
    matcher: Option<AhoCorasick>,
    placeholders: Vec<String>,
    /// Where the release keeps its images.
    repositories: FxHashSet<String>,
}

/// Placeholders by what they stand for. Of two for one text, the first stays.
#[derive(Default)]
struct Known(BTreeMap<String, String>);

impl Names {
    /// Identity is no reason to differ within one cluster, nor is the release within one release.
    pub fn learn(cluster: &Cluster, with_identity: bool, with_release: bool) -> Names {
        let (mut known, mut repositories) = (Known::default(), FxHashSet::default());
        if with_identity {
            known.add_cluster(cluster);
            known.add_nodes(cluster);
            known.add_addresses(cluster);
            for suffix in cluster.objects().filter_map(generated_suffix) {
                known.add(&format!("-{suffix}"), "-<generated>");
            }
        }
        if with_release {
            let history = cluster.version().into_iter().flat_map(|version| version.history());
            history.for_each(|update| known.add(update.version(), RELEASE));
            repositories = release_repositories(cluster);
        }
        let kind = (known.0.len() <= MOST_NAMES_IN_DFA).then_some(AhoCorasickKind::DFA);
        let matcher =
            AhoCorasick::builder().kind(kind).match_kind(MatchKind::LeftmostLongest).build(known.0.keys());
        Names { matcher: matcher.ok(), placeholders: known.0.into_values().collect(), repositories }
    }

    /// `text` with all that was learnt replaced by placeholders.
    pub fn neutral<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let (mut neutral, mut done) = (String::new(), 0);
        for found in self.matcher.iter().flat_map(|matcher| matcher.find_iter(text)) {
            // `10.0.0.2` is no part of `110.0.0.2` or of `10.0.0.25`.
            let is_digit = |letter: char| letter.is_ascii_digit();
            let is_part = text[found.end()..].starts_with(|next: char| next.is_ascii_alphanumeric())
                || (text[..found.start()].ends_with(is_digit) && text[found.start()..].starts_with(is_digit));
            if !is_part {
                neutral += &text[done..found.start()];
                neutral += &self.placeholders[found.pattern()];
                done = found.end();
            }
        }
        let neutral = if done == 0 { text.into() } else { Cow::Owned(neutral + &text[done..]) };
        if self.repositories.is_empty() || !neutral.contains('@') {
            return neutral;
        }
        let image = |found: &Captures<'_>| {
            let repository = found[0].split('@').next().unwrap_or_default();
            if self.repositories.contains(repository) { RELEASE } else { &found[0] }.to_owned()
        };
        // A capture group would make this several times slower.
        regex!(r"(?-u)[\w.:/-]+@sha256:[0-9a-f]{64}").replace_all(&neutral, image).into_owned().into()
    }
}

impl Known {
    fn add(&mut self, text: &str, placeholder: &str) {
        if text.len() >= SHORTEST_NAME {
            self.0.entry(text.to_owned()).or_insert_with(|| placeholder.to_owned());
        }
    }

    fn add_cluster(&mut self, cluster: &Cluster) {
        let config = |kind, path| cluster.config(kind).map_or("", |object| object.at(path).str());
        let api = config(kinds::INFRASTRUCTURE, "status.apiServerURL").strip_prefix("https://api.");
        self.add(config(kinds::INFRASTRUCTURE, "status.infrastructureName"), "<infrastructure>");
        // A base domain that the API's address contradicts is a mistake, and no identity.
        let domain =
            api.and_then(|api| api.split(':').next()).unwrap_or(config(kinds::DNS_CONFIG, "spec.baseDomain"));
        self.add(domain, "<domain>");
        self.add(distinctive_label(domain), "<cluster>");
        self.add(
            cluster.version().map_or("", |version| version.0.at("spec.clusterID").str()),
            "<cluster-id>",
        );
        cluster.all(kinds::MACHINE_SET).for_each(|set| self.add(set.name(), "<machine-set>"));
    }

    fn add_nodes(&mut self, cluster: &Cluster) {
        for node in cluster.nodes() {
            let usual = if node.is_control_plane() { "master" } else { "worker" };
            let role = node.pool().map_or(usual, |pool| pool.0.name());
            let (name, placeholder) = (node.0.name(), format!("<{role}-node>"));
            let machine = node.0.annotation("machine.openshift.io/machine").str().rsplit('/').next();
            // etcd names variables after nodes, and keys after their addresses.
            let variable = name.replace(['-', '.'], "_");
            for form in [name, distinctive_label(name), machine.unwrap_or_default(), &variable] {
                self.add(form, &placeholder);
            }
            for address in node.0.at("status.addresses").items().map(|item| item.get("address").str()) {
                self.add(address, &format!("<{role}-address>"));
                self.add(&BASE64_STANDARD_NO_PAD.encode(address), &format!("<{role}-address>"));
            }
        }
    }

    fn add_addresses(&mut self, cluster: &Cluster) {
        let statuses = cluster.config(kinds::INFRASTRUCTURE).map(|config| config.at("status.platformStatus"));
        let fields = statuses.into_iter().flat_map(Field::entries).flat_map(|(_, status)| status.entries());
        for (key, addresses) in fields.filter(|(key, _)| key.ends_with("IP") || key.ends_with("IPs")) {
            let placeholder = format!("<{}>", key.trim_end_matches('s'));
            addresses.items().chain([addresses]).for_each(|address| self.add(address.str(), &placeholder));
        }
        for service in cluster.all(kinds::SERVICE) {
            let balancers = service.at("status.loadBalancer.ingress").items();
            let addresses = balancers
                .map(|balancer| balancer.get("ip").or(balancer.get("hostname")))
                .chain(service.at("spec.clusterIPs").items())
                .chain([service.at("spec.clusterIP")]);
            for address in addresses.filter(|address| address.str() != "None") {
                self.add(address.str(), &format!("<{}>", service.subject()));
            }
        }
        for pod in cluster.all(kinds::POD) {
            let addresses = pod.at("status.podIPs").items().map(|item| item.get("ip"));
            addresses.chain([pod.at("status.podIP")]).for_each(|ip| self.add(ip.str(), "<pod-address>"));
        }
    }
}

/// A host name's first label, unless that may be an ordinary word.
fn distinctive_label(host: &str) -> &str {
    let label = host.split('.').next().unwrap_or_default();
    if label.contains(|letter: char| letter == '-' || letter.is_ascii_digit()) { label } else { "" }
}

/// Those of the release image, and of the Deployments that the release ships.
fn release_repositories(cluster: &Cluster) -> FxHashSet<String> {
    let shipped = cluster.all(kinds::DEPLOYMENT).filter(|deployment| is_shipped(*deployment));
    let images = shipped
        .flat_map(|deployment| deployment.at("spec.template.spec.containers").items())
        .map(|container| container.get("image"))
        .chain(cluster.version().map(|version| version.0.at("status.desired.image")));
    images.filter_map(|image| Some(image.str().split_once("@sha256:")?.0.to_owned())).collect()
}
