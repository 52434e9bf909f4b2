//! The fields in which two objects differ, compared by meaning. No difference is dropped.

use std::borrow::Cow;
use std::hash::Hash;

use itertools::{EitherOrBoth, Itertools};
use mustsee_cluster::kube::item_key;
use mustsee_cluster::syntax::Keep;
use mustsee_cluster::{Object, Value, kinds};
use rustc_hash::{FxHashMap, FxHashSet};
use twox_hash::XxHash64;

use crate::delta::{Delta, Hint, Reason};
use crate::embedded::{self, Encoding};
use crate::names::RELEASE;
use crate::sides::Sides;

/// Text inside text inside text is as deep as real objects go.
const MOST_DECODINGS: usize = 4;

/// Shorter texts are compared sooner than they are looked up.
const REMEMBERED_BYTES: usize = 1000;

struct Walk<'s> {
    sides: &'s Sides<'s>,
    is_secret: bool,
    path: String,
    /// Of the texts that the walk is inside, the innermost last.
    encodings: Vec<Encoding>,
    deltas: Vec<Delta>,
}

/// The object without what is no part of its meaning.
pub(crate) fn comparable(object: Object<'_>) -> Value {
    let mut value = object.parse(Keep::Lean);
    value.remove(&["metadata", "managedFields"]);
    value.remove(&["metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"]);
    // Lists leave these out of their items.
    value.remove(&["apiVersion"]);
    value.remove(&["kind"]);
    value
}

/// What differs from the first object to the second. What vanishes with the clusters' own names is expected.
pub(crate) fn deltas(sides: &Sides<'_>, objects: [Object<'_>; 2]) -> Vec<Delta> {
    let is_secret = objects.iter().any(|object| object.kind() == kinds::SECRET);
    let mut walk = Walk { sides, is_secret, path: String::new(), encodings: Vec::new(), deltas: Vec::new() };
    walk.compare(&comparable(objects[0]), &comparable(objects[1]));
    walk.deltas
}

