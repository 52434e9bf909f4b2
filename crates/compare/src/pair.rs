//! Any two objects, field by field and as YAML side by side.

use itertools::Itertools;
use mustsee_api::{DiffLine, Pair, Subject, shorten};
use mustsee_cluster::syntax::{Keep, yaml};
use mustsee_cluster::{Cluster, Object, Value, kinds};
use similar::{ChangeTag, DiffTag, TextDiff};

use crate::delta::Delta;
use crate::embedded::hide_secret_values;
use crate::fields::comparable;
use crate::found::Found;
use crate::names::Names;
use crate::sides::Sides;

const CONTEXT_LINES: usize = 4;
/// Diffing takes quadratic time at worst, and a page draws this many rows quickly.
const MOST_LINES: usize = 4000;
const LINE_CHARACTERS: usize = 600;

/// The left one is taken as the working one. Either may be missing.
pub fn pair(left: (&Cluster, &Subject), right: (&Cluster, &Subject)) -> Pair {
    let objects = [left, right].map(|(cluster, subject)| cluster.find(subject));
    let mut sides = Sides::new([left.0, right.0]);
    let is_same_cluster = sides.is_same_cluster && !std::ptr::eq(left.0, right.0);
    if std::ptr::eq(left.0, right.0) {
        // Two objects of one bundle differ by identity as two clusters do.
        sides.names = sides.clusters.map(|cluster| Names::learn(cluster, true, false));
    }
    let deltas = match objects {
        [Some(left), Some(right)] if is_same_cluster || !sides.is_same_cluster => {
            Found::changed(&sides, [left, right], "").map(|found| found.deltas)
        }
        [Some(left), Some(right)] => Some(crate::expected::of_siblings(&sides, [left, right])),
        _ => None,
    };
    let fields = deltas
        .iter()
        .flatten()
        .cloned()
        .sorted_by_key(|delta| !delta.is_unexpected())
        .map(Delta::shown)
        .collect();
    let [old, new] = objects.map(|object| {
        let Some(object) = object else { return String::new() };
        let mut value = comparable(object);
        hide_secret_values(object.kind(), &mut value);
        yaml::write(&value)
    });
    Pair {
        sources: objects.map(|object| object.map(Object::cite)),
        fields,
        is_same_cluster,
        rows: rows(&old.lines().collect_vec(), &new.lines().collect_vec()),
    }
}

fn rows(old: &[&str], new: &[&str]) -> Vec<Option<[Option<DiffLine>; 2]>> {
    let is_cut = old.len().max(new.len()) > MOST_LINES;
    let [old, new] = [old, new].map(|lines| &lines[..lines.len().min(MOST_LINES)]);
    let operations = similar::capture_diff_slices(similar::Algorithm::Myers, old, new);
    let mut rows = Vec::new();
    for group in similar::group_diff_ops(operations, CONTEXT_LINES) {
        for (tag, left, right) in group.iter().map(similar::DiffOp::as_tag_tuple) {
            let lines = old[left].iter().zip_longest(&new[right]).map(|lines| lines.left_and_right());
            rows.extend(lines.map(|(left, right)| {
                Some(row(
                    [left, right].map(|line| line.map(|line| shorten(line, LINE_CHARACTERS))),
                    tag != DiffTag::Equal,
                ))
            }));
        }
        rows.push(None);
    }
    if is_cut {
        let note =
            format!("Only the first {MOST_LINES} lines are drawn. The fields above cover the whole object.");
        rows.push(Some(row([Some(note), None], false)));
    }
    rows
}

fn row(lines: [Option<String>; 2], is_changed: bool) -> [Option<DiffLine>; 2] {
    let ([Some(left), Some(right)], true) = (&lines, is_changed) else {
        return lines.map(|line| line.map(|line| DiffLine { is_changed, pieces: vec![(false, line)] }));
    };
    let words = TextDiff::from_words(left.as_str(), right.as_str());
    [ChangeTag::Insert, ChangeTag::Delete].map(|foreign| {
        let own = words.iter_all_changes().filter(|change| change.tag() != foreign);
        Some(DiffLine {
            is_changed,
            pieces: own.map(|change| (change.tag() != ChangeTag::Equal, change.value().to_owned())).collect(),
        })
    })
}

/// The object without what a server sets, ready to be reviewed and applied.
pub fn manifest(object: Object<'_>) -> String {
    let mut value: Value = object.parse(Keep::Lean);
    for key in [
        "uid",
        "resourceVersion",
        "generation",
        "creationTimestamp",
        "selfLink",
        "managedFields",
        "ownerReferences",
    ] {
        value.remove(&["metadata", key]);
    }
    value.remove(&["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"]);
    value.remove(&["status"]);
    let mut notice = "# From another bundle. Review it before you apply it.\n".to_owned();
    if object.kind() == kinds::SECRET {
        let keys =
            ["data", "stringData"].iter().flat_map(|data| value.get(data).entries()).map(|(key, _)| key);
        let keys = keys.map(|key| key.escape_debug()).join(", ");
        notice += &format!("# Its values are left out. Add these under stringData: {keys}\n");
        ["data", "stringData"].iter().for_each(|data| value.remove(&[data]));
    }
    if object.kind() == kinds::SERVICE && value.at("spec.clusterIP").str() != "None" {
        ["clusterIP", "clusterIPs"].iter().for_each(|key| value.remove(&["spec", key]));
    }
    let kind = object.kind();
    let version = if kind.group.is_empty() { "v1".to_owned() } else { format!("{}/v1", kind.group) };
    let header = if value.get("kind").is_null() {
        format!("apiVersion: {version}\nkind: {}\n", kind.name)
    } else {
        String::new()
    };
    format!("{notice}{header}{}", yaml::write(&value))
}
