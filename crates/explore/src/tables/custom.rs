//! The printer columns that a CustomResourceDefinition declares.

use mustsee_api::Time;
use mustsee_cluster::{Cluster, Kind, Object, Value, kinds};

use super::cells::age;
use super::topic_name;
use crate::path::Path;

pub(super) struct Column {
    /// After a `+` if it shows only in wide tables.
    pub name: String,
    path: Option<Path>,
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
        path: Path::parse(column.get("jsonPath").or(column.get("JSONPath")).str()).ok(),
        is_date: column.get("type").str() == "date",
    };
    declared.items().map(column).collect()
}

impl Column {
    /// The API server prints only the first match.
    pub fn cell(&self, object: Object<'_>) -> String {
        let first = self.path.as_ref().and_then(|path| path.select(object.root().value).first().copied());
        let is_null = || self.path.as_ref().is_some_and(|path| path.ends_in_null(object.root().value));
        let text =
            first.map_or_else(|| if is_null() { "<no value>" } else { "" }.to_owned(), Value::to_string);
        if self.is_date { age(Time::parse(&text), object) } else { text }
    }
}
