//! The printer columns that a CustomResourceDefinition declares.

use itertools::Itertools;
use mustsee_api::Time;
use mustsee_cluster::{Cluster, Kind, Object, Value, kinds, pattern};

use super::{age, topic_name};

pub(super) struct Column {
    /// After a `+` if it shows only in wide tables.
    pub name: String,
    path: String,
    is_date: bool,
}

pub(super) fn columns(cluster: &Cluster, kind: Kind<'_>) -> Vec<Column> {
    let Some(definition) = cluster.get(kinds::CRD, "", &topic_name(kind)) else { return Vec::new() };
    let stored =
        definition.at("spec.versions").items().min_by_key(|version| !version.get("storage").is_true());
    let old_place = definition.at("spec.additionalPrinterColumns");
    let declared = stored.map_or(old_place, |version| version.get("additionalPrinterColumns").or(old_place));
    let column = |column: mustsee_cluster::Field<'_>| Column {
        name: format!(
            "{}{}",
            if column.get("priority").int() > 0 { "+" } else { "" },
            column.get("name").str().to_uppercase()
        ),
        path: column.get("jsonPath").or(column.get("JSONPath")).to_string(),
        is_date: column.get("type").str() == "date",
    };
    declared.items().map(column).collect()
}

impl Column {
    pub fn cell(&self, object: Object<'_>) -> String {
        let text =
            select(object.root().value, &self.path).into_iter().filter(|value| !value.is_null()).join(",");
        if self.is_date { age(Time::parse(&text), object) } else { text }
    }
}

/// kubectl's dialect of JSONPath, which RFC 9535 libraries do not read: it escapes dots in keys.
fn select<'v>(root: &'v Value, path: &str) -> Vec<&'v Value> {
    let step = pattern!(concat!(
        r#"\.((?:\\.|[^.\[\\])+)|\['([^']+)'\]|\[\?\(@\.([\w.]+) *== *["']([^"']*)["']\)\]"#,
        r#"|\[(\d+|\*)\]"#
    ));
    step.captures_iter(path).fold(vec![root], |values, step| {
        let part = |group| step.get(group).map(|part| part.as_str());
        let next = |value: &'v Value| match (part(1).or(part(2)), part(3), part(5)) {
            (Some(key), ..) => vec![value.get(&key.replace('\\', ""))],
            (_, Some(key), _) => {
                value.items().iter().filter(|item| Some(item.at(key).str()) == part(4)).collect()
            }
            (.., Some("*")) => value.items().iter().collect(),
            (.., index) => {
                index.and_then(|index| value.items().get(index.parse::<usize>().ok()?)).into_iter().collect()
            }
        };
        values.into_iter().flat_map(next).collect()
    })
}