impl Walk<'_> {
    fn compare(&mut self, working: &Value, broken: &Value) {
        let is_item = self.path.ends_with(']');
        match (working, broken) {
            _ if working == broken => {}
            _ if working.is_empty() && broken.is_empty() => {
                let is_idle = !is_item && !means_something_when_empty(&self.path);
                self.record(working, broken, is_idle.then_some(Reason::Notation))
            }
            (Value::Map(_), Value::Map(_)) => self.compare_maps([working, broken]),
            (Value::Map(_), Value::Null) | (Value::Null, Value::Map(_)) if !is_item => {
                self.compare_maps([working, broken])
            }
            (Value::List(_), Value::List(_) | Value::Null) | (Value::Null, Value::List(_)) => {
                self.compare_lists([working.items(), broken.items()])
            }
            (Value::Text(left), Value::Text(right)) => self.compare_texts_once([left, right]),
            _ => self.record(working, broken, None),
        }
    }

    fn compare_maps(&mut self, maps: [&Value; 2]) {
        let entries =
            maps.map(|map| map.entries().iter().map(|(key, value)| (key.as_str(), value)).collect());
        self.compare_keyed(entries, [".", ""]);
    }

    /// Pairs values by key, and those that share a key in order. In a path, a key stands between `marks`.
    fn compare_keyed(&mut self, mut entries: [Vec<(&str, &Value)>; 2], marks: [&str; 2]) {
        let has_same_keys = entries[0].iter().map(|(key, _)| key).eq(entries[1].iter().map(|(key, _)| key));
        let known = (!has_same_keys)
            .then(|| entries.each_ref().map(|own| own.iter().map(|(key, _)| *key).collect::<FxHashSet<_>>()));
        let mut keyed = Vec::with_capacity(entries[0].len() + entries[1].len());
        for side in 0..2 {
            for (key, value) in entries[side].drain(..) {
                let is_shared = known.as_ref().is_none_or(|known| known[1 - side].contains(key));
                keyed.push((if is_shared { key.into() } else { self.neutral(side, key) }, side, value));
            }
        }
        // The sort is stable, so each key's values of the working side come first.
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        for group in keyed.chunk_by(|a, b| a.0 == b.0) {
            let (working, broken) = group.split_at(group.partition_point(|(_, side, _)| *side == 0));
            let (key, length) = (&*group[0].0, self.path.len());
            self.path.extend([marks[0], key, marks[1]]);
            let has_twins = key.contains('<') && !working.is_empty() && !broken.is_empty();
            let [working, broken] = [working, broken].map(|own| own.iter().map(|(.., value)| *value));
            for pair in working.zip_longest(broken) {
                let is_surplus = has_twins && !matches!(pair, EitherOrBoth::Both(..));
                let (working, broken) = pair.or(&Value::Null, &Value::Null);
                if is_surplus {
                    // One more of the same, as with a further node.
                    self.record(working, broken, Some(Reason::Size));
                } else {
                    self.compare(working, broken);
                }
            }
            self.path.truncate(length);
        }
    }

    fn neutral<'t>(&self, side: usize, text: &'t str) -> Cow<'t, str> {
        let neutral = self.sides.names[side].neutral(text);
        if self.is_in_certificate() { embedded::without_serial(&neutral).into() } else { neutral }
    }

    fn is_in_certificate(&self) -> bool {
        self.encodings.last() == Some(&Encoding::Certificates)
    }

    fn compare_lists(&mut self, lists: [&[Value]; 2]) {
        if let Some(key) = item_key(&lists) {
            let mut entries =
                lists.map(|list| list.iter().map(|item| (item.get(key).str(), item)).collect_vec());
            let order = entries.each_ref().map(|own| own.iter().map(|(key, _)| *key).collect_vec());
            if let Some((old, new)) = renamed_item(&entries, key).filter(|_| !self.is_in_certificate()) {
                entries[1][new].0 = entries[0][old].0;
            }
            self.compare_keyed(entries, ["[", "]"]);
            return self.compare_order(&order);
        }
        let length = self.path.len();
        self.path.push_str("[]");
        let texts = lists.map(|list| list.iter().map(Value::to_string).collect_vec());
        let texts = texts.each_ref().map(|own| own.iter().map(String::as_str).collect_vec());
        let Aligned { twins, lone: [working, broken] } = self.align(&texts);
        let lone = working.into_iter().zip_longest(broken).map(EitherOrBoth::left_and_right);
        for (working, broken) in twins.into_iter().map(|[a, b]| (Some(a), Some(b))).chain(lone) {
            let item = |side: usize, index: Option<usize>| index.map_or(&Value::Null, |at| &lists[side][at]);
            self.compare(item(0, working), item(1, broken));
        }
        self.path.truncate(length);
        self.compare_order(&texts);
    }

    /// Equal texts cancel out, one for one. Then those that are equal but for the clusters' names pair up.
    fn align(&self, texts: &[Vec<&str>; 2]) -> Aligned {
        let all = texts.each_ref().map(|own| (0..own.len()).collect_vec());
        let rest = pair_equal(all, |side, index| texts[side][index]).lone;
        if rest.iter().any(Vec::is_empty) {
            return Aligned { twins: Vec::new(), lone: rest };
        }
        pair_equal(rest, |side, index| self.neutral(side, texts[side][index]))
    }

    /// Order counts for arguments, mirrors, name servers and init containers, among others.
    fn compare_order(&mut self, lists: &[Vec<&str>; 2]) {
        if lists[0] == lists[1] || lists.iter().any(|list| list.len() < 2) {
            return;
        }
        let [working, broken] = [0, 1].map(|side| {
            let mut others: FxHashSet<&str> = lists[1 - side].iter().copied().collect();
            lists[side].iter().filter(|item| others.remove(*item)).join("\n")
        });
        if working != broken {
            self.record(&Value::Text(working.into()), &Value::Text(broken.into()), None);
            if let Some(delta) = self.deltas.last_mut() {
                delta.path.push_str(" (order)");
                delta.hint = Some(Hint::Order);
            }
        }
    }

    fn compare_texts_once(&mut self, texts: [&str; 2]) {
        if texts[0].len() < REMEMBERED_BYTES || self.is_secret || !self.encodings.is_empty() {
            return self.compare_texts(texts);
        }
        let key = (self.path.clone(), texts.map(|text| XxHash64::oneshot(0, text.as_bytes())));
        if let Some(deltas) = self.sides.compared_texts.borrow().get(&key) {
            return self.deltas.extend_from_slice(deltas);
        }
        let known = self.deltas.len();
        self.compare_texts(texts);
        self.sides.compared_texts.borrow_mut().insert(key, self.deltas[known..].to_vec());
    }

    fn compare_texts(&mut self, texts: [&str; 2]) {
        let may_decode = self.encodings.len() < MOST_DECODINGS;
        let [working, broken] = texts.map(|text| may_decode.then(|| embedded::decode(text)).flatten());
        let is_readable = |encoding| encoding == Encoding::Certificates || !self.is_secret_value();
        if let Some(((encoding, working), (other, broken))) = working.zip(broken)
            && is_readable(encoding)
            && is_readable(other)
        {
            let known = self.deltas.len();
            self.encodings.push(encoding);
            self.compare(&working, &broken);
            self.encodings.pop();
            if self.deltas.len() > known {
                return;
            }
            // YAML loses its comments in decoding, and a certificate its key.
            if matches!(encoding, Encoding::DataUrl | Encoding::Json) || other == Encoding::Json {
                return self.record_texts(texts, Some(Reason::Notation));
            }
        }
        let neutral = [0, 1].map(|side| self.neutral(side, texts[side]));
        if neutral[0] == neutral[1] {
            let reason = if neutral[0].contains(RELEASE) { Reason::Release } else { Reason::Identity };
            self.record_texts(texts, Some(reason));
        } else if self.is_secret_value() || !texts.iter().any(|text| text.trim_end().contains('\n')) {
            self.record_texts(texts, None);
        } else {
            self.compare_lines(texts);
        }
    }

    /// Of a long text, only the lines that the other side lacks.
    fn compare_lines(&mut self, texts: [&str; 2]) {
        let lines = texts.map(|text| text.split('\n').collect_vec());
        let Aligned { twins, lone } = self.align(&lines);
        if lone.iter().any(|own| !own.is_empty()) {
            let [working, broken] = [0, 1].map(|side| match &lone[side][..] {
                [] => Value::Null,
                own => Value::Text(own.iter().map(|&index| lines[side][index]).join("\n").into()),
            });
            return self.record(&working, &broken, None);
        }
        // The same lines in another order.
        self.record_texts(texts, None);
        if let Some(delta) = self.deltas.last_mut() {
            delta.hint = Some(if twins.is_empty() { Hint::Order } else { Hint::LooksGenerated });
        }
    }

    fn is_secret_value(&self) -> bool {
        self.is_secret
            && !self.is_in_certificate()
            && (self.path.starts_with(".data") || self.path.starts_with(".stringData"))
    }

    fn record_texts(&mut self, texts: [&str; 2], expected: Option<Reason>) {
        let [working, broken] = texts.map(|text| Value::Text(text.into()));
        self.record(&working, &broken, expected);
    }

    fn record(&mut self, working: &Value, broken: &Value, expected: Option<Reason>) {
        let shown = if self.is_secret_value() { embedded::secret_stand_in } else { embedded::readable };
        self.deltas.push(Delta {
            path: self.path.trim_start_matches('.').to_owned(),
            values: [working, broken].map(|value| (!value.is_null()).then(|| shown(value))),
            expected,
            hint: None,
            is_certificate: self.is_in_certificate(),
            is_own_change: false,
        });
    }
}

