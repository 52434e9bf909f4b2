//! One object's page, and finding objects by name.

use std::cmp::Reverse;

use mustsee_api::{Health, LISTED_SIBLINGS, LinkTarget, ObjectLink, ObjectPage, Subject, Table};
use mustsee_cluster::kube::{Condition, Event, Node, selects};
use mustsee_cluster::syntax::{Keep, yaml};
use mustsee_cluster::{Cluster, Kind, Object, Presence, Value, kinds};

use crate::tables;

const MOST_JUMPS: usize = 12;

pub fn object(cluster: &Cluster, subject: &Subject) -> ObjectPage {
    let object = match cluster.presence(
        Kind::of(subject),
        subject.namespace.as_deref().unwrap_or_default(),
        &subject.name,
    ) {
        Presence::Absent(list) => return ObjectPage::Absent(list),
        Presence::NotCollected => return ObjectPage::NotCollected,
        Presence::Present(object) => object,
    };
    let mut conditions: Vec<_> = object.conditions().map(Condition::row).collect();
    conditions.sort_by_key(|row| Reverse(row.health.max(Health::Good)));
    let events = cluster
        .events()
        .filter(|event| event.0.mentions(object.name()) && event.about().as_ref() == Some(subject));
    ObjectPage::Present {
        source: object.cite(),
        health: object.health(),
        conditions,
        summary: tables::summary(object),
        events: tables::events_of(events),
        links: links(object),
        siblings: siblings(object),
    }
}

/// The objects of a table, whole, as YAML or JSON. Several make a `List`.
pub fn export(cluster: &Cluster, table: &Table, is_single: bool, as_json: bool) -> String {
    let value = whole(cluster, table, is_single);
    if as_json { serde_json::to_string_pretty(&value).unwrap_or_default() } else { yaml::write(&value) }
}

/// The same objects, through the template of `-o jsonpath`.
pub fn fill_template(
    cluster: &Cluster,
    table: &Table,
    is_single: bool,
    template: &str,
) -> Result<String, String> {
    crate::path::render(template, &whole(cluster, table, is_single))
}

fn whole(cluster: &Cluster, table: &Table, is_single: bool) -> Value {
    // A row that lists no object, such as an alert, is given by its columns.
    let item = |row: &mustsee_api::Row| match tables::object_of(cluster, row) {
        Some(object) => object.parse(Keep::Whole),
        None => Value::Map(
            table
                .columns
                .iter()
                .zip(&row.cells)
                .map(|(column, cell)| (column.to_lowercase().into(), Value::Text(cell.into())))
                .collect(),
        ),
    };
    let mut items: Vec<Value> = table.rows.iter().map(item).collect();
    items.pop_if(|_| is_single).unwrap_or_else(|| {
        Value::Map(
            [
                ("apiVersion".into(), Value::Text("v1".into())),
                ("items".into(), Value::List(items.into())),
                ("kind".into(), Value::Text("List".into())),
            ]
            .into(),
        )
    })
}

/// The topics and the objects whose names hold every word of `text`, shortest first.
pub fn jumps(cluster: &Cluster, text: &str) -> (Vec<String>, Vec<Subject>) {
    let text = text.to_lowercase();
    let fits = |name: &str| text.split_whitespace().all(|word| name.contains(word));
    let named = tables::kind_named(cluster, text.trim()).map(tables::topic_name);
    let topics = crate::topics(cluster)
        .into_iter()
        .map(|topic| topic.name)
        .filter(|name| fits(name) && Some(name) != named.as_ref());
    let objects =
        cluster.objects().filter(|object| object.kind().name != kinds::EVENT.name).map(Object::subject);
    let mut objects: Vec<_> = objects
        .filter(|subject| !text.trim().is_empty() && fits(&subject.to_string().to_lowercase()))
        .collect();
    objects.sort_by_key(|subject| {
        (!text.split_whitespace().any(|word| subject.name.contains(word)), subject.name.len())
    });
    (
        named.clone().into_iter().chain(topics).take(MOST_JUMPS / 2).collect(),
        objects.into_iter().take(MOST_JUMPS).cloned().collect(),
    )
}

