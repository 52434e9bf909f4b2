//! A cluster as editable JSON, written out in the layout of a must-gather.

use std::collections::BTreeMap;

use mustsee_base::{Span, Time};
use mustsee_cluster::syntax::yaml;
use mustsee_cluster::{Cluster, Kind};
use serde_json::{Value, json};

/// 2025-03-12 10:00 UTC.
const CAPTURED: Time = Time(1_741_773_600_000);

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    objects: Vec<Value>,
    files: BTreeMap<String, String>,
}

/// The time that many minutes before capture.
pub fn ago(minutes: i64) -> String {
    (CAPTURED - Span::minutes(minutes)).to_string()
}

impl Sketch {
    pub fn add(&mut self, object: Value) -> &mut Sketch {
        self.objects.push(object);
        self
    }

    /// Removes the objects of a kind whose name starts with `name`.
    pub fn remove(&mut self, kind: &str, name: &str) -> &mut Sketch {
        self.objects.retain(|object| !is_match(object, kind, name));
        self
    }

    /// Applies a JSON merge patch to the objects of a kind whose name starts with `name`.
    pub fn patch(&mut self, kind: &str, name: &str, patch: Value) -> &mut Sketch {
        self.objects
            .iter_mut()
            .filter(|object| is_match(object, kind, name))
            .for_each(|object| merge(object, &patch));
        self
    }

    /// Sets a condition, as made by [`crate::objects::condition`].
    pub fn set(&mut self, kind: &str, name: &str, condition: Value) -> &mut Sketch {
        for object in self.objects.iter_mut().filter(|object| is_match(object, kind, name)) {
            let old = object["status"]["conditions"].as_array().into_iter().flatten();
            let others = old.filter(|old| old["type"] != condition["type"]).cloned();
            object["status"]["conditions"] = others.chain([condition.clone()]).collect();
        }
        self
    }

    /// Adds lines to the current log of a pod's container `main`, each so many minutes before capture.
    pub fn log(&mut self, namespace: &str, pod: &str, lines: &[(i64, &str)]) -> &mut Sketch {
        let text: String =
            lines.iter().map(|(minutes, line)| format!("{} {line}\n", ago(*minutes))).collect();
        self.file(&format!("namespaces/{namespace}/pods/{pod}/main/main/logs/current.log"), &text)
    }

    pub fn file(&mut self, path: &str, text: &str) -> &mut Sketch {
        self.files.entry(path.to_owned()).or_default().push_str(text);
        self
    }

    pub fn files(&self) -> BTreeMap<String, String> {
        let mut lists: BTreeMap<String, Vec<&Value>> = BTreeMap::new();
        for object in &self.objects {
            let kind = Kind::from_api(text(&object["apiVersion"]), text(&object["kind"]));
            let scope = object["metadata"]["namespace"]
                .as_str()
                .map_or("cluster-scoped-resources".into(), |name| format!("namespaces/{name}"));
            let group = if kind.group.is_empty() { "core" } else { kind.group };
            lists.entry(format!("{scope}/{group}/{}.yaml", kind.plural())).or_default().push(object);
        }
        let mut files = self.files.clone();
        files.insert("timestamp".into(), CAPTURED.format("%Y-%m-%d %H:%M:%S +0000 UTC m=+0.1\n"));
        files.extend(lists.into_iter().map(|(path, items)| {
            let list = json!({
                "apiVersion": items[0]["apiVersion"],
                "items": items,
                "kind": format!("{}List", text(&items[0]["kind"])),
            });
            (path, yaml::write(&serde_json::from_value(list).unwrap_or_default()))
        }));
        files
    }

    pub fn build(&self) -> Cluster {
        Cluster::from_files(self.files())
    }

    /// Builds it with every `from` in its paths and texts replaced, as another installation would differ.
    pub fn build_renamed(&self, replacements: &[(&str, &str)]) -> Cluster {
        let rename = |text: String| replacements.iter().fold(text, |text, (from, to)| text.replace(from, to));
        Cluster::from_files(self.files().into_iter().map(|(path, text)| (rename(path), rename(text))))
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn is_match(object: &Value, kind: &str, name: &str) -> bool {
    object["kind"] == kind && text(&object["metadata"]["name"]).starts_with(name)
}

pub(crate) fn merge(target: &mut Value, patch: &Value) {
    match (target.as_object_mut(), patch.as_object()) {
        (Some(fields), Some(changes)) => {
            changes.iter().for_each(|(key, change)| merge(fields.entry(key).or_insert(Value::Null), change));
            fields.retain(|_, value| !value.is_null());
        }
        _ => *target = patch.clone(),
    }
}
