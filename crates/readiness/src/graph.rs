//! The update graph's data, as a user brings it: the files of cincinnati-graph-data, or the update service's JSON.

use std::collections::{BTreeMap, BTreeSet};

use mustsee_api::{GraphSummary, Time, Unreadable, count_of};
use mustsee_bundle::{Bundle, Member, read_up_to};
use mustsee_cluster::Value;
use mustsee_cluster::kube::Minor;
use mustsee_cluster::syntax::{Keep, Syntax};
use regex::Regex;

use crate::version::Version;

const MOST_FILE_BYTES: usize = 32 << 20;
const FOLDERS: [&str; 3] = ["blocked-edges", "channels", "build-suggestions"];

#[derive(Default)]
pub struct Graph {
    /// By the version that they lead to.
    rules: BTreeMap<Version, Vec<Rule>>,
    channels: BTreeMap<String, Vec<Version>>,
    /// The oldest release from which a minor is built to update.
    oldest_sources: BTreeMap<Minor, Version>,
    /// Only the update service's answer has these two.
    nodes: BTreeSet<Version>,
    edges: BTreeSet<(Version, Version)>,
    patterns: BTreeMap<String, Regex>,
    written_at: Option<Time>,
    unreadable: Vec<Unreadable>,
}

#[derive(Clone)]
pub(crate) struct Rule {
    from: Sources,
    /// Empty for all.
    architecture: String,
    /// Its `name`, `message`, `url` and `matchingRules`. With no `matchingRules`, the edge is removed.
    pub risk: Value,
}

#[derive(Clone)]
enum Sources {
    Matching(String),
    Exactly(Version),
}

impl Graph {
    /// `None` if the files hold no such data. A JSON file is looked at only if `has_json` says so.
    pub fn read(bundle: &Bundle, has_json: bool) -> Option<Graph> {
        let mut graph = Graph::default();
        for member in
            bundle.members().iter().filter(|member| !member.is_binary && !member.file_name().starts_with('.'))
        {
            let folder = member
                .path
                .rsplit('/')
                .nth(1)
                .filter(|folder| FOLDERS.contains(folder) && member.path.ends_with(".yaml"));
            let outcome = match folder {
                Some(folder) => {
                    text_of(bundle, member).and_then(|text| graph.add_file(folder, member, &text))
                }
                None if has_json && is_answer(bundle, member) => {
                    text_of(bundle, member).and_then(|text| graph.add_answer(&text))
                }
                None => continue,
            };
            graph.written_at = graph.written_at.max(member.modified);
            graph.unreadable.extend(outcome.err().map(|reason| Unreadable::new(&member.path, reason)));
        }
        if bundle.is_cut_short() {
            graph.unreadable.extend(bundle.unreadable().iter().cloned());
        }
        (!graph.rules.is_empty() || !graph.channels.is_empty() || !graph.nodes.is_empty()).then_some(graph)
    }

    /// The files declare risks and the update service proves edges, so a user may well give both.
    pub fn add(&mut self, other: &Graph) {
        for (to, rules) in &other.rules {
            self.rules.entry(to.clone()).or_default().extend(rules.iter().cloned());
        }
        self.channels.extend(other.channels.clone());
        self.oldest_sources.extend(other.oldest_sources.clone());
        self.nodes.extend(other.nodes.clone());
        self.edges.extend(other.edges.clone());
        self.patterns.extend(other.patterns.clone());
        self.written_at = self.written_at.max(other.written_at);
        self.unreadable.extend(other.unreadable.clone());
    }

    fn add_file(&mut self, folder: &str, member: &Member, text: &str) -> Result<(), String> {
        let file = Syntax::Yaml.parse(text, Keep::Whole).map_err(|reason| reason.to_string())?;
        match folder {
            "channels" => {
                let versions =
                    Some(versions_in(file.get("versions"))).filter(|_| !file.get("name").is_empty());
                self.channels.insert(file.get("name").to_string(), versions.ok_or("it names no channel")?);
            }
            "build-suggestions" => self.oldest_sources.extend(
                Minor::parse(member.file_name()).zip(Version::parse(file.at("default.minor_min").str())),
            ),
            _ => {
                let (to, from) = (file.get("to").to_string(), file.get("from").to_string());
                let (to, architecture) =
                    to.split_once('+').or(to.strip_suffix("-s390x").zip(Some("s390x"))).unwrap_or((&to, ""));
                let to = Version::parse(to)
                    .filter(|_| !from.is_empty())
                    .ok_or("it lacks `from`, or a version in `to`")?;
                if !self.patterns.contains_key(&from) {
                    self.patterns.insert(
                        from.clone(),
                        Regex::new(&from).map_err(|_| "its `from` is no regular expression")?,
                    );
                }
                let rule =
                    Rule { from: Sources::Matching(from), architecture: architecture.to_owned(), risk: file };
                self.rules.entry(to).or_default().push(rule);
            }
        }
        Ok(())
    }