/// The names of the other objects of its kind and namespace, those named most like it first.
fn siblings(object: Object<'_>) -> Vec<String> {
    let shared = |other: &Object<'_>| {
        other.name().bytes().zip(object.name().bytes()).take_while(|(a, b)| a == b).count()
    };
    let mut others: Vec<_> =
        object.cluster().within(object.kind(), object.namespace()).filter(|other| *other != object).collect();
    others.sort_by_key(|other| Reverse(shared(other)));
    others.into_iter().take(LISTED_SIBLINGS + 1).map(|other| other.name().to_owned()).collect()
}

pub(crate) fn pods_of(object: Object<'_>) -> Vec<Object<'_>> {
    let cluster = object.cluster();
    let pods = cluster.within(kinds::POD, object.namespace());
    match object.kind() {
        kinds::POD => vec![object],
        kinds::NODE => {
            cluster.pods().filter(|pod| pod.node_name() == object.name()).map(|pod| pod.0).collect()
        }
        kinds::SERVICE | kinds::BUDGET => {
            pods.filter(|pod| selects(object.at("spec.selector"), *pod)).collect()
        }
        _ => pods.filter(|pod| pod.owner() == Some(object) || pod.workload() == object).collect(),
    }
}

fn links(object: Object<'_>) -> Vec<ObjectLink> {
    let cluster = object.cluster();
    let link = |label: String, target| ObjectLink { label, target };
    let has_logs = pods_of(object).iter().any(|pod| !cluster.logs_of(pod.namespace(), pod.name()).is_empty())
        || (object.kind() == kinds::NODE && !cluster.logs_of_node(object.name()).is_empty());
    let mut links: Vec<_> = has_logs
        .then(|| link("All logs, merged".into(), LinkTarget::Logs(object.subject().clone())))
        .into_iter()
        .collect();
    links.extend(
        (object.kind() == kinds::MACHINE_CONFIG)
            .then(|| link("Files, decoded".into(), LinkTarget::ConfigFiles(object.name().into()))),
    );
    let config = |key: &str| cluster.get(kinds::MACHINE_CONFIG, "", Node(object).daemon(key).str());
    if let Some((current, desired)) =
        config("currentConfig").zip(config("desiredConfig")).filter(|(current, desired)| current != desired)
    {
        links.push(link(
            "Current against desired config".into(),
            LinkTarget::Pair(current.subject().clone(), desired.subject().clone()),
        ));
    }
    let owned = [kinds::JOB, kinds::MACHINE]
        .into_iter()
        .flat_map(|kind| cluster.within(kind, object.namespace()))
        .filter(|child| child.owner() == Some(object));
    let about =
        (object.kind().name == kinds::EVENT.name).then(|| cluster.find(&Event(object).about()?)).flatten();
    let named = object.at("status.relatedObjects").items().filter_map(|related| {
        let kind = cluster.kinds().find(|kind| {
            kind.group == related.get("group").str() && kind.plural() == related.get("resource").str()
        })?;
        cluster.get(kind, related.get("namespace").str(), related.get("name").str())
    });
    let node = cluster
        .node(object.at("spec.nodeName").or(object.at("status.nodeRef.name")).str())
        .map(|node| node.0);
    let workload = Some(object.workload()).filter(|workload| Some(*workload) != object.owner());
    let related = [about, workload, object.owner(), node].into_iter().flatten().chain(owned).chain(named);
    links.extend(related.filter(|other| *other != object).map(|other| {
        link(
            format!("{} {}", tables::kind_label(cluster, other.kind()), other.name()),
            LinkTarget::Object(other.subject().clone()),
        )
    }));
    links
}
