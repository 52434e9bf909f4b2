//! Cuts a YAML file into documents and list items by how its lines start, so that each object is read
//! by itself and one torn item spoils no other.

use std::ops::Range;

use super::{full, parse};
use crate::scan::next_of;
use crate::syntax::document::{Document, Found, Keep, Syntax, newlines};
use crate::value::Value;

#[derive(Default)]
struct Outline {
    whole: Range<usize>,
    /// Where each item starts, then where the last one ends.
    item_bounds: Vec<usize>,
}

pub(in crate::syntax) fn documents(text: &str) -> Vec<Document<'_>> {
    let outlines =
        outlines(text).into_iter().filter(|outline| !text[outline.whole.clone()].trim().is_empty());
    outlines.map(|outline| document(text, &outline)).collect()
}

fn outlines(text: &str) -> Vec<Outline> {
    let (mut outlines, mut current) = (Vec::new(), Outline::default());
    // Inside `items`: the indentation of its dashes, once one has been seen.
    let mut items: Option<Option<usize>> = None;
    let (mut start, mut has_version) = (0, false);
    let line_end = |start: usize| next_of(text.as_bytes(), start, [b'\n']);
    for end in std::iter::successors(Some(line_end(0)), |&end| (end < text.len()).then(|| line_end(end + 1)))
    {
        let line = &text.as_bytes()[start..end];
        if let Some(indent) = &mut items
            && line.get(indent.unwrap_or(usize::MAX)) != Some(&b' ')
        {
            let content = line.trim_ascii_start();
            let column = line.len() - content.len();
            if (content.starts_with(b"- ") || content == b"-") && *indent.get_or_insert(column) == column {
                current.item_bounds.push(start);
            }
        }
        if line.first().is_some_and(|first| !b" #".contains(first))
            && !line.starts_with(b"- ")
            && line != b"-"
        {
            if items.take().is_some() && !current.item_bounds.is_empty() {
                current.item_bounds.push(start);
            }
            let line = line.trim_ascii_end();
            let is_marker = line == b"---" || line == b"..." || line.starts_with(b"--- #");
            // The output of several commands is often appended to one file with no marker between.
            let is_version = line.starts_with(b"apiVersion:");
            if is_marker || (is_version && has_version) {
                current.whole.end = start;
                let next = if is_marker { (end + 1).min(text.len()) } else { start };
                outlines.push(std::mem::replace(
                    &mut current,
                    Outline { whole: next..next, ..Outline::default() },
                ));
                has_version = false;
            } else if line == b"items:" && current.item_bounds.is_empty() {
                items = Some(None);
            }
            has_version |= is_version;
        }
        start = (end + 1).min(text.len());
    }
    if items.is_some() && !current.item_bounds.is_empty() {
        current.item_bounds.push(text.len());
    }
    current.whole.end = text.len();
    outlines.push(current);
    outlines
}

fn document<'t>(text: &'t str, outline: &Outline) -> Document<'t> {
    let Range { start, end } = outline.whole;
    let mut document = Document::default();
    let mut failures = Vec::new();
    let mut read =
        |range: Range<usize>, syntax: Syntax| match syntax.parse(&text[range.clone()], Keep::Header) {
            Ok(header) => Some(Found { header, offset: range.start, text: text[range].into(), syntax }),
            Err(error) => {
                failures.push((range.start, error));
                None
            }
        };
    if let [first, .., last] = outline.item_bounds[..] {
        let items =
            outline.item_bounds.windows(2).filter_map(|bounds| read(bounds[0]..bounds[1], Syntax::YamlItem));
        document.objects = items.collect();
        let envelope = parse(&[&text[start..first], &text[last..end]].concat(), Keep::Header, false);
        match &envelope {
            Err(error) => failures.push((last, error.clone())),
            // Keys are sorted, so `kind` follows the items and is the first thing that a cut takes.
            Ok(header) if header.get("kind").is_null() => {
                document.damage.push("the list has no `kind` after its items; it was cut short".into());
            }
            Ok(_) => {}
        }
        document.list = Some(envelope.unwrap_or_default());
        // Aliases reach across items.
        if !failures.is_empty()
            && let Some(whole) = rewritten(text, start..end)
        {
            return whole;
        }
    } else if let Some(found) = read(start..end, Syntax::Yaml) {
        match found.header.entries().iter().find(|(key, _)| key == "items") {
            Some((_, items)) if items.is_empty() => document.list = Some(found.header),
            Some(_) => return rewritten(text, start..end).unwrap_or_default(),
            None => document.objects.push(found),
        }
    }
    if let Some((offset, error)) = failures.first() {
        let line = newlines(&text[..*offset]) + 1;
        let more = if failures.len() > 1 {
            format!(" (and {} later parts)", failures.len() - 1)
        } else {
            String::new()
        };
        document.damage.insert(0, format!("the part from line {line} on{more} is not valid YAML: {error}"));
    }
    document
}

/// A list whose items cannot be cut from the text. They all cite its first line.
fn rewritten<'t>(text: &str, range: Range<usize>) -> Option<Document<'t>> {
    let list = full::parse(&text[range.clone()]).ok()?;
    let found = |item: &Value| Found {
        header: item.clone(),
        text: full::write(item).into(),
        syntax: Syntax::Yaml,
        offset: range.start,
    };
    let objects = list.get("items").items().iter().map(found).collect();
    Some(Document { list: Some(list), objects, damage: Vec::new() })
}