/// The places of the one item on each side that the other lacks, if they differ in nothing but `key`.
fn renamed_item(entries: &[Vec<(&str, &Value)>; 2], key: &str) -> Option<(usize, usize)> {
    let [old, new] = [0, 1].map(|side| {
        let others: FxHashSet<&str> = entries[1 - side].iter().map(|(name, _)| *name).collect();
        entries[side].iter().positions(|(name, _)| !others.contains(name)).exactly_one().ok()
    });
    let rest =
        |side: usize, at: usize| entries[side][at].1.entries().iter().filter(|(field, _)| field != key);
    old.zip(new).filter(|&(old, new)| rest(0, old).eq(rest(1, new)))
}

/// Places in two lists.
struct Aligned {
    twins: Vec<[usize; 2]>,
    lone: [Vec<usize>; 2],
}

fn pair_equal<Key: Hash + Eq>(
    [working, broken]: [Vec<usize>; 2],
    key: impl Fn(usize, usize) -> Key,
) -> Aligned {
    let mut waiting: FxHashMap<Key, Vec<usize>> = FxHashMap::default();
    broken.into_iter().rev().for_each(|index| waiting.entry(key(1, index)).or_default().push(index));
    let (mut twins, mut lone) = (Vec::new(), Vec::new());
    for index in working {
        match waiting.get_mut(&key(0, index)).and_then(Vec::pop) {
            Some(twin) => twins.push([index, twin]),
            None => lone.push(index),
        }
    }
    Aligned { twins, lone: [lone, waiting.into_values().flatten().sorted().collect()] }
}

/// An empty label still marks, and an empty selector selects everything. Elsewhere empty means unset.
fn means_something_when_empty(path: &str) -> bool {
    let maps = [".labels.", ".annotations.", ".nodeSelector.", ".matchLabels.", ".data."];
    let choices = ["Selector", ".emptyDir", ".pvc"];
    maps.iter().any(|map| path.contains(map))
        || (choices.iter().any(|ending| path.ends_with(ending)) && !path.ends_with(".nodeSelector"))
}
