//! Single objects and files, a screenful at a time.

use std::cmp::Reverse;

use mustsee_api::{
    GetLines, Health, Lines, LinkTarget, ObjectLink, ObjectPage, Source, Subject, TextOf, shorten,
};
use mustsee_cluster::kube::{Condition, Node, Operator, Pod, Pool};
use mustsee_cluster::syntax::{Keep, yaml};
use mustsee_cluster::{Cluster, Kind, Object, Presence, kinds};

/// A browser lays out a much longer line slowly.
const LINE_CHARACTERS: usize = 8000;
const MOST_LINES: usize = 2000;
const MOST_SIBLINGS: usize = 1000;

pub fn object(cluster: &Cluster, subject: &Subject) -> ObjectPage {
    match cluster.presence(Kind::of(subject), subject.namespace.as_deref().unwrap_or_default(), &subject.name)
    {
        Presence::Absent(list) => ObjectPage::Absent(list),
        Presence::NotCollected => ObjectPage::NotCollected,
        Presence::Present(object) => {
            let mut conditions: Vec<_> = object.conditions().map(Condition::row).collect();
            conditions.sort_by_key(|row| Reverse(row.health.max(Health::Good)));
            ObjectPage::Present {
                source: object.cite(),
                health: health(object),
                conditions,
                links: links(object),
                siblings: siblings(object),
            }
        }
    }
}

pub fn lines(cluster: &Cluster, query: &GetLines) -> Result<Lines, String> {
    let (first, count) = (query.first.max(1), query.count.min(MOST_LINES));
    let shown = |line: &str| shorten(line, LINE_CHARACTERS);
    match &query.text {
        TextOf::Object(subject) => {
            let object = cluster.find(subject).ok_or_else(|| format!("{subject} is not in this bundle."))?;
            let mut value = object.parse(Keep::Lean);
            value.remove(&["metadata", "managedFields"]);
            let text = yaml::write(&value);
            let lines = text.lines().skip(first as usize - 1).take(count).map(shown).collect();
            Ok(Lines { total: text.lines().count() as u64, first, lines })
        }
        TextOf::File(path) => {
            let member =
                cluster.bundle().find(path).ok_or_else(|| format!("This bundle lists no file {path}."))?;
            if member.is_binary {
                return Err("This file is not text.".to_owned());
            }
            let mut text = cluster.bundle().text(member);
            let lines: Vec<_> = text.lines(first, count).iter().map(|line| shown(&line.text)).collect();
            match text.error() {
                Some(error) if lines.is_empty() => Err(format!("This part cannot be read: {error}.")),
                _ => Ok(Lines { total: text.line_count(), first, lines }),
            }
        }
    }
}

fn health(object: Object<'_>) -> Health {
    match object.kind() {
        kinds::CLUSTER_OPERATOR => Operator(object).health(),
        kinds::NODE => Node(object).health(),
        kinds::POOL => Pool(object).health(),
        kinds::POD => Pod(object).health(),
        _ => object.conditions().map(Condition::health).max().unwrap_or_default(),
    }
}

/// The names of the other objects of its kind and namespace, those named most like it first.
fn siblings(object: Object<'_>) -> Vec<String> {
    let others = object.cluster().within(object.kind(), object.namespace()).filter(|other| *other != object);
    let shared = |other: &Object<'_>| {
        other.name().bytes().zip(object.name().bytes()).take_while(|(a, b)| a == b).count()
    };
    let mut others: Vec<_> = others.collect();
    others.sort_by_key(|other| Reverse(shared(other)));
    others.into_iter().take(MOST_SIBLINGS).map(|other| other.name().to_owned()).collect()
}

fn links(object: Object<'_>) -> Vec<ObjectLink> {
    let cluster = object.cluster();
    let to = |other: Object<'_>| ObjectLink {
        label: other.subject().to_string(),
        target: LinkTarget::Object(other.subject().clone()),
    };
    let mut links: Vec<_> = object
        .owner()
        .into_iter()
        .chain(cluster.node(Pod(object).node_name()).map(|node| node.0))
        .map(to)
        .collect();
    let pair = |label: String, left: Object<'_>, right: Object<'_>| ObjectLink {
        label,
        target: LinkTarget::Pair(left.subject().clone(), right.subject().clone()),
    };
    let config = |key: &str| cluster.get(kinds::MACHINE_CONFIG, "", Node(object).daemon(key).str());
    if let Some((current, desired)) =
        config("currentConfig").zip(config("desiredConfig")).filter(|(current, desired)| current != desired)
    {
        links.push(pair("Current against desired config".to_owned(), current, desired));
    }
    if object.kind() == kinds::POD {
        links.extend(cluster.logs_of(object.namespace(), object.name()).iter().map(|log| {
            let member = cluster.bundle().member(log.member);
            ObjectLink {
                label: format!("{}/{}", log.container, member.file_name()),
                target: LinkTarget::File(Source::file(&member.path)),
            }
        }));
    }
    links
}