    fn add_answer(&mut self, text: &str) -> Result<(), String> {
        let answer = Syntax::Json.parse(text, Keep::Whole).map_err(|reason| reason.to_string())?;
        let nodes: Vec<_> = answer
            .get("nodes")
            .items()
            .iter()
            .map(|node| Version::parse(node.get("version").str()))
            .collect();
        let node = |index: Option<&Value>| nodes.get(usize::try_from(index?.int()?).ok()?)?.clone();
        self.edges.extend(
            answer
                .get("edges")
                .items()
                .iter()
                .filter_map(|pair| node(pair.items().first()).zip(node(pair.items().get(1)))),
        );
        for group in answer.get("conditionalEdges").items() {
            let end = |edge: &Value, key| Version::parse(edge.get(key).str());
            for (from, to) in
                group.get("edges").items().iter().filter_map(|edge| end(edge, "from").zip(end(edge, "to")))
            {
                let rule = |risk: &Value| Rule {
                    from: Sources::Exactly(from.clone()),
                    architecture: String::new(),
                    risk: risk.clone(),
                };
                self.rules.entry(to.clone()).or_default().extend(group.get("risks").items().iter().map(rule));
                self.edges.insert((from, to));
            }
        }
        self.nodes.extend(nodes.into_iter().flatten());
        Ok(())
    }

    pub fn summary(&self) -> GraphSummary {
        let rules = self.rules.values().map(Vec::len).sum();
        GraphSummary {
            contents: match self.nodes.len() {
                0 => format!(
                    "{} and {}",
                    count_of(rules, "blocked-edge rule"),
                    count_of(self.channels.len(), "channel")
                ),
                nodes => format!(
                    "The update service's answer, with {} and {}",
                    count_of(nodes, "release"),
                    count_of(self.edges.len(), "edge")
                ),
            },
            newest_release: self.channels.values().flatten().chain(&self.nodes).max().map(Version::to_string),
            written_at: self.written_at,
            unreadable: self.unreadable.clone(),
        }
    }

    /// Each risk's name and PromQL query, once.
    pub fn queries(&self) -> BTreeSet<(&str, &str)> {
        let risks = self.rules.values().flatten().map(|rule| &rule.risk);
        let queries = risks.flat_map(|risk| {
            risk.get("matchingRules")
                .items()
                .iter()
                .map(|rule| (risk.get("name").str(), rule.at("promql.promql").str()))
        });
        queries.filter(|(_, query)| !query.is_empty()).collect()
    }

    /// Channels alone declare no risk.
    pub(crate) fn is_incomplete(&self) -> bool {
        !self.unreadable.is_empty() || (self.rules.is_empty() && self.nodes.is_empty())
    }

    pub(crate) fn rules_for(&self, from: &Version, to: &Version, architecture: &str) -> Vec<&Rule> {
        let source = format!("{from}+{architecture}");
        let fits = |rule: &&Rule| {
            ["", architecture].contains(&&*rule.architecture)
                && match &rule.from {
                    Sources::Matching(pattern) => self.patterns[pattern].is_match(&source),
                    Sources::Exactly(version) => version == from,
                }
        };
        self.rules.get(to).into_iter().flatten().filter(fits).collect()
    }

    /// `None` unless the update service's answer holds both releases.
    pub(crate) fn has_edge(&self, from: &Version, to: &Version) -> Option<bool> {
        (self.nodes.contains(from) && self.nodes.contains(to))
            .then(|| self.edges.contains(&(from.clone(), to.clone())))
    }

    /// The update service's answer is of one channel, which it does not name.
    pub(crate) fn releases_in(&self, channel: &str) -> impl Iterator<Item = &Version> {
        self.channels.get(channel).into_iter().flatten().chain(&self.nodes)
    }

    pub(crate) fn knows(&self, release: &Version) -> bool {
        self.rules.contains_key(release)
            || self.nodes.contains(release)
            || self.channels.values().any(|releases| releases.contains(release))
    }

    pub(crate) fn oldest_source_for(&self, minor: Minor) -> Option<&Version> {
        self.oldest_sources.get(&minor)
    }
}

fn versions_in(list: &Value) -> Vec<Version> {
    list.items().iter().filter_map(|version| Version::parse(version.str())).collect()
}

fn is_answer(bundle: &Bundle, member: &Member) -> bool {
    let mut head = Vec::new();
    // Damage is listed already.
    let _ = read_up_to(&*bundle.content(member), 0, 200, &mut head);
    lazy_regex::regex!(r#"^\W*\{\s*(?:"version"\s*:\s*[0-9]+\s*,\s*)?"(?:nodes|edges|conditionalEdges)"\s*:"#)
        .is_match(&String::from_utf8_lossy(&head))
}

fn text_of(bundle: &Bundle, member: &Member) -> Result<String, String> {
    let mut bytes = Vec::new();
    read_up_to(&*bundle.content(member), 0, MOST_FILE_BYTES + 1, &mut bytes)
        .map_err(|error| error.to_string())?;
    if bytes.len() > MOST_FILE_BYTES {
        return Err(format!("it is larger than {} MiB", MOST_FILE_BYTES >> 20));
    }
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}
