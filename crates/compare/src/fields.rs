//! The fields in which two objects differ, compared by meaning.

use itertools::{EitherOrBoth, Itertools};
use mustsee_api::{FieldChange, shorten};
use mustsee_cluster::syntax::Keep;
use mustsee_cluster::{Object, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::embedded;
use crate::names::Names;

const VALUE_CHARACTERS: usize = 600;
/// Text inside text inside text is as deep as real objects go.
const MOST_DECODINGS: usize = 4;
/// The fields that identify a list's items, most telling first.
const ITEM_KEYS: [&str; 10] =
    ["name", "path", "type", "mountPath", "key", "subject", "tag", "source", "alert", "nodeName"];
pub(crate) const IDENTITY: &str = "identity or time";

pub(crate) struct Walk<'n> {
    names: [&'n Names; 2],
    path: String,
    decodings: usize,
    changes: Vec<FieldChange>,
}

/// The object without what is no part of its meaning, and with Secret values reduced to their keys.
pub(crate) fn comparable(object: Object<'_>) -> Value {
    let mut value = object.parse(Keep::Lean);
    value.remove(&["metadata", "managedFields"]);
    value.remove(&["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"]);
    // Lists leave these out of their items.
    value.remove(&["apiVersion"]);
    value.remove(&["kind"]);
    embedded::reduce_secret(object.kind(), &mut value);
    value
}

/// The changes from `working` to `broken`. Those that vanish with the clusters' own names are marked expected.
pub(crate) fn changes(names: [&Names; 2], working: &Value, broken: &Value) -> Vec<FieldChange> {
    let mut walk = Walk { names, path: String::new(), decodings: 0, changes: Vec::new() };
    walk.compare(working, broken);
    walk.changes
}

impl Walk<'_> {
    fn compare(&mut self, working: &Value, broken: &Value) {
        match (working, broken) {
            _ if working == broken || (working.is_empty() && broken.is_empty()) => {}
            (Value::Map(_), Value::Map(_) | Value::Null) | (Value::Null, Value::Map(_))
                if !self.path.ends_with(']') || !(working.is_null() || broken.is_null()) =>
            {
                let entries = |side: usize, map: &'_ Value| -> Vec<String> {
                    map.entries().iter().map(|(key, _)| self.key_name(side, key)).collect()
                };
                let keys = [entries(0, working), entries(1, broken)];
                let values =
                    [working, broken].map(|map| map.entries().iter().map(|(_, value)| value).collect());
                self.compare_keyed(keys, values, |key| format!(".{key}"));
            }
            (Value::List(_), Value::List(_) | Value::Null) | (Value::Null, Value::List(_)) => {
                self.compare_lists([working.items(), broken.items()])
            }
            (Value::Text(left), Value::Text(right)) => self.compare_texts(left, right),
            _ => self.record(working, broken, false),
        }
    }

    fn key_name(&self, side: usize, key: &str) -> String {
        // Nearly all keys are field names, in which nothing is generated.
        if key.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            key.to_owned()
        } else {
            self.names[side].neutral(key)
        }
    }

    /// Pairs values by key, and those that share a key in order.
    fn compare_keyed(
        &mut self,
        keys: [Vec<String>; 2],
        values: [Vec<&Value>; 2],
        step: impl Fn(&str) -> String,
    ) {
        let mut groups: FxHashMap<&str, [Vec<&Value>; 2]> = FxHashMap::default();
        for side in 0..2 {
            keys[side]
                .iter()
                .zip(&values[side])
                .for_each(|(key, value)| groups.entry(key).or_default()[side].push(value));
        }
        for (key, [working, broken]) in groups
            .into_iter()
            .filter(|(_, [working, broken])| working != broken)
            .sorted_by_key(|(key, _)| *key)
        {
            let length = self.path.len();
            self.path.push_str(&step(key));
            let is_on_both = !working.is_empty() && !broken.is_empty();
            for pair in working.into_iter().zip_longest(broken) {
                match pair {
                    EitherOrBoth::Both(working, broken) => self.compare(working, broken),
                    // One more of the same, as with a further node.
                    surplus if is_on_both => {
                        let (working, broken) = surplus.or(&Value::Null, &Value::Null);
                        self.record(working, broken, true);
                    }
                    lone => {
                        let (working, broken) = lone.or(&Value::Null, &Value::Null);
                        self.compare(working, broken);
                    }
                }
            }
            self.path.truncate(length);
        }
    }

    fn compare_lists(&mut self, lists: [&[Value]; 2]) {
        let items = || lists.iter().copied().flatten();
        let values = lists.map(|list| list.iter().collect());
        let is_key = |key: &&str| items().all(|item| !item.get(key).str().is_empty());
        if let Some(key) = ITEM_KEYS.into_iter().find(is_key) {
            let keys = [0, 1].map(|side| {
                lists[side].iter().map(|item| self.key_name(side, item.get(key).str())).collect()
            });
            return self.compare_keyed(keys, values, |name| format!("[{name}]"));
        }
        // Without a key, order means nothing: equal items cancel out, and the rest pair up in order.
        let neutral = [0, 1].map(|side| {
            lists[side].iter().map(|item| self.names[side].neutral(&item.to_string())).collect_vec()
        });
        let [working, broken] = [0, 1].map(|side| {
            let others: FxHashSet<&String> = neutral[1 - side].iter().collect();
            lists[side]
                .iter()
                .zip(&neutral[side])
                .filter(|(_, text)| !others.contains(text))
                .map(|(item, _)| item)
                .collect_vec()
        });
        let length = self.path.len();
        self.path.push_str("[]");
        for (working, broken) in
            working.into_iter().zip_longest(broken).map(|pair| pair.or(&Value::Null, &Value::Null))
        {
            self.compare(working, broken);
        }
        self.path.truncate(length);
    }

    fn compare_texts(&mut self, working: &str, broken: &str) {
        let texts = [working, broken];
        let decoded = (self.decodings < MOST_DECODINGS)
            .then(|| embedded::decode(working).zip(embedded::decode(broken)))
            .flatten();
        if let Some((working, broken)) = decoded {
            self.decodings += 1;
            self.compare(&working, &broken);
            self.decodings -= 1;
            return;
        }
        let neutral = [0, 1].map(|side| self.names[side].neutral(texts[side]));
        if neutral[0] == neutral[1] || !texts.iter().any(|text| text.contains('\n')) {
            return self.record(
                &Value::Text(working.into()),
                &Value::Text(broken.into()),
                neutral[0] == neutral[1],
            );
        }
        // Of a long text, only the lines that the other side lacks.
        let [working, broken] = [0, 1].map(|side| {
            let others: FxHashSet<&str> = neutral[1 - side].lines().collect();
            let lone =
                texts[side].lines().zip(neutral[side].lines()).filter(|(_, line)| !others.contains(line));
            Value::Text(lone.map(|(line, _)| line).join("\n").into())
        });
        self.record(&working, &broken, working.is_empty() && broken.is_empty());
    }

    fn record(&mut self, working: &Value, broken: &Value, is_identity: bool) {
        let shown =
            |value: &Value| (!value.is_null()).then(|| shorten(&embedded::readable(value), VALUE_CHARACTERS));
        let path = self.path.trim_start_matches('.').to_owned();
        let expected = (is_identity || is_bookkeeping(&path)).then(|| IDENTITY.to_owned());
        self.changes.push(FieldChange { path, working: shown(working), broken: shown(broken), expected });
    }
}

/// Fields that the API server and controllers keep for themselves.
fn is_bookkeeping(path: &str) -> bool {
    const ENDINGS: [&str; 14] = [
        "uid",
        "resourceversion",
        "generation",
        "selflink",
        "time",
        "timestamp",
        "startedat",
        "finishedat",
        "revision",
        "hash",
        "not-after",
        "not-before",
        "revision-history",
        "lastupdated",
    ];
    let last = path.rsplit(['.', '/']).next().unwrap_or_default().to_ascii_lowercase();
    last != "deletiontimestamp"
        && !last.ends_with("runtime")
        && ENDINGS.iter().any(|ending| last.ends_with(ending))
}
